package gpu

import (
	"cmp"
	"fmt"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
)

// submit draws the scene's batches.
func (r *Renderer) submit() {
	gl, s := r.gl, &r.scene
	host := glapi.BeginDraw(gl, r.options.ResetBlending)
	defer host.Restore()
	for i, v := range gl.GetIntegers(glapi.ViewportBox) {
		s.uniforms.viewport[i] = float32(v)
	}
	first := 0
	for i := range s.batches {
		if err := r.drawBatch(&host, &s.batches[i], first); err != nil {
			s.fail(fmt.Errorf("gpu: %w", err))
		}
		first += s.batches[i].sprites
	}
}

// drawBatch is given the place of the batch's first instance.
func (r *Renderer) drawBatch(host *glapi.DrawState, b *batch, first int) error {
	gl, s, shader := r.gl, &r.scene, r.programs
	if b.material != nil {
		shader = b.material.programs
	}
	var sampler uint32
	if b.looks {
		r.bindLooks(host)
	}
	if b.looks || s.layered {
		sampler = r.objects.exactSampler
	}
	for unit, array := range b.arrays[:b.count] {
		s.uniforms.slices[unit] = [4]float32{float32(array.width), float32(array.height)}
	}
	for end := first + b.sprites; first < end; {
		count, arrays := b.nextCall(s.instances[first:end])
		f := shader.fitting(len(arrays), b.sampling, b.looks)
		// It is ready, unless its material was released before the last atlas was uploaded.
		program, err := shader.finished(gl, f)
		if err != nil {
			return r.unlessLost(err)
		}
		// Spare samplers get a texture too. The host's might be the one that it
		// draws into, and WebGL refuses such a draw.
		for unit := range f.units {
			array := arrays[min(unit, len(arrays)-1)]
			host.BindArray(unit, array.id, sampler)
			if f.sampling == movingSampling {
				host.BindArray(fewAtlases+unit, array.vectorsOrSelf().id, 0)
			}
		}
		vertices := s.uniforms.verticesFor(s.instances[first : first+count])
		s.uniforms.outline[0] = float32(vertices)
		program.use(gl, &s.uniforms)
		if b.material != nil {
			if err := b.material.apply(r, host, program); err != nil {
				return err
			}
		}
		if err := r.sendStreams(b, first, first+count); err != nil {
			return fmt.Errorf("%d sprites in one scene: %w; draw fewer", count, err)
		}
		gl.DrawStrips(vertices, int32(count))
		first += count
		r.stats.DrawCalls++
	}
	return nil
}

// sendStreams fills the buffers that a batch reads with some of the scene's sprites, and binds them.
func (r *Renderer) sendStreams(b *batch, from, to int) error {
	gl, s, o := r.gl, &r.scene, &r.objects
	reads, err := 0, send(gl, &o.instances, &s.instances, from, to)
	if b.material != nil {
		reads, err = reads|readsCustoms, cmp.Or(err, send(gl, &o.customs, &s.customs, from, to))
	}
	if b.sampling == movingSampling {
		reads, err = reads|readsMovements, cmp.Or(err, send(gl, &o.movements, &s.movements, from, to))
	}
	if b.looks {
		reads, err = reads|readsLooks, cmp.Or(err, send(gl, &o.looks, &s.looks, from, to))
	}
	gl.BindVertexArray(o.vertexArrays[reads])
	return err
}

// bindLooks binds no texture where the renderer has none, for the same reason as spare samplers get one.
func (r *Renderer) bindLooks(host *glapi.DrawState) {
	host.BindArray(rampUnit, r.ramps.array.id, r.objects.exactSampler)
	host.Bind(depthUnit, glapi.Texture2D, r.depth.Texture.within(r.epoch), r.objects.depthSampler)
	if r.hasDepth() {
		r.scene.uniforms.depth = r.depth.uniforms(r.scene.uniforms.viewProjection)
	}
}
