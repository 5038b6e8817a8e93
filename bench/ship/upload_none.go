//go:build !cgo

package main

import (
	"errors"
	"io/fs"
)

func openUploader(fs.FS) (func(string, loaded) error, error) {
	return nil, errors.New("the rows that make a texture need cgo; build with CGO_ENABLED=1")
}
