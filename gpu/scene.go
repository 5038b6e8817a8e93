package gpu

import (
	"errors"
	"fmt"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/sampler"
)

// scene gathers sprites between Begin and End. Its slices are reused, so a
// steady game allocates nothing.
type scene struct {
	open      bool
	plane     Plane
	uniforms  uniforms
	instances []instance
	batches   []batch
	err       error
}

// batch is a run of instances that makes one draw call.
type batch struct {
	arrays    [glapi.MaxUnits]*TextureArray
	count     int // of arrays
	sprites   int
	crossFade bool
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
	case !finite(plane.Right.X + plane.Right.Y + plane.Right.Z + plane.Up.X + plane.Up.Y + plane.Up.Z):
		s.fail(errors.New("gpu: the Plane holds NaN or infinity; check how Right and Up are computed"))
	case plane.Right == Vec3{} || plane.Up == Vec3{}:
		s.fail(errors.New("gpu: the Plane's Right or Up is zero; give both, and check that the view-projection is not flat"))
	}
	s.open, s.plane = true, plane
	s.uniforms.viewProjection = viewProjection
	s.uniforms.right, s.uniforms.up = direction(viewProjection, plane.Right), direction(viewProjection, plane.Up)
}

func finite(v float32) bool { return v*0 == 0 }

// reset empties the scene and returns its first error.
func (s *scene) reset() error {
	err := s.err
	s.drop()
	s.open, s.err = false, nil
	return err
}

// drop forgets the sprites so far.
func (s *scene) drop() {
	clear(s.batches)
	s.instances, s.batches = s.instances[:0], s.batches[:0]
}

func (s *scene) add(sprite *Sprite, clip *clipState) {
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
	sample := sampler.At(clip.model, sprite.Age, sprite.Param)
	frame := &clip.frames[sample.Frame]
	next, visible := frame, frame.visible[additive]
	if sprite.CrossFade && sample.Mix > 0 {
		next = &clip.frames[sample.Next]
		visible = visible.union(next.visible[additive])
	}
	tint.A = min(tint.A, 1)
	if visible.empty() || sprite.ScaleX == 0 || sprite.ScaleY == 0 || tint.A <= 0 {
		return
	}

	b, unit := s.batchFor(clip.texture.array)
	b.sprites++
	n := len(s.instances)
	if n == cap(s.instances) {
		s.instances = slices.Grow(s.instances, n+1) // append's smaller steps would leave four times the garbage
	}
	s.instances = s.instances[:n+1]
	in := &s.instances[n]
	in.position = vec4{sprite.X, sprite.Y, sprite.Z, 0}
	if next != frame {
		in.position.w, b.crossFade = sample.Mix, true
	}
	axes := sprite.axes(s.plane.Clockwise)
	in.axes = vec4{axes.x * clip.texelX, axes.y * clip.texelX, axes.z * clip.texelY, axes.w * clip.texelY}
	// Under premultiplied blending, colour that covers nothing is added.
	in.tint = vec4{tint.R * tint.A, tint.G * tint.A, tint.B * tint.A, min(tint.A, float32(1-additive))}
	in.canvas, in.visible = clip.canvas, visible
	in.frame, in.next = frame.placement, next.placement
	in.frame[3] = frame.placement[3] | unit<<unitShift
}

// batchFor returns the batch that the next sprite joins, and the texture unit
// that array has in it.
func (s *scene) batchFor(array *TextureArray) (*batch, uint32) {
	if n := len(s.batches); n > 0 {
		b := &s.batches[n-1]
		if unit := array.unit; b.arrays[unit] == array {
			return b, unit
		}
	}
	if n := len(s.batches); n == 0 || s.batches[n-1].count == glapi.MaxUnits {
		s.batches = append(s.batches, batch{})
	}
	b := &s.batches[len(s.batches)-1]
	array.unit, b.arrays[b.count] = uint32(b.count), array
	b.count++
	return b, array.unit
}
