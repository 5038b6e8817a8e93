package gpu

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
)

// Set gives a uniform of the material its value, such as Set("fog", 0.5, 0.6, 0.7) for
// a vec3. It serves for float, bool, their vectors and square matrices (column by column),
// arrays of those, and a single int.
//
// It makes no GL call. A uniform has one value in a scene, the last before End; what
// differs from sprite to sprite goes in [Sprite.Custom].
func (m *Material) Set(name string, values ...float32) error {
	u, err := m.uniform(name)
	if err == nil && u != nil {
		err = u.accepts(len(values))
	}
	if err != nil {
		return fmt.Errorf("gpu: %w", err)
	}
	m.values[name] = append(m.values[name][:0], values...)
	return nil
}

// SetTexture gives a sampler2D of the material one of the host's textures, which is
// read with its own filter and wrapping. After a lost context, give it the new one.
func (m *Material) SetTexture(name string, texture Texture2D) error {
	u, err := m.uniform(name)
	if err == nil && u != nil && u.Kind != glapi.Sampler2D {
		err = fmt.Errorf("the material's uniform %q is no sampler2D; give it a value with Set", name)
	}
	if err == nil {
		texture, err = texture.givenTo(m.renderer.gl)
	}
	if err != nil {
		return fmt.Errorf("gpu: %w", err)
	}
	m.textures[name] = texture
	return nil
}

// uniform returns nil for one that the source has but does not use: the driver drops
// those, and commenting out a line should not break the game.
func (m *Material) uniform(name string) (*materialUniform, error) {
	if m.check() != nil {
		return nil, fmt.Errorf("the Material was %w, or did not come from NewMaterial", ErrReleased)
	}
	active := m.activeUniforms()
	for i := range active {
		switch rest, starts := strings.CutPrefix(active[i].Name, name); {
		case starts && rest == "":
			return &active[i], nil
		case starts && (rest[0] == '.' || rest[0] == '['):
			return nil, fmt.Errorf("the material's uniform %q is a struct; set each member, such as %q", name, active[i].Name)
		}
	}
	base, member := name, ""
	if end := strings.IndexAny(name, ".["); end >= 0 {
		base, member = name[:end], name[strings.LastIndex(name, ".")+1:]
	}
	switch {
	case strings.HasSuffix(name, "]"):
		return nil, fmt.Errorf("%q is one element of a uniform; set the whole array by its name", name)
	case slices.ContainsFunc(active, func(u materialUniform) bool { return u.Name == base }):
		return nil, fmt.Errorf("%q is a part of the uniform %q; set the whole by its name", name, base)
	case !slices.Contains(m.declared, base) || !strings.Contains(m.programs.material, member):
		return nil, fmt.Errorf("the material has no uniform %q; check its spelling", name)
	}
	return nil, nil
}

// activeUniforms returns none while the context is lost.
func (m *Material) activeUniforms() []materialUniform {
	if p := m.programs.variants[m.programs.fitting(1, plainSampling, effects{})]; p != nil {
		return p.uniforms
	}
	return nil
}

func (m *Material) dropValuesThatNoLongerFit() {
	for _, u := range m.activeUniforms() {
		if u.accepts(len(m.values[u.Name])) != nil {
			delete(m.values, u.Name)
		}
	}
}

// materialUniform is one that a variant of a material reads.
type materialUniform struct {
	glapi.Uniform
	array    bool
	location int32
	unit     int // of a sampler
}

// findUniforms lists the material's own uniforms in the current program, and gives its
// samplers their units.
func findUniforms(gl glapi.API, program uint32) (found []materialUniform, err error) {
	unit := materialUnit
	for _, active := range gl.Uniforms(program) {
		if strings.HasPrefix(active.Name, "vfx_") || strings.HasPrefix(active.Name, "gl_") {
			continue
		}
		u := materialUniform{Uniform: active, location: gl.UniformLocation(program, active.Name), unit: unit}
		u.Name, u.array = strings.CutSuffix(u.Name, "[0]")
		switch _, floats := u.Floats(); {
		case u.location < 0 || !floats && (u.array || u.Kind != glapi.Int && u.Kind != glapi.Sampler2D):
			return nil, fmt.Errorf("the material's uniform %q cannot be set; outside any block, use float, bool, "+
				"their vectors, square matrices, arrays of those, int or sampler2D", u.Name)
		case u.Kind == glapi.Sampler2D && unit == materialUnit+materialTextures:
			return nil, fmt.Errorf("the material reads more than %d textures; combine some", materialTextures)
		case u.Kind == glapi.Sampler2D:
			gl.Uniform1i(u.location, int32(unit))
			unit++
		}
		found = append(found, u)
	}
	return found, nil
}

func (u *materialUniform) accepts(count int) error {
	kind, _ := u.Floats()
	switch size := max(kind.Size(), 1); {
	case u.Kind == glapi.Sampler2D:
		return fmt.Errorf("the material's uniform %q is a sampler2D; give it a texture with SetTexture", u.Name)
	case u.array && (count == 0 || count%size != 0):
		return fmt.Errorf("the material's uniform %q takes %d values for each element, but was given %d", u.Name, size, count)
	case !u.array && count != size:
		return fmt.Errorf("the material's uniform %q takes %d values, but was given %d", u.Name, size, count)
	}
	return nil
}

// apply sets the uniforms of the current program.
func (m *Material) apply(r *Renderer, host *glapi.DrawState, p *program) error {
	for i := range p.uniforms {
		u := &p.uniforms[i]
		if u.Kind == glapi.Sampler2D {
			host.Bind2D(u.unit, m.textures[u.Name].within(r.epoch), 0)
			continue
		}
		values, given := m.values[u.Name]
		if !given {
			continue
		}
		if err := u.accepts(len(values)); err != nil { // it was set while the context was lost
			return err
		}
		if kind, floats := u.Floats(); floats {
			r.gl.UniformFloats(u.location, kind, values[:min(len(values), u.Count*kind.Size())])
		} else {
			r.gl.Uniform1i(u.location, int32(values[0]))
		}
	}
	return nil
}
