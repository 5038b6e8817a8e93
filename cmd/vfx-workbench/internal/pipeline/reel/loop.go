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
			if a, err = r.premultiplied(ctx, r.Frames[n-overlap+i]); err == nil {
				b, err = r.premultiplied(ctx, r.Frames[i])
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
			looped.Frames[i].Load = func(ctx context.Context) (m texel.Image, _ image.Rectangle, err error) {
				if !followMotion {
					m, err = r.mixed(ctx, r.Frames[n-overlap+i], r.Frames[i], share)
					return m, image.Rectangle{Max: r.Canvas}, err
				}
				var mix motion.Mixer
				if r.Peak != nil {
					mix = r.mixLight
				}
				m, err = morph.Blend(ctx, i, share, mix)
				if r.Alpha != atlasformat.Premultiplied {
					texel.Straighten(m.Pix, false)
				}
				return m, image.Rectangle{Max: r.Canvas}, err
			}
		}
		return looped, nil
	}
}

// mixed returns that share of b over the rest of a.
func (r Reel) mixed(ctx context.Context, a, b Frame, share float32) (texel.Image, error) {
	m, err := r.picture(ctx, a)
	if err != nil {
		return m, err
	}
	other, err := r.picture(ctx, b)
	if err != nil {
		return m, err
	}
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
	return m, nil
}
