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

// SetTexture gives a sampler of the material one of the host's textures, which is read with its own
// filter, wrapping and comparison. The sampler may be 2D, 3D, a cube or an array, or the shadow
// form of one. After a lost context, give it the new texture.
func (m *Material) SetTexture(name string, texture Texture2D) error {
	u, err := m.uniform(name)
	if u != nil {
		if target, ok := u.Sampler(); ok {
			texture, err = texture.givenTo(m.renderer.gl, target)
		} else {
			err = fmt.Errorf("the material's uniform %q is no sampler; give it a value with Set", name)
		}
	}
	if err != nil {
		return fmt.Errorf("gpu: %w", err)
	}
	if u == nil { // it is checked once a source reads it
		texture.epoch = m.renderer.gl.Epoch()
	}
	m.textures[name] = texture
	return nil
}

// SetBlock has a uniform block of the material read the buffer that the host binds at that point, with
// glBindBufferBase. Until then it reads point 0.
func (m *Material) SetBlock(name string, point int) error {
	if err := m.check(); err != nil {
		return err
	}
	const leastPoints = 24 // that WebGL2 promises
	if most := max(int(m.renderer.gl.GetInteger(glapi.MaxUniformBufferBindings)), leastPoints); point < 0 || point >= most {
		return fmt.Errorf("gpu: the binding point of block %q is %d; give one from 0 to %d", name, point, most-1)
	}
	if !slices.Contains(declaredBlocks(m.programs.material), name) {
		return fmt.Errorf("gpu: the material has no uniform block %q; give the name that follows the word uniform", name)
	}
	m.points[name] = uint32(point)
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
		case starts && rest == "" && active[i].location < 0:
			return nil, fmt.Errorf("the material's uniform %q is in a block; put its value into the buffer, and see SetBlock", name)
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
	if p := m.programs.variants[m.programs.fitting(1, plainSampling, false)]; p != nil {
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

// materialBlock is a uniform block that a variant reads, and the point that it was last given.
type materialBlock struct {
	name  string
	point uint32
}

// findUniforms lists the material's own in the program, which is current, and gives its samplers their units.
func (p *program) findUniforms(gl glapi.API) error {
	p.uniforms, p.blocks = nil, nil
	for _, name := range gl.UniformBlocks(p.id) {
		if array, _, isElement := strings.Cut(name, "["); isElement {
			return fmt.Errorf("the material's uniform block %q is an array; put the array inside one block", array)
		}
		p.blocks = append(p.blocks, materialBlock{name: name})
	}
	unit := materialUnit
	for _, active := range gl.Uniforms(p.id) {
		if strings.HasPrefix(active.Name, "vfx_") || strings.HasPrefix(active.Name, "gl_") {
			continue
		}
		u := materialUniform{Uniform: active, location: gl.UniformLocation(p.id, active.Name), unit: unit}
		u.Name, u.array = strings.CutSuffix(u.Name, "[0]")
		_, floats := u.Floats()
		switch _, sampler := u.Sampler(); {
		case u.location < 0: // it is in a block
		case !floats && (u.array || u.Kind != glapi.Int && !sampler):
			return fmt.Errorf("the material's uniform %q cannot be set; outside a block, use float, bool, "+
				"their vectors, square matrices, arrays of those, a single int, or a single sampler of floats or shadows", u.Name)
		case sampler && unit == materialUnit+materialTextures:
			return fmt.Errorf("the material reads more than %d textures; combine some", materialTextures)
		case sampler:
			gl.Uniform1i(u.location, int32(unit))
			unit++
		}
		p.uniforms = append(p.uniforms, u)
	}
	return nil
}

func (u *materialUniform) accepts(count int) error {
	kind, _ := u.Floats()
	_, sampler := u.Sampler()
	switch size := max(kind.Size(), 1); {
	case sampler:
		return fmt.Errorf("the material's uniform %q is a sampler; give it a texture with SetTexture", u.Name)
	case u.array && (count == 0 || count%size != 0):
		return fmt.Errorf("the material's uniform %q takes %d values for each element, but was given %d", u.Name, size, count)
	case !u.array && count != size:
		return fmt.Errorf("the material's uniform %q takes %d values, but was given %d", u.Name, size, count)
	}
	return nil
}

// apply sets the uniforms of the current program.
func (m *Material) apply(r *Renderer, host *glapi.DrawState, p *program) error {
	for i := range p.blocks {
		block, point := &p.blocks[i], m.points[p.blocks[i].name]
		if !r.gl.HasUniformBuffer(point) {
			return fmt.Errorf("no buffer is bound at point %d, which the material's block %q reads; bind one, or give another point to SetBlock", point, block.name)
		}
		if block.point != point {
			block.point = point
			r.gl.UniformBlockBinding(p.id, uint32(i), point)
		}
	}
	for i := range p.uniforms {
		u := &p.uniforms[i]
		if target, ok := u.Sampler(); ok {
			if err := m.bindTexture(r, host, u, target); err != nil {
				return err
			}
			continue
		}
		values, given := m.values[u.Name]
		if !given || u.location < 0 {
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

// bindTexture checks a texture that was given before a source read it as this kind.
func (m *Material) bindTexture(r *Renderer, host *glapi.DrawState, u *materialUniform, target glapi.TextureTarget) (err error) {
	texture := m.textures[u.Name]
	if texture.epoch == r.epoch && texture.target != target {
		if texture, err = texture.givenTo(r.gl, target); err != nil {
			return fmt.Errorf("the material's sampler %q: %w", u.Name, err)
		}
		m.textures[u.Name] = texture
	}
	host.Bind(u.unit, target, texture.within(r.epoch), 0)
	return nil
}
