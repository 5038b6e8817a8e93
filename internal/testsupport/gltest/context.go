//go:build !js

package gltest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/glapi/egl"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
)

// Context makes a new context current for the test's own goroutine, which a
// subtest does not share. The test fails if it leaves a GL error behind.
func Context(tb testing.TB) glapi.API {
	tb.Helper()
	release, err := egl.Open()
	if err != nil {
		corpus.Skip(tb, err)
	}
	tb.Cleanup(release)
	gl, err := glapi.Current()
	require.NoError(tb, err)
	tb.Cleanup(func() { require.Zero(tb, gl.GetError(), "GL error") })
	return gl
}
