package gpu

import "github.com/vfxatlas/vfxatlas/internal/glapi"

// Texture2D is a GL_TEXTURE_2D that the host made and owns. The zero value is none.
type Texture2D struct {
	handle glapi.Handle
	epoch  int // of the context, when it was given to a renderer
}

// GLTexture returns the host's texture of that name. In a browser use WebGLTexture.
func GLTexture(name uint32) Texture2D { return Texture2D{handle: glapi.Handle{Name: name}} }

// within returns the texture, or none if it went with an earlier context.
func (t Texture2D) within(epoch int) glapi.Handle {
	if t.epoch != epoch {
		return glapi.Handle{}
	}
	return t.handle
}

func (t Texture2D) none() bool { return t.handle.Name == 0 && t.handle.Object == nil }
