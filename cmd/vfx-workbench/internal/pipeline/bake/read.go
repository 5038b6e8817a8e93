package bake

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"slices"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/assets"
)

// frames is the art as frames that are centred on one canvas.
type frames struct {
	count  int
	canvas image.Point
	kept   image.Rectangle // of the canvas: all of it, unless cropped
	grid   art.Grid        // that of a sheet, or the one asked for; may be zero
	// get returns an image and the part of it that is frame i.
	get func(ctx context.Context, i int) (art.Image, image.Rectangle, error)
}

// cut settles the frames, and with them the blend, which says what is empty.
func (j *job) cut(ctx context.Context) (err error) {
	asked, kept := j.Grid, j.before.grid()
	if len(j.art.Files) == 1 && len(j.art.Sizes) == 1 {
		// The only image in a folder is a frame, unless it is given a grid.
		j.record.Sheet = slices.Contains(j.Sources, j.art.Files[0]) || asked.Cols > 0 || j.sameSource() && j.before.Sheet
	}
	same := j.sameSource() && j.before.Sheet == j.record.Sheet
	if same && (asked.Cols == 0 || asked.String() == kept.String()) {
		asked.Frames = cmp.Or(asked.Frames, j.before.Frames)
		if asked.Cols == 0 && (!j.before.GridFound || j.before.SHA256 == j.record.SHA256) {
			asked.Cols, asked.Rows, j.record.GridFound = kept.Cols, kept.Rows, j.before.GridFound
		}
	}
	j.frames.grid = art.Grid{Cols: asked.Cols, Rows: asked.Rows}
	j.layer.Alpha = cmp.Or(j.Alpha, j.layer.Alpha, atlasformat.Straight)
	if j.record.Sheet {
		err = j.cutSheet(ctx, max(asked.Frames, 0))
	} else {
		err = j.takeFrames(ctx, max(asked.Frames, 0))
	}
	if err != nil {
		return err
	}
	j.record.Grid = (&assets.Grid{Cols: j.frames.grid.Cols, Rows: j.frames.grid.Rows}).String()
	if j.frames.kept = (image.Rectangle{Max: j.frames.canvas}); j.record.Crop {
		return j.crop(ctx)
	}
	return nil
}

func (j *job) cutSheet(ctx context.Context, count int) error {
	f, name := &j.frames, j.art.Files[0]
	sheet, err := j.art.Frame(ctx, 0)
	if err != nil {
		return err
	}
	if j.record.Size = [2]int{sheet.Width, sheet.Height}; f.grid == (art.Grid{}) {
		if err := j.findGrid(sheet, name); err != nil {
			return err
		}
	}
	g := f.grid
	if g.Cols > sheet.Width || g.Rows > sheet.Height {
		return fmt.Errorf("%s is %dx%d px, too small for %s grid; give fewer columns or rows", name, sheet.Width, sheet.Height, assets.WithArticle(g.Cols, g.Rows))
	}
	if sheet.Width%g.Cols != 0 || sheet.Height%g.Rows != 0 {
		j.result.notice("cells are %.5gx%.5g px, so their edges are rounded", float64(sheet.Width)/float64(g.Cols), float64(sheet.Height)/float64(g.Rows))
	}
	f.count, f.canvas = g.Cols*g.Rows, image.Pt((sheet.Width+g.Cols-1)/g.Cols, (sheet.Height+g.Rows-1)/g.Rows)
	f.get = func(_ context.Context, i int) (art.Image, image.Rectangle, error) {
		return sheet, g.Cell(sheet, i), nil
	}
	if err := j.chooseBlend(ctx); err != nil {
		return err
	}
	used := g.Used(sheet, j.layer.Alpha, j.layer.Blend)
	if count == 0 && used == 0 {
		return fmt.Errorf("%s is blank; export it again, or give --frames to bake it as it is", name)
	}
	if count == 0 && used < f.count {
		j.result.notice("dropped %s at the end", assets.Count(f.count-used, "empty cell"))
	}
	return j.limit(count, used)
}

