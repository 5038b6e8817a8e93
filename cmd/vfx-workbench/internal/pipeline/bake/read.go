package bake

import (
	"cmp"
	"context"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// read is the stage that cuts the art into frames. It also settles the blend,
// which says what is empty.
func (d *draft) read(ctx context.Context) (err error) {
	d.record.Sheet = d.isSheet()
	count := d.settleGrid()
	if err := d.settleLight(ctx, count); err != nil {
		return err
	}
	if d.record.Sheet {
		err = d.cutSheet(ctx, count)
	} else {
		err = d.takeFrames(ctx, count)
	}
	if err == nil {
		err = d.suggestFilter(ctx)
	}
	d.record.SetCut(d.grid)
	d.reel.Alpha, d.reel.Blend, d.reel.Peak = d.layer.Alpha, d.layer.Blend, d.record.Curve.Curve()
	return err
}

// isSheet reports whether the art is one image to cut. The only image in a folder is a
// frame, unless it is given a grid.
func (d *draft) isSheet() bool {
	if len(d.art.Files) != 1 || len(d.art.Sizes) != 1 {
		return false
	}
	g := d.asked.Cut()
	givenGrid := g != grid.Grid{Frames: g.Frames}
	return slices.Contains(d.Sources, d.art.Files[0]) || givenGrid || d.sameSource() && d.before.Sheet
}

func (d *draft) takeFrames(ctx context.Context, count int) error {
	if !d.grid.Even() || d.grid.Order != grid.ByRows {
		return advice.Errorf("the art is separate frames; leave out %s, %s, %s and %s, which say how to cut a sheet",
			setting.Cell, setting.Spacing, setting.Margin, setting.Order)
	}
	count, err := d.countToKeep(count, len(d.art.Sizes), len(d.art.Sizes))
	if err != nil {
		return err
	}
	d.reel = reel.FromSequence(d.art, count)
	if canvas := d.reel.Canvas; slices.ContainsFunc(d.art.Sizes[:count], func(size image.Point) bool { return size != canvas }) {
		d.notices.add("the frames differ in size, so each is centred in %dx%d px", canvas.X, canvas.Y)
	}
	return d.chooseBlend(ctx)
}

// countToKeep returns the count that was asked for, or the usual one if that is 0.
func (d *draft) countToKeep(asked, usual, most int) (int, error) {
	if asked > most {
		return 0, advice.Errorf("the art has %s, not %d; give fewer %s, or %[3]s all", wording.Count(most, "frame"), asked, setting.Frames)
	}
	count := cmp.Or(asked, usual)
	d.available, d.record.Frames = usual, 0
	if count != usual {
		d.record.Frames = count
	}
	if count < usual {
		d.notices.add("kept the first %d of %d frames; %s all keeps every one", count, usual, setting.Frames)
	}
	return count, nil
}

func (d *draft) chooseBlend(ctx context.Context) error {
	d.layer.Blend = cmp.Or(d.asked.Blend, d.layer.Blend)
	if d.asked.Blend != "" || d.layer.Blend == atlasformat.BlendAdditive {
		return nil
	}
	if d.record.BlackToAlpha {
		d.layer.Blend = atlasformat.BlendAlpha
		return nil
	}
	switch suggested, err := d.reel.SuggestedBlend(ctx); {
	case err != nil:
		return err
	case suggested == atlasformat.BlendAlpha:
		d.layer.Blend = atlasformat.BlendAlpha
	case d.old == nil:
		d.layer.Blend = atlasformat.BlendAdditive
		d.notices.add("the art is opaque on black, so the layer is additive; %s alpha keeps the black, and %s makes it transparent",
			setting.Blend, setting.BlackToAlpha)
	default:
		d.notices.add("the art is opaque on black, but the layer keeps its alpha blend; %s additive hides the black", setting.Blend)
	}
	return nil
}

// suggestFilter speaks only of a new layer whose filter nobody chose.
func (d *draft) suggestFilter(ctx context.Context) error {
	if d.old != nil || d.asked.Filter != "" {
		return nil
	}
	crisp, err := d.reel.LooksLikePixelArt(ctx)
	if crisp {
		d.notices.add("the art looks like pixel art, which the linear filter blurs; %s nearest keeps it crisp", setting.Filter)
	}
	return err
}
