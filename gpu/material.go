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
	err      error // of compiling, if that had to wait for a lost context
	values   map[string][]float32
	textures map[string]Texture2D
}

// NewMaterial compiles a material. The source has no #version line, keeps to what GLSL
// 330 and 300 es share, and defines
//
//	vec4 shade(Fragment f) { return f.texel * f.tint; }
//
// which returns a premultiplied colour; this one changes nothing. It is given:
//
//	struct Fragment {
//		vec4 texel;    // filtered, blended between frames, through the ramp; premultiplied
//		vec4 tint;     // premultiplied, with alpha 0 for an additive sprite
//		bool additive;
//		vec4 custom;   // Sprite.Custom
//		vec2 uv;       // from 0 to 1 over the canvas, y down
//		vec3 world;
//	};
//	vec4 sampleClip(vec2 uv); // texel, from elsewhere on the canvas
//
// Every other name of ours starts with vfx_. The source may declare uniforms, and up to
// four of sampler2D. An error gives the line in the source.
func (r *Renderer) NewMaterial(glsl string) (*Material, error) {
	if r.released() {
		return nil, errRendererReleased
	}
	m := &Material{renderer: r, values: map[string][]float32{}, textures: map[string]Texture2D{}}
	if err := m.Replace(glsl); err != nil {
		return nil, err
	}
	r.materials[m] = struct{}{}
	return m, nil
}

// Replace swaps in another source while sprites play. Uniforms and textures keep their
// values by name. If it fails, the old source stays.
func (m *Material) Replace(glsl string) error {
	if err := m.check(); err != nil {
		return err
	}
	glsl = strings.TrimPrefix(glsl, "\ufeff")
	switch {
	case strings.ContainsRune(glsl, 0):
		return errors.New("gpu: the material's source has zero bytes in it; save it as UTF-8")
	case !mentions(glsl, "shade"):
		return errors.New("gpu: the material has no function shade; define vec4 shade(Fragment f)")
	}
	r := m.renderer
	next := newPrograms(r.options, glsl)
	err := r.ensureObjects()
	if err == nil {
		err = r.build(next, 0)
	}
	if err != nil {
		next.release(r.gl)
		return fmt.Errorf("gpu: %w", err)
	}
	if m.programs != nil {
		m.programs.release(r.gl)
	}
	m.programs, m.err = next, nil
	return nil
}

// build compiles a material's variants.
func (r *Renderer) build(p *programs, moreAtlases int) error {
	if r.epoch == 0 {
		return nil
	}
	err := r.unlessLost(p.compile(r.gl, r.atlasCount()+moreAtlases, r.enabled))
	if refusal, ok := errors.AsType[*glapi.ShaderError](err); ok {
		return errors.New("the material does not compile:\n" + withPlainLineNumbers(refusal.Log))
	}
	return err
}

// withPlainLineNumbers rewords "0:7(3): ", "ERROR: 0:7: " and "0(7) : ", which are how
// drivers start a message about line 7.
func withPlainLineNumbers(log string) string {
	lines := strings.Split(strings.Trim(log, "\n\x00"), "\n")
	for i, line := range lines {
		place, message, _ := strings.Cut(strings.TrimPrefix(line, "ERROR: "), ": ")
		numbers := strings.FieldsFunc(place, func(c rune) bool { return strings.ContainsRune(":() ", c) })
		if len(numbers) > 1 && numbers[0] == "0" {
			lines[i] = "line " + numbers[1] + ": " + message
		}
	}
	return strings.Join(lines, "\n")
}

// mentions reports whether the source has that whole word.
func mentions(glsl, word string) bool {
	for found := range strings.FieldsFuncSeq(glsl, isSeparator) {
		if found == word {
			return true
		}
	}
	return false
}

func isSeparator(c rune) bool {
	return c != '_' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z')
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
