package gpu

import (
	"syscall/js"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
)

// WebGL returns the caller's WebGL2RenderingContext. If it is not one, whatever
// is given the result reports why.
//
// Should the context be lost, the browser is asked to restore it.
func WebGL(context js.Value) Context {
	gl, err := glapi.WebGL(context)
	return Context{gl, err}
}

// WebGL returns the WebGLTexture, or null while the array has no storage.
func (a *TextureArray) WebGL() js.Value { return glapi.Object(a.id) }

// WebGL returns the WebGLTexture, or null if there is none. See [Texture.ID].
func (t *Texture) WebGL() js.Value { return glapi.Object(t.ID()) }

// WebGLTexture returns the host's texture. Null gives none.
func WebGLTexture(texture js.Value) Texture2D {
	if !texture.Truthy() {
		return Texture2D{}
	}
	return Texture2D{handle: glapi.Handle{Object: texture}}
}
