package glapi

import (
	"syscall/js"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestNoObjectIsKeptForEver(t *testing.T) {
	context := js.Global().Get("OffscreenCanvas").New(1, 1).Call("getContext", "webgl2")
	gl, err := WebGL(context)
	require.NoError(t, err)
	before := len(owned)
	for range 2 * mostBorrowed {
		context.Call("bindBuffer", ArrayBuffer, context.Call("createBuffer"))
		require.NotZero(t, gl.GetBinding(arrayBufferBinding))
	}
	require.Len(t, borrowed, mostBorrowed)

	program, err := CreateProgram(gl, "uniform vec4 at; void main() { gl_Position = at; }", "void main() {}")
	require.NoError(t, err)
	require.Positive(t, gl.UniformLocation(program, "at"))
	require.EqualValues(t, -1, gl.UniformLocation(program, "absent"))
	gl.DeleteProgram(program)
	_, err = CreateProgram(gl, "void main() { gl_Position = misspelt; }", "void main() {}")
	require.ErrorContains(t, err, "misspelt")
	require.Len(t, owned, before)

	for _, remove := range []func(uint32){gl.DeleteProgram, gl.DeleteTexture, gl.DeleteBuffer, gl.DeleteVertexArray, gl.DeleteFramebuffer} {
		remove(0)
	}
	require.Zero(t, gl.GetError())
}
