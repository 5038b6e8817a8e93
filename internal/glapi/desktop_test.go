//go:build cgo

package glapi_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

func TestCurrentNeedsAContext(t *testing.T) {
	var gone glapi.API
	t.Run("with one", func(t *testing.T) {
		gone = gltest.Context(t)
		require.Contains(t, gone.Name(), "OpenGL 4.")
	})
	if gone == nil {
		t.Skip("no context")
	}
	_, err := glapi.Current()
	require.ErrorContains(t, err, "runtime.LockOSThread")
	require.ErrorContains(t, glapi.CheckTextureSize(gone, 1, 1, 1), "not current on this thread")
}

func TestShaderErrorsCarryTheDriversLog(t *testing.T) {
	_, err := glapi.CreateProgram(gltest.Context(t), "void main() { gl_Position = misspelt; }", "void main() {}")
	require.ErrorContains(t, err, "misspelt")
}