// findGrid goes by the pixels, or else by what they showed in the same sheet before.
func (j *job) findGrid(sheet art.Image, name string) error {
	g, sure := art.FindGrid(sheet)
	one, kept := g.Cols*g.Rows == 1, j.before.grid()
	switch {
	case (!sure || one && kept.Cols*kept.Rows > 1) && kept.Cols > 0 && j.sameSource() && j.before.Size == j.record.Size:
		g = art.Grid{Cols: kept.Cols, Rows: kept.Rows}
		j.result.notice("%s no longer shows its grid for certain, but has the same size, so it keeps %s; if that is wrong, give --grid", name, &kept)
	case !sure:
		return fmt.Errorf("%s: its %dx%d px show no grid for certain; give the columns and rows with --grid CxR, or --grid 1x1 for one frame", name, sheet.Width, sheet.Height)
	case one:
		j.result.notice("found no grid in %s, so it is one frame; if it is a sheet, give --grid", name)
	default:
		j.result.notice("found %s grid in %s; if that is wrong, give --grid", assets.WithArticle(g.Cols, g.Rows), name)
	}
	j.frames.grid, j.record.GridFound = g, true
	return nil
}

func (j *job) takeFrames(ctx context.Context, count int) error {
	f := &j.frames
	f.count = len(j.art.Sizes)
	if err := j.limit(count, f.count); err != nil {
		return err
	}
	if g := f.grid; g.Cols > 0 && g.Cols*g.Rows < f.count {
		return fmt.Errorf("%d frames do not fit in %s grid; give a larger --grid, or fewer --frames", f.count, assets.WithArticle(g.Cols, g.Rows))
	}
	sizes := j.art.Sizes[:f.count]
	f.canvas = art.Canvas(sizes)
	if slices.ContainsFunc(sizes, func(size image.Point) bool { return size != f.canvas }) {
		j.result.notice("the frames differ in size, so each is centred in %dx%d px", f.canvas.X, f.canvas.Y)
	}
	f.get = func(ctx context.Context, i int) (art.Image, image.Rectangle, error) {
		m, err := j.art.Frame(ctx, i)
		return m, image.Rect(0, 0, m.Width, m.Height), err
	}
	return j.chooseBlend(ctx)
}

// limit keeps the first count frames, or the usual number if count is 0.
func (j *job) limit(count, usual int) error {
	if count > j.frames.count {
		return fmt.Errorf("the art has %s, not %d; give fewer --frames, or --frames all", assets.Count(j.frames.count, "frame"), count)
	}
	if j.frames.count = cmp.Or(count, usual); j.frames.count != usual {
		j.record.Frames = count
	}
	if j.frames.count < usual {
		j.result.notice("kept the first %d of %d frames; --frames all keeps every one", count, usual)
	}
	return nil
}

func (j *job) chooseBlend(ctx context.Context) error {
	if j.layer.Blend = cmp.Or(j.Blend, j.layer.Blend); j.Blend != "" || j.layer.Blend == atlasformat.BlendAdditive {
		return nil
	}
	var backdrop art.Backdrop
	for i := 0; i < j.frames.count && !backdrop.Translucent; i++ {
		m, r, err := j.frames.get(ctx, i)
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		backdrop.Add(m, r)
	}
	switch {
	case backdrop.Blend() == atlasformat.BlendAlpha:
		j.layer.Blend = atlasformat.BlendAlpha
	case j.old == nil:
		j.layer.Blend = atlasformat.BlendAdditive
		j.result.notice("the art is opaque on black, so the layer is additive; --blend alpha keeps the black")
	default:
		j.result.notice("the art is opaque on black, but the layer keeps its alpha blend; --blend additive hides the black")
	}
	return nil
}

// each visits the frames on every core. Adding shift to a point of m gives its place on the canvas.
func (f *frames) each(ctx context.Context, visit func(i int, m art.Image, r image.Rectangle, shift image.Point)) error {
	return art.Each(ctx, f.count, func(i int) error {
		m, r, err := f.get(ctx, i)
		if err == nil {
			visit(i, m, r, art.Centre(r.Size(), f.canvas).Min.Sub(r.Min))
		}
		return err
	})
}

func (j *job) crop(ctx context.Context) error {
	var mu sync.Mutex
	var shared image.Rectangle
	err := j.frames.each(ctx, func(_ int, m art.Image, r image.Rectangle, shift image.Point) {
		visible := art.Visible(m, r, j.layer.Alpha, j.layer.Blend).Add(shift)
		mu.Lock()
		defer mu.Unlock()
		shared = shared.Union(visible)
	})
	if err == nil && shared.Empty() {
		err = fmt.Errorf("every frame of %s is blank, so there is nothing to crop to; export it again, or give --crop=false", j.ID)
	}
	j.frames.kept = shared
	return err
}

// square returns the part of the canvas, and the padding around it, that becomes a tile.
func (f *frames) square() image.Rectangle {
	size := f.kept.Size()
	side := image.Pt(max(size.X, size.Y), max(size.X, size.Y))
	return image.Rectangle{Max: side}.Add(f.kept.Min.Sub(art.Centre(size, side).Min))
}
