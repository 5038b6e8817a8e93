package gpu

import (
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/sampler"
)

// scene gathers sprites between Begin and End. Its slices are reused, so a
// steady game allocates nothing.
type scene struct {
	open      bool
	plane     Plane
	uniforms  uniforms
	instances []instance
	// Each of these goes with the instance at the same place. They end after the last that is not zero.
	customs   [][4]float32
	movements []movement
	looks     []look
	units     int  // the most atlases that a finished shader reads
	layered   bool // it has effects, whose many layers add up their rounding
	batches   []batch
	err       error
}

func (s *scene) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

func (s *scene) begin(viewProjection [16]float32, plane Plane) {
	if s.open {
		s.err = s.reset()
		s.fail(errors.New("gpu: Begin was called twice without End; the first scene was dropped"))
	}
	sum := float32(0)
	for _, v := range viewProjection {
		sum += v
	}
	switch {
	case viewProjection == [16]float32{}:
		s.fail(errors.New("gpu: the view-projection is all zeros; make one with gpu.Ortho or a matrix library"))
	case !finite(sum):
		s.fail(errors.New("gpu: the view-projection holds NaN or infinity; check that the view has a width and a height"))
	default:
		s.fail(plane.check())
	}
	s.open, s.plane = true, plane
	s.uniforms.viewProjection = viewProjection
}

func finite(v float32) bool { return v*0 == 0 }

// reset empties the scene and returns its first error.
func (s *scene) reset() error {
	err := s.err
	s.drop()
	s.open, s.layered, s.err = false, false, nil
	return err
}

// drop forgets the sprites so far.
func (s *scene) drop() {
	clear(s.batches)
	s.instances, s.batches = s.instances[:0], s.batches[:0]
	s.customs, s.movements, s.looks = s.customs[:0], s.movements[:0], s.looks[:0]
}

// padded returns a list with zero values added up to that length.
func padded[T any](list []T, length int) []T {
	if short := length - len(list); short > 0 {
		list = slices.Grow(list, short)[:length]
		clear(list[length-short:])
	}
	return list
}

func (s *scene) add(sprite *Sprite, clip *clipState, plane *Plane, l *look) {
	additive := clip.additive
	switch sprite.Blend {
	case "":
	case atlasformat.BlendAlpha:
		additive = 0
	case atlasformat.BlendAdditive:
		additive = 1
	default:
		s.fail(fmt.Errorf("gpu: Sprite.Blend is %q; leave it empty or use one of atlasformat's constants", string([]byte(sprite.Blend))))
		return
	}
	tint := sprite.Tint
	if !finite((sprite.X + sprite.Y + sprite.Z) + (sprite.ScaleX + sprite.ScaleY + sprite.Rotation) + (tint.R + tint.G + tint.B + tint.A)) {
		s.fail(fmt.Errorf("gpu: a sprite of clip %q has NaN or infinity in its position, scale, rotation or tint; check how they are computed", clip.id))
		return
	}
	var sample sampler.Sample
	if sprite.CrossFade {
		sample = sampler.CrossFaded(clip.model, sprite.Age, sprite.Param)
	} else {
		sample = sampler.At(clip.model, sprite.Age, sprite.Param)
	}
	frame := &clip.frames[sample.Frame]
	next, visible, moves := frame, frame.outlines[additive], false
	if sprite.CrossFade && sample.Mix > 0 {
		next = &clip.frames[sample.Next]
		visible.box = visible.box.union(next.outlines[additive].box)
		moves = clip.fields != nil && !sprite.IgnoreMotion && !clip.fields[sample.Frame].reach.empty()
		if moves {
			visible.box = visible.box.union(clip.fields[sample.Frame].reach)
		}
	}
	material := sprite.Material
	if material != nil && material.WholeCanvas {
		visible = outline{box: boxOf(image.Rectangle{Max: clip.canvas})}
	}
	tint.A = min(tint.A, 1)
	if visible.box.empty() || sprite.ScaleX == 0 || sprite.ScaleY == 0 || tint.A <= 0 {
		return
	}

	b, unit := s.batchFor(clip.texture.array, material, moves)
	b.sprites++
	b.sampling = max(b.sampling, clip.sampling)
	b.looks = b.looks || clip.converted
	n := len(s.instances)
	if l != nil && *l != (look{}) {
		b.looks, s.looks = true, append(padded(s.looks, n), *l)
	}
	if material != nil {
		s.customs = append(padded(s.customs, n), sprite.Custom)
	}
	if n == cap(s.instances) {
		s.instances = slices.Grow(s.instances, n+1) // append's smaller steps would leave four times the garbage
	}
	s.instances = s.instances[:n+1]
	in := &s.instances[n]
	in.position = vec4{sprite.X, sprite.Y, sprite.Z, visible.corners}
	if next != frame {
		in.position.w, b.sampling = sample.Mix, max(b.sampling, blendedSampling)
	}
	if moves {
		b.sampling = movingSampling
		s.movements = append(padded(s.movements, n), movement{clip.fields[sample.Frame].placement, clip.model.Motion.Weights(sample.Frame, sample.Mix)})
	}
	axes := sprite.axes(plane.Clockwise)
	across, down := plane.step(axes.x*clip.texelX, axes.y*clip.texelX), plane.step(axes.z*clip.texelY, axes.w*clip.texelY)
	in.across, in.down = vec4{across.X, across.Y, across.Z, clip.pivotX}, vec4{down.X, down.Y, down.Z, clip.pivotY}
	// Under premultiplied blending, colour that covers nothing is added.
	in.tint = vec4{tint.R * tint.A, tint.G * tint.A, tint.B * tint.A, tint.A * float32(1-additive)}
	in.visible, in.canvas = visible.box, pair(clip.canvas)
	in.frame, in.next = frame.placement, next.placement
	in.frame[3] = frame.placement[3] | unit<<unitShift
}
