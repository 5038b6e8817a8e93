package gpu

import (
	"fmt"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
)

// Texture2D is a texture that the host made and owns. It is a GL_TEXTURE_2D, unless a material's
// sampler reads another kind. The zero value is none.
type Texture2D struct {
	handle glapi.Handle
	target glapi.TextureTarget // that it was found to fit
	epoch  int                 // of the context, when it was given to a renderer
}

// GLTexture returns the host's texture of that name. In a browser use WebGLTexture.
func GLTexture(name uint32) Texture2D { return Texture2D{handle: glapi.Handle{Name: name}} }

// givenTo returns the texture marked with the context's epoch, if it can be read there.
func (t Texture2D) givenTo(gl glapi.API, target glapi.TextureTarget) (Texture2D, error) {
	t.epoch, t.target = gl.Epoch(), target
	if !t.none() && !gl.TextureFits(target, t.handle) && gl.Epoch() != 0 {
		return t, fmt.Errorf("the texture is no %s of this context; give one that has its storage, and is not multisampled or a renderbuffer", target.Name)
	}
	return t, nil
}

// within returns the texture, or none if it went with an earlier context.
func (t Texture2D) within(epoch int) glapi.Handle {
	if t.epoch != epoch {
		return glapi.Handle{}
	}
	return t.handle
}

func (t Texture2D) none() bool { return t.handle.Name == 0 && t.handle.Object == nil }
