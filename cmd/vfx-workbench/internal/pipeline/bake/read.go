package bake

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// read is the stage that cuts the art into frames. It also settles the blend,
// which says what is empty.
func read(ctx context.Context, d draft) (_ draft, err error) {
	if len(d.art.Files) == 1 && len(d.art.Sizes) == 1 {
		// The only image in a folder is a frame, unless it is given a grid.
		d.record.Sheet = slices.Contains(d.Sources, d.art.Files[0]) || d.Grid.Cols > 0 || d.sameSource() && d.before.Sheet
	}
	count := d.settleGrid()
	d.layer.Alpha = cmp.Or(d.Alpha, d.layer.Alpha, atlasformat.Straight)
	if d.record.Sheet {
		err = d.cutSheet(ctx, count)
	} else {
		err = d.takeFrames(ctx, count)
	}
	d.record.Grid = d.grid.String()
	d.reel.Alpha, d.reel.Blend = d.layer.Alpha, d.layer.Blend
	return d, err
}

// settleGrid takes the grid that was asked for, or else the one that the same art
// had. It returns how many frames to keep, or 0 for all.
func (d *draft) settleGrid() (count int) {
	asked, kept := d.Grid, d.before.Cut()
	if d.sameSource() && d.before.Sheet == d.record.Sheet && (asked.Cols == 0 || asked.String() == kept.String()) {
		asked.Frames = cmp.Or(asked.Frames, kept.Frames)
		if asked.Cols == 0 && (!d.before.GridFound || d.before.SHA256 == d.record.SHA256) {
			asked.Cols, asked.Rows, d.record.GridFound = kept.Cols, kept.Rows, d.before.GridFound
		}
	}
	d.grid = art.Grid{Cols: asked.Cols, Rows: asked.Rows}
	return max(asked.Frames, 0)
}

func (d *draft) cutSheet(ctx context.Context, count int) error {
	name := d.art.Files[0]
	sheet, err := d.art.Frame(ctx, 0)
	if err != nil {
		return err
	}
	if d.record.Size = [2]int{sheet.Width, sheet.Height}; d.grid.Cols == 0 {
		if err := d.findGrid(sheet, name); err != nil {
			return err
		}
	}
	g := d.grid
	if g.Cols > sheet.Width || g.Rows > sheet.Height {
		return fmt.Errorf("%s is %dx%d px, too small for %s grid; give fewer columns or rows", name, sheet.Width, sheet.Height, wording.WithArticle(g.Cols, g.Rows))
	}
	if sheet.Width%g.Cols != 0 || sheet.Height%g.Rows != 0 {
		d.notices.add("cells are %.5gx%.5g px, so their edges are rounded", float64(sheet.Width)/float64(g.Cols), float64(sheet.Height)/float64(g.Rows))
	}
	d.reel = reel.FromSheet(sheet, g)
	if err := d.chooseBlend(ctx); err != nil {
		return err
	}
	cells, used := len(d.reel.Frames), g.Used(sheet, d.layer.Alpha, d.layer.Blend)
	if count == 0 && used == 0 {
		return advice.Errorf("%s is blank; export it again, or give %s to bake it as it is", name, setting.Frames)
	}
	if count == 0 && used < cells {
		d.notices.add("dropped %s at the end", wording.Count(cells-used, "empty cell"))
	}
	count, err = d.countToKeep(count, used, cells)
	d.reel.Frames = d.reel.Frames[:count]
	return err
}

// findGrid goes by the pixels, or else by what they showed in the same sheet before.
func (d *draft) findGrid(sheet art.Image, name string) error {
	g, sure := art.FindGrid(sheet)
	one, kept := g.Cols*g.Rows == 1, d.before.Cut()
	switch {
	case (!sure || one && kept.Cols*kept.Rows > 1) && kept.Cols > 0 && d.sameSource() && d.before.Size == d.record.Size:
		g = art.Grid{Cols: kept.Cols, Rows: kept.Rows}
		d.notices.add("%s no longer shows its grid for certain, but has the same size, so it keeps %s; if that is wrong, give %s", name, &kept, setting.Grid)
	case !sure:
		return advice.Errorf("%s: its %dx%d px show no grid for certain; give the columns and rows with %s CxR, or %[4]s 1x1 for one frame",
			name, sheet.Width, sheet.Height, setting.Grid)
	case one:
		d.notices.add("found no grid in %s, so it is one frame; if it is a sheet, give %s", name, setting.Grid)
	default:
		d.notices.add("found %s grid in %s; if that is wrong, give %s", wording.WithArticle(g.Cols, g.Rows), name, setting.Grid)
	}
	d.grid, d.record.GridFound = g, true
	return nil
}

func (d *draft) takeFrames(ctx context.Context, count int) error {
	count, err := d.countToKeep(count, len(d.art.Sizes), len(d.art.Sizes))
	if err != nil {
		return err
	}
	if g := d.grid; g.Cols > 0 && g.Cols*g.Rows < count {
		return advice.Errorf("%d frames do not fit in %s grid; give a larger %s, or fewer %s", count, wording.WithArticle(g.Cols, g.Rows), setting.Grid, setting.Frames)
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
	if count != usual {
		d.record.Frames = count
	}
	if count < usual {
		d.notices.add("kept the first %d of %d frames; %s all keeps every one", count, usual, setting.Frames)
	}
	return count, nil
}

func (d *draft) chooseBlend(ctx context.Context) error {
	if d.layer.Blend = cmp.Or(d.Blend, d.layer.Blend); d.Blend != "" || d.layer.Blend == atlasformat.BlendAdditive {
		return nil
	}
	switch suggested, err := d.reel.SuggestedBlend(ctx); {
	case err != nil:
		return err
	case suggested == atlasformat.BlendAlpha:
		d.layer.Blend = atlasformat.BlendAlpha
	case d.old == nil:
		d.layer.Blend = atlasformat.BlendAdditive
		d.notices.add("the art is opaque on black, so the layer is additive; %s alpha keeps the black", setting.Blend)
	default:
		d.notices.add("the art is opaque on black, but the layer keeps its alpha blend; %s additive hides the black", setting.Blend)
	}
	return nil
}
