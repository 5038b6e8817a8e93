package glapi_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

func TestTargetReadsTopRowFirst(t *testing.T) {
	gl := gltest.Context(t)
	target, err := glapi.NewTarget(gl, glapi.RGBA8, 1, 3)
	require.NoError(t, err)
	defer target.Release()
	gl.Clear(0, 0, 1, 1)
	gl.SetEnabled(glapi.ScissorTest, true)
	gl.Scissor(0, 0, 1, 1) // GL's bottom row
	gl.Clear(1, 0, 0, 0)
	require.Equal(t, []byte{0, 0, 255, 255, 0, 0, 255, 255, 255, 0, 0, 0}, target.Read().Pix)
}
