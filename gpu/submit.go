package gpu

import (
	"fmt"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
)

// submit draws the scene's batches.
func (r *Renderer) submit() {
	gl, s := r.gl, &r.scene
	host := glapi.BeginDraw(gl)
	defer host.Restore()
	for i, v := range gl.GetIntegers(glapi.ViewportBox) {
		s.uniforms.viewport[i] = float32(v)
	}
	instances, customs := s.instances, s.customs
	for i := range s.batches {
		b := &s.batches[i]
		err := r.drawBatch(&host, b, instances[:b.sprites], customs)
		instances = instances[b.sprites:]
		if b.material != nil {
			customs = customs[b.sprites:]
		}
		if err != nil {
			s.fail(fmt.Errorf("gpu: %w", err))
		}
	}
}

func (r *Renderer) drawBatch(host *glapi.DrawState, b *batch, instances []instance, customs [][4]float32) error {
	gl, shader, reads, needed := r.gl, r.programs, 0, effects{}
	if b.material != nil {
		shader, reads = b.material.programs, readsCustoms
	}
	var movements []movement
	if b.sampling == movingSampling {
		movements, reads = r.scene.movements[b.firstMovement:], reads|readsMovements
	}
	if b.hasEffects {
		needed = r.enabled
		r.bindEffects(host)
	}
	gl.BindVertexArray(r.objects.vertexArrays[reads])
	for len(instances) > 0 {
		count, arrays := b.nextCall(instances)
		f := shader.fitting(len(arrays), b.sampling, needed)
		// The variant was compiled ahead, unless its material was released before the last atlas was uploaded.
		if err := shader.ensure(gl, f); err != nil {
			return r.unlessLost(err)
		}
		for unit, array := range b.arrays[:b.count] {
			r.scene.uniforms.slices[unit] = [4]float32{float32(array.width), float32(array.height)}
		}
		// Spare samplers get a texture too. The host's might be the one that it
		// draws into, and WebGL refuses such a draw.
		for unit := range f.units {
			array := arrays[0]
			if unit < len(arrays) {
				array = arrays[unit]
			}
			host.BindArray(unit, array.id)
			if movements != nil {
				host.BindArray(mostMovingAtlases+unit, array.vectorsOrSelf().id)
			}
		}
		program, vertices := shader.variants[f], r.scene.uniforms.verticesFor(instances[:count])
		r.scene.uniforms.outline[0] = float32(vertices)
		program.use(gl, &r.scene.uniforms)
		err := send(gl, &r.objects.instances, instances[:count])
		if err == nil && movements != nil {
			err, movements = send(gl, &r.objects.movements, movements[:count]), movements[count:]
		}
		if err == nil && b.material != nil {
			if err := b.material.apply(r, host, program); err != nil {
				return err
			}
			err, customs = send(gl, &r.objects.customs, customs[:count]), customs[count:]
		}
		if err != nil {
			return fmt.Errorf("%d sprites in one scene: %w; draw fewer", count, err)
		}
		gl.DrawStrips(vertices, int32(count))
		instances = instances[count:]
		r.stats.DrawCalls++
	}
	return nil
}

func (r *Renderer) bindEffects(host *glapi.DrawState) {
	if r.enabled.ramps {
		host.BindArray(rampUnit, r.ramps.array.id)
	}
	if r.enabled.soft {
		host.Bind2D(depthUnit, r.depth.Texture.within(r.epoch), r.objects.depthSampler)
		r.scene.uniforms.depth = r.depth.uniforms(r.scene.uniforms.viewProjection)
	}
}
