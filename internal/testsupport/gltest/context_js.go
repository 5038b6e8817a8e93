package gltest

import (
	"syscall/js"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
)

// Context makes a new context current. The test fails if it leaves a GL error
// behind.
func Context(tb testing.TB) glapi.API {
	tb.Helper()
	return NewCanvas(tb).API
}

// Canvas is a WebGL2 context that a test can lose and restore.
type Canvas struct {
	API       glapi.API
	Context   js.Value
	extension js.Value
	told      <-chan struct{} // of the last loss
}

// Newest is the WebGL2RenderingContext that was made last.
var Newest js.Value

// NewCanvas is like [Context], for tests that need the browser's side of it.
func NewCanvas(tb testing.TB) *Canvas {
	tb.Helper()
	context := js.Global().Get("OffscreenCanvas").New(1, 1).Call("getContext", "webgl2")
	Newest = context
	require.NoError(tb, glapi.MakeCurrent(context))
	gl, err := glapi.Current()
	require.NoError(tb, err)
	c := &Canvas{API: gl, Context: context, extension: context.Call("getExtension", "WEBGL_lose_context")}
	tb.Cleanup(func() {
		require.Zero(tb, gl.GetError(), "GL error")
		if gl.Epoch() != 0 {
			c.Lose() // a page may have only so many
		}
	})
	return c
}

// Lose loses the context, and returns once the page has been told.
func (c *Canvas) Lose() {
	c.LoseSilently()
	<-c.told
}

// LoseSilently returns before any event tells of the loss, as when a real one
// comes in the middle of a frame.
func (c *Canvas) LoseSilently() {
	c.told = c.next("webglcontextlost")
	c.extension.Call("loseContext")
}

// Restore returns once a lost context is back.
func (c *Canvas) Restore() {
	<-c.told
	restored := c.next("webglcontextrestored")
	// The event of the loss has to end first. A sleep does not see to that: on a busy machine it is over before Go yields.
	js.Global().Call("setTimeout", c.extension.Get("restoreContext").Call("bind", c.extension))
	<-restored
}

func (c *Canvas) next(event string) <-chan struct{} {
	happened := make(chan struct{})
	var listener js.Func
	listener = js.FuncOf(func(js.Value, []js.Value) any {
		listener.Release()
		close(happened)
		return nil
	})
	c.Context.Get("canvas").Call("addEventListener", event, listener, map[string]any{"once": true})
	return happened
}
