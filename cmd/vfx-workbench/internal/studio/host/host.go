// Package host provides GL contexts: a window for the workbench, and a context
// with no display for rendering to files.
package host

import "github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"

// Options describe a window.
type Options struct {
	Width, Height int     // in pixels of the layout
	Scale         float32 // overrides the monitor's, unless 0
}

// Start makes the program of a window, once its context is current.
type Start func(input.Window) (input.Program, error)
