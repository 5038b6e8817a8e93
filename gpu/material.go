package gpu

import (
	"errors"
	"fmt"
	"strings"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
)

// Material is shading of your own, which runs after a frame has been sampled. Set it as
// [Sprite.Material]. Sprites keep their order, so each change of material starts a new
// draw call.
type Material struct {
	// WholeCanvas has every pixel of a sprite's canvas shaded. Otherwise only the
	// frame's visible texels are sure to be. Set it for distortion or an outline.
	WholeCanvas bool

	renderer *Renderer // nil once released
	programs *programs
	err      error    // of compiling, if that had to wait for a lost context
	declared []string // the uniforms in its source
	values   map[string][]float32
	textures map[string]Texture2D
	points   map[string]uint32 // where the buffer of each uniform block is bound
}

// NewMaterial compiles a material. The source has no #version line, keeps to what GLSL
// 330 and 300 es share, and defines
//
//	vec4 shade(Fragment f) { return f.texel * f.tint; }
//
// which returns a premultiplied colour; this one changes nothing. It is given:
//
//	struct Fragment {
//		vec4 texel;    // filtered, blended between frames, with its ramp, light and erosion; premultiplied
//		vec4 tint;     // premultiplied, with alpha 0 for an additive sprite
//		bool additive;
//		vec4 custom;   // Sprite.Custom
//		vec2 uv;       // from 0 to 1 over the canvas, y down
//		vec3 world;
//	};
//	vec4 sampleClip(vec2 uv); // texel, from elsewhere on the canvas
//
// Every other name of ours starts with vfx_. The source may declare uniforms, uniform blocks, and up to
// six samplers. An error gives the line in the source.
func (r *Renderer) NewMaterial(glsl string) (*Material, error) {
	if r.released() {
		return nil, errRendererReleased
	}
	m := &Material{renderer: r, values: map[string][]float32{}, textures: map[string]Texture2D{}, points: map[string]uint32{}}
	if err := m.Replace(glsl); err != nil {
		return nil, err
	}
	r.materials[m] = struct{}{}
	return m, nil
}

// Replace swaps in another source while sprites play. Uniforms and textures keep their
// values by name, unless their size has changed. If it fails, the old source stays.
func (m *Material) Replace(glsl string) error {
	if err := m.check(); err != nil {
		return err
	}
	glsl = strings.TrimPrefix(glsl, "\ufeff")
	if err := checkSource(glsl); err != nil {
		return fmt.Errorf("gpu: %w", err)
	}
	r := m.renderer
	next := newPrograms(r.options, glsl)
	err := r.ensureObjects()
	if err == nil && r.epoch != 0 {
		next.link(r.gl, r.demand)
		err = r.finishMaterial(next)
	}
	if err != nil {
		next.release(r.gl)
		return fmt.Errorf("gpu: %w", err)
	}
	if m.programs != nil {
		m.programs.release(r.gl)
	}
	m.programs, m.declared, m.err = next, declaredUniforms(glsl), nil
	m.dropValuesThatNoLongerFit()
	return nil
}

// finishMaterial waits for a material's variants.
func (r *Renderer) finishMaterial(p *programs) error {
	err := r.unlessLost(p.finish(r.gl))
	if refusal, ok := errors.AsType[*glapi.ShaderError](err); ok {
		return errors.New("the material does not compile:\n" + explain(refusal.Log))
	}
	return err
}

func (m *Material) check() error {
	if m == nil || m.renderer == nil {
		return fmt.Errorf("gpu: the Material was %w, or did not come from NewMaterial", ErrReleased)
	}
	return nil
}

// Release frees the material, but not the host's textures. Drawing with it is then an
// error. Calling it again does nothing.
func (m *Material) Release() {
	if m.check() != nil {
		return
	}
	r := m.renderer
	delete(r.materials, m)
	m.renderer = nil
	r.retire(func() { m.programs.release(r.gl) })
}
