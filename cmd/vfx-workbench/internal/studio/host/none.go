//go:build !cgo && !js

package host

import (
	"context"
	"errors"
)

var errNoCgo = errors.New("this command draws with OpenGL, which a build without cgo lacks; use a release archive, or build with CGO_ENABLED=1")

// Headless reports that this build cannot draw.
func Headless() (release func(), err error) { return nil, errNoCgo }

// Run reports that this build cannot open a window.
func Run(context.Context, Options, Start) error { return errNoCgo }
