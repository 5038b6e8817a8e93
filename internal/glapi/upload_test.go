package glapi_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

func TestCheckedReportsOnlyItsOwnCalls(t *testing.T) {
	gl := gltest.Context(t)
	mistake := func() { gl.Scissor(0, 0, -1, -1) }
	require.EqualError(t, glapi.Checked(gl, mistake), "GL error 0x0501")
	mistake()
	require.NoError(t, glapi.Checked(gl, gl.Finish))
}
