package bake

import (
	"fmt"
	"math/bits"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

// usualSide is the largest texture that every WebGL2 device takes.
const usualSide = 2048

func gridOf(l *atlasformat.Layer) grid.Grid { return grid.Grid{Cols: l.GridCols, Rows: l.GridRows} }

// layout weighs grids for one layer among the others of its category.
type layout struct {
	layer  atlasformat.Layer
	others neighbours
}

func (l layout) cost(g grid.Grid) int64 {
	l.layer.GridCols, l.layer.GridRows = g.Cols, g.Rows
	return l.others.bytesWith(&l.layer)
}

func (l layout) allows(g grid.Grid) bool {
	return g.Cols*g.Rows >= l.layer.FrameCount && max(g.Cols, g.Rows)*l.layer.TileSize <= limits.ImageSide && l.cost(g) <= limits.TextureBytes
}

// candidates lists the grids for the layer, the most wanted first.
//
//  1. The grid that the clip already has, if its tile size and number of frames have not changed. This keeps
//     the bytes the same.
//  2. The grid that all the other clips of the category share, if they have this tile size too. Some loaders
//     need a category to have one grid.
//  3. The source sheet's grid, if it has no empty row, is not a long strip, and takes no more memory than a
//     square one. It must also stay within 2,048 px, if any grid can.
//  4. The grid that is nearest to a square.
func (d *draft) candidates(l layout) (grids []grid.Grid) {
	own, n := d.grid, l.layer.FrameCount
	if own.Cols > 0 && !d.record.Sheet {
		return []grid.Grid{own}
	}
	if d.old != nil && d.old.TileSize == l.layer.TileSize && d.old.FrameCount == d.layer.FrameCount {
		grids = append(grids, gridOf(d.old)) // so that the same art gives the same bytes
	}
	if l.others.tile == l.layer.TileSize {
		grids = append(grids, l.others.grid) // some loaders need a category to keep to one grid
	}
	square := grid.Squarest(n)
	longest := 2 * square.Cols
	if square.Cols*l.layer.TileSize <= usualSide {
		longest = min(longest, usualSide/l.layer.TileSize)
	}
	if own.Cols > 0 && n > own.Cols*(own.Rows-1) && max(own.Cols, own.Rows) <= longest && (l.others.slices == 0 || l.cost(own) <= l.cost(square)) {
		grids = append(grids, own)
	}
	return append(grids, square)
}

// layOut is the stage that settles the layer's fields.
func (d *draft) layOut() error {
	if g, n := d.grid, len(d.reel.Frames); !d.record.Sheet && g.Cols > 0 && g.Cols*g.Rows < n {
		return advice.Errorf("%d frames do not fit in %s grid; give a larger %s, or fewer %s",
			n, wording.WithArticle(g.Cols, g.Rows), setting.Grid, setting.Frames)
	}
	d.tune()
	if err := d.planMotion(); err != nil {
		return err
	}
	return d.chooseGrid()
}

// chooseGrid refuses a layer that the loader would.
func (d *draft) chooseGrid() error {
	l := layout{d.layer, d.others}
	l.layer.FrameCount = max(d.layer.FrameCount, len(d.reel.Frames)) // the cells that it needs
	grids := d.candidates(l)
	if i := slices.IndexFunc(grids, l.allows); i >= 0 {
		d.layer.GridCols, d.layer.GridRows = grids[i].Cols, grids[i].Rows
		const usualMemory = 64 << 20
		if cost, least := l.cost(grids[i]), l.cost(grid.Grid{}); cost > max(usualMemory, d.memory) && least > 0 && cost >= 4*least {
			d.notices.add("every layer costs as much as the largest, and this one makes the category %d times as large; try %s %d, or a category of its own",
				cost/least, setting.Tile, powerOfTwo(min(d.layer.TileSize/2, usualSide/max(grids[i].Cols, grids[i].Rows))))
		}
		return nil
	}
	g, tile := grids[len(grids)-1], d.layer.TileSize
	problem := fmt.Sprintf("%s: %s of %d px make %s sheet, and take the texture array from %s to %s; loading allows %d px a side and %s",
		d.manifest, wording.Count(d.layer.FrameCount, "frame"), tile, wording.WithArticle(g.Cols*tile, g.Rows*tile),
		bytesize.Format(d.memory), bytesize.Format(l.cost(g)), limits.ImageSide, bytesize.Format(limits.TextureBytes))
	for l.layer.TileSize = powerOfTwo(tile); l.layer.TileSize > 0; l.layer.TileSize /= 2 {
		if l.allows(g) {
			return advice.Errorf("%s, so give %s %d or less", problem, setting.Tile, l.layer.TileSize)
		}
	}
	return advice.Errorf("%s, so bake the largest layer with a smaller %s, or use another category", problem, setting.Tile)
}

// powerOfTwo returns the largest one that is at most n, or 1.
func powerOfTwo(n int) int { return 1 << (bits.Len(uint(max(n, 1))) - 1) }
