//go:build cgo

// Package window opens the examples' window.
package window

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/vfxatlas/vfxatlas/gpu"
)

// GLFW and the GL context belong to the main thread.
func init() { runtime.LockOSThread() }

// Open returns a window and its context, which is current. The functions of go-gl that
// OpenGL 3.3 has are then ready to call. End with glfw.Terminate.
func Open(width, height int, title string) (window *glfw.Window, context gpu.Context, err error) {
	defer func() {
		if recover() != nil { // with no display, Init only logs and the next call panics
			err = errors.New("there is no display; run this on a desktop")
		}
	}()
	if err := glfw.Init(); err != nil {
		return nil, context, err
	}
	glfw.WindowHint(glfw.ContextVersionMajor, 3)
	glfw.WindowHint(glfw.ContextVersionMinor, 3)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	if window, err = glfw.CreateWindow(width, height, title, nil, nil); err != nil {
		return nil, context, fmt.Errorf("cannot open a window with OpenGL 3.3: %w", err)
	}
	window.MakeContextCurrent()
	glfw.SwapInterval(1)
	return window, gpu.Current(), nil
}
