package render

import (
	"cmp"
	"context"
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/rehearsal"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/gpu"
)

// Take says which play of an effect is drawn.
type Take struct {
	Seed uint64
	Ramp *effect.Ramp
	// Size is the picture's, with the effect's place at its centre. If it is zero, the picture fits the effect.
	Size image.Point
}

// ExportEffect is [Export] for an effect.
func ExportEffect(ctx context.Context, e rehearsal.Effect, take Take, kind Kind, m timeline.Moment, options Options) (Encoder, error) {
	view, scale := image.Rectangle{Max: take.Size}, options.Scale
	if take.Size == (image.Point{}) {
		var err error
		if view, err = fit(ctx, e, take, m); err != nil {
			return nil, err
		}
	} else {
		options.Scale = 1
	}
	if kind == MP4 || addsLight(e) {
		options.Background = cmp.Or(options.Background, &color.NRGBA{A: 255})
	}
	c, err := openCamera(e.Name(), view, slices.ContainsFunc(e.Set.Atlases(), frame.IsLinear), options)
	if err != nil {
		return nil, err
	}
	if take.Size != (image.Point{}) {
		x, y := float32(float64(take.Size.X)/2/scale), float32(float64(take.Size.Y)/2/scale)
		c.view = gpu.Ortho(-x, x, y, -y)
	}
	effects, player := gpu.NewEffects(c.renderer), effect.NewPlayer(effect.Options{})
	defer player.Clear()
	if options.Exposure != nil {
		gain := float32(math.Exp2(*options.Exposure))
		effects.Custom = [4]float32{gain, gain, gain, 1}
		effects.Material, err = c.renderer.NewMaterial("vec4 shade(Fragment f) { return f.texel * f.tint * f.custom; }")
	}
	if err = cmp.Or(err, effects.Upload(e.Set)); err != nil {
		c.Release()
		return nil, err
	}
	c.clip = moments(e, kind)
	c.draw = func(m timeline.Moment) {
		e.Show(player, m.Age, effect.PlayOptions{Seed: take.Seed, Ramp: take.Ramp, Param: float32(m.Param)})
		effects.Draw(player)
	}
	return c.export(ctx, kind, m)
}

// fit returns all that the effect covers over its length and at one moment, so that pictures of it line up.
func fit(ctx context.Context, e rehearsal.Effect, take Take, m timeline.Moment) (image.Rectangle, error) {
	_, bounds, err := e.Survey(ctx, take.Seed)
	player := effect.NewPlayer(effect.Options{})
	defer player.Clear()
	e.Show(player, m.Age, effect.PlayOptions{Seed: take.Seed, Param: float32(m.Param)})
	_, then := new(rehearsal.Meter).Measure(player.Particles())
	return cmp.Or(bounds.Union(then), image.Rect(-8, -8, 8, 8)).Inset(-2), err
}

func addsLight(e rehearsal.Effect) bool {
	for i, emitter := range e.Fields.Emitters {
		if cmp.Or(atlasformat.Blend(emitter.Blend), e.Clip(i).Blend) == atlasformat.BlendAdditive {
			return true
		}
	}
	return false
}

// moments returns a clip with a frame for each moment of the effect that a kind of file shows.
func moments(e rehearsal.Effect, kind Kind) *atlasformat.Clip {
	const contactFrames, mostFrames = 25, 1 << 16
	length, _ := e.Length()
	clip := &atlasformat.Clip{FPS: contactFrames / length.Seconds(), Frames: make([]atlasformat.Frame, contactFrames)}
	if kind.Animated() {
		// Each picture of the file is then a moment of its own, at any speed.
		clip.Frames = make([]atlasformat.Frame, min(max(length/time.Millisecond, 1), mostFrames))
		clip.FPS = float64(len(clip.Frames)) / length.Seconds()
	}
	return clip
}
