package bake

import (
	"context"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// settleGrid takes what was asked for, and for the rest what the same art had. What
// came from the pixels is looked for again when they change. It returns how many
// frames to keep, or 0 for all.
func (d *draft) settleGrid() (count int) {
	var kept grid.Grid
	if d.sameSource() && d.before.Sheet == d.record.Sheet {
		kept = d.before.Cut()
	}
	asked := d.asked.Cut()
	sameCounts := kept.Cols > 0 && (!d.Edits.Has(setting.Grid) || asked.String() == kept.String())
	count = asked.Frames
	if !d.Edits.Has(setting.Frames) && (sameCounts || asked.Cols == 0) {
		count = kept.Frames
	}
	kept.Frames = 0
	unchanged := sameCounts && d.before.SHA256 == d.record.SHA256
	if d.before.GapsFound && !unchanged {
		kept = grid.Grid{Cols: kept.Cols, Rows: kept.Rows, Order: kept.Order}
	}
	g := recipe.Known(asked, d.Edits).Over(kept)
	sameGaps := g.Spacing == kept.Spacing && g.Margin == kept.Margin && g.Size == kept.Size
	d.record.GridFound, d.record.GapsFound = false, d.before.GapsFound && unchanged && sameGaps
	switch {
	case d.Edits.Has(setting.Grid):
		g.Cols, g.Rows = asked.Cols, asked.Rows
	case d.before.GridFound && (!unchanged || !sameGaps && g.Size != grid.Size{}):
		g.Cols, g.Rows = 0, 0
	default:
		d.record.GridFound = d.before.GridFound
	}
	d.grid = g
	// An even cut that was given before may have been meant, so it is not questioned again.
	d.settled = unchanged || sameCounts && !d.before.GridFound && !d.before.GapsFound
	return count
}

func (d *draft) cutSheet(ctx context.Context, count int) error {
	name := d.art.Files[0]
	sheet, err := d.art.Frame(ctx, 0)
	if err != nil {
		return err
	}
	d.record.Size = [2]int{sheet.Width, sheet.Height}
	counted := d.grid.Cols == 0 && d.grid.Size != grid.Size{}
	if d.grid.Cols == 0 && !counted {
		if err := d.findGrid(sheet, name); err != nil {
			return err
		}
	}
	if d.grid, err = d.grid.Fit(sheet, d.layer.Alpha, name); err != nil {
		return err
	}
	if counted {
		d.record.GridFound = true
		d.notices.add("the cells make %s grid; if that is wrong, give %s", wording.WithArticle(d.grid.Cols, d.grid.Rows), setting.Grid)
	}
	if !d.settled && !recipe.Known(d.grid, d.Edits).MeansEven() {
		d.findGaps(sheet, name)
	}
	g := d.grid
	d.notices = slices.Concat(d.notices, grid.LeftOut(sheet, g, name), grid.Rounding(sheet, g))
	d.reel = reel.FromSheet(sheet, g)
	if err := d.chooseBlend(ctx); err != nil {
		return err
	}
	emptyUnder := d.layer.Blend
	if d.record.BlackToAlpha {
		emptyUnder = atlasformat.BlendAdditive
	}
	cells, used := len(d.reel.Frames), g.Used(sheet, d.layer.Alpha, emptyUnder)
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

// known returns the options that were given, now or before.
func (d *draft) known() grid.Known {
	known := recipe.Known(d.grid, d.Edits)
	if known.Spacing != (grid.Gap{}) || known.Margin != (grid.Gap{}) {
		known.HasSpacing, known.HasMargin = true, true
	}
	known.HasOrder = known.HasOrder || known.Order != grid.ByRows
	return known
}

// findGrid goes by the pixels, or else by what they showed in the same sheet before.
func (d *draft) findGrid(sheet texel.Image, name string) error {
	known := d.known()
	found := grid.Find(sheet, name, known)
	g, kept := found.Grid, known.Over(d.before.Cut())
	one := g.Cols*g.Rows == 1
	switch {
	case (!found.Sure || one && kept.Cols*kept.Rows > 1) && kept.Cols > 0 && d.sameSource() && d.before.Size == d.record.Size:
		g = kept
		g.Frames = 0
		d.notices.add("%s no longer shows its grid for certain, but has the same size, so it keeps %s; if that is wrong, give %s",
			name, &kept, setting.Grid)
	case !found.Sure && one:
		return advice.Errorf("%s: its %dx%d px show no grid for certain; give the columns and rows with %s CxR, "+
			"or the best guess, %[4]s 1x1, for one frame",
			name, sheet.Width, sheet.Height, setting.Grid)
	case !found.Sure:
		return advice.Errorf("%s: its %dx%d px show no grid for certain, and the best guess is %s; "+
			"give that, or %s CxR with any %s or %s, or %[5]s 1x1 for one frame",
			name, sheet.Width, sheet.Height, g.Settings(), setting.Grid, setting.Spacing, setting.Margin)
	case one:
		g = known.Over(g)
		d.notices.add("found no grid in %s, so it is one frame; if it is a sheet, give %s", name, setting.Grid)
	case found.Named:
		d.notices.add("took %s from the name of %s, which its pixels allow; if that is wrong, give %s", g.Describe(), name, setting.Grid)
	default:
		d.notices.add("found %s in %s; if that is wrong, give %s", g.Describe(), name, setting.Grid)
	}
	if found.Sure && found.EitherOrder {
		d.notices.add("its frames are read by rows, but follow as well by columns; if they run down, give %s columns", setting.Order)
	}
	g = known.Over(g)
	d.record.GridFound, d.record.GapsFound = true, !g.Even() && d.grid.Even()
	d.grid, d.settled = g, true
	return nil
}

// findGaps looks for what lies between cells that were only counted. Cells of whole
// pixels are left as they were asked for, since art may travel on purpose.
func (d *draft) findGaps(sheet texel.Image, name string) {
	found := grid.FindGaps(sheet, d.grid)
	if found.Sure && !found.Grid.Even() && d.grid.Even() && !d.grid.Whole(sheet) {
		d.grid, d.record.GapsFound = found.Grid, true
		d.notices.add("found %s in %s; %s 0 cuts it evenly", d.grid.Describe(), name, setting.Spacing)
		return
	}
	d.notices = append(d.notices, grid.Drift(sheet, d.grid, found, name)...)
}
