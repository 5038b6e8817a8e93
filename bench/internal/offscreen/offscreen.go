// Package offscreen gives a benchmark somewhere to draw, with no display.
package offscreen

import (
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/glapi/egl"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
)

// Open makes a new context current, with a target of this size bound.
func Open(width, height int) (gl glapi.API, target *glapi.Target, release func()) {
	release = must.Get(egl.Open())
	gl = must.Get(glapi.Current())
	return gl, must.Get(glapi.NewTarget(gl, glapi.RGBA8, width, height)), release
}
