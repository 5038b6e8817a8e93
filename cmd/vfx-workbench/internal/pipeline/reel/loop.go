package reel

import (
	"context"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/motion"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// MakeLoop returns the [Step] that blends the last overlap frames into the first, and drops
// them. The reel then starts as it would have gone on, and turns into what it was. To follow
// the motion, it also moves the shapes of each two frames onto each other.
func MakeLoop(overlap int, followMotion bool) Step {
	return func(ctx context.Context, r Reel) (_ Reel, err error) {
		n := len(r.Frames)
		if 2*overlap > n {
			return r, advice.Errorf("%s %d needs %d frames, and the clip has %d; give at most %d",
				setting.MakeLoop, overlap, 2*overlap, n, n/2)
		}
		pair := func(ctx context.Context, i int) (a, b texel.Image, err error) {
			if a, err = r.picture(ctx, r.Frames[n-overlap+i]); err == nil {
				b, err = r.picture(ctx, r.Frames[i])
			}
			if followMotion {
				r.premultiply(a)
				r.premultiply(b)
			}
			return a, b, err
		}
		var morph motion.Morph
		if followMotion {
			if morph, err = motion.NewMorph(ctx, overlap, r.Canvas, pair); err != nil {
				return r, err
			}
		}
		looped := r
		looped.Frames = slices.Clone(r.Frames[:n-overlap])
		for i := range overlap {
			share := float32(i+1) / float32(overlap+1)
			looped.Frames[i].Load = func(ctx context.Context) (texel.Image, image.Rectangle, error) {
				a, b, err := pair(ctx, i)
				switch {
				case err != nil:
				case followMotion:
					a = r.morphed(morph.Field(i), a, b, share)
				default:
					r.mix(a, b, share)
				}
				return a, image.Rectangle{Max: r.Canvas}, err
			}
		}
		return looped, nil
	}
}

// morphed returns that share of the way from a to b, which are premultiplied.
func (r Reel) morphed(field motion.Field, a, b texel.Image, share float32) texel.Image {
	var mix motion.Mixer
	if r.Peak != nil {
		mix = r.mixLight
	}
	m := field.BlendWith(a, b, share, mix)
	r.unpremultiply(m)
	return m
}

// mix puts that share of other over the rest of m.
func (r Reel) mix(m, other texel.Image, share float32) {
	for i := 0; i < len(m.Pix); i += 4 {
		p, q := m.Pix[i:][:4], other.Pix[i:][:4]
		if r.Peak != nil {
			r.mixLight(p, p, q, share)
			continue
		}
		alpha, colorShare := float32(p[3])*(1-share)+float32(q[3])*share, share
		if r.Alpha != atlasformat.Premultiplied && alpha > 0 {
			colorShare = float32(q[3]) * share / alpha
		}
		for c := range 3 {
			p[c] = byte(float32(p[c])*(1-colorShare) + float32(q[c])*colorShare + 0.5)
		}
		p[3] = byte(alpha + 0.5)
	}
}
