package catalog

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

// IsBare reports whether atlas is an image without metadata.
func IsBare(atlas *loader.Atlas) bool {
	return len(atlas.Layers) == 1 && atlas.Layers[0].File == atlas.File
}

// FindGrid finds the grid of a bare image, with the cells in use as its Frames.
// The grid is zero if the image seems to be one picture.
func FindGrid(atlas *loader.Atlas) grid.Finding {
	if !IsBare(atlas) || !atlas.Layers[0].Loaded() {
		return grid.Finding{}
	}
	m := frame.ImageOf(&atlas.Layers[0])
	found := grid.Find(m, atlas.File, grid.Known{})
	g := &found.Grid
	if g.Cols*g.Rows == 1 {
		return grid.Finding{}
	}
	var backdrop frame.Backdrop
	for i := range g.Cols * g.Rows {
		backdrop.Add(m, g.Cell(m, i))
	}
	g.Frames = g.Used(m, atlasformat.Straight, backdrop.Blend())
	return found
}

// GuessGrid is [FindGrid] for a caller with no use for a doubtful grid.
func GuessGrid(atlas *loader.Atlas) (grid.Grid, bool) {
	if found := FindGrid(atlas); found.Sure {
		return found.Grid, true
	}
	return grid.Grid{}, false
}

// Cut returns a bare image, whose pixels must be the file's own if it has any, as one looping
// clip. Where the cells are not whole pixels, their edges are rounded.
func Cut(atlas *loader.Atlas, g grid.Grid) (*loader.Atlas, error) {
	if g == (grid.Grid{}) || len(atlas.Clips) == 0 && IsBare(atlas) { // the image did not load
		return atlas, nil
	}
	if !IsBare(atlas) {
		return nil, fmt.Errorf("%s says where its own frames are; leave out the grid, which is for a bare image", atlas.File)
	}
	clip, m := atlas.Clips[0], frame.ImageOf(&atlas.Layers[0])
	g, err := g.Fit(m, clip.Alpha, atlas.File)
	if err != nil {
		return nil, err
	}
	frames := cmp.Or(g.Frames, g.Cols*g.Rows)
	if most := min(g.Cols*g.Rows, (atlasformat.Limits{}).WithDefaults().Frames); frames < 1 || frames > most {
		return nil, fmt.Errorf("%s: %s grid can play 1 to %d frames, not %d; change the count or the grid", atlas.File, wording.WithArticle(g.Cols, g.Rows), most, frames)
	}
	size := g.CellSize(m)
	clip.Width, clip.Height = size.X, size.Y
	clip.Pivot = atlasformat.Point{X: float64(clip.Width) / 2, Y: float64(clip.Height) / 2}
	clip.LoopMode, clip.FPS, clip.Frames = atlasformat.Loop, sheet.DefaultFPS, make([]atlasformat.Frame, frames)
	for i := range clip.Frames {
		cell := g.Cell(m, i)
		clip.Frames[i] = atlasformat.Frame{X: cell.Min.X, Y: cell.Min.Y, W: cell.Dx(), H: cell.Dy()}
	}
	cut := *atlas
	cut.Clips = []atlasformat.Clip{clip}
	return &cut, nil
}

// Misfits says where a grid that was given does not suit the bare image of an entry:
// art that drifts, or that no cell holds. It passes over an image that cannot be
// loaded or cut, since loading the entry reports that.
func (e Entry) Misfits(ctx context.Context) []advice.Text {
	g := e.Grid
	if g == (grid.Grid{}) {
		return nil
	}
	e.Grid = grid.Grid{}
	atlas, err := e.Load(ctx)
	if err != nil || !IsBare(atlas) {
		return nil
	}
	m := frame.ImageOf(&atlas.Layers[0])
	if g, err = g.Fit(m, atlas.Clips[0].Alpha, e.Name); err != nil {
		return nil
	}
	notices := slices.Concat(grid.LeftOut(m, g, e.Name), grid.Drift(m, g, grid.FindGaps(m, g), e.Name))
	if len(notices) == 0 {
		return grid.Rounding(m, g)
	}
	return notices
}
