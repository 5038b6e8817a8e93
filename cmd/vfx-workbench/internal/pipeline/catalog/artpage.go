package catalog

import (
	"cmp"
	"context"
	"image"
	"math"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/resample"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// pageSuffix follows the art's name in that of the page which holds its frames.
const pageSuffix = " frames.png"

// rawSide bounds the page of a video or another raw export, whose frames may be
// many gigabytes. They are shown at a fraction of their resolution that fits.
const rawSide = 8192

// build decodes the art. A still becomes a bare image, as a PNG does in the loader.
func (s *artSource) build(ctx context.Context, files []string) (*loader.Atlas, error) {
	// A folder of everyday images opens whatever it holds, and check says what is odd in it.
	if err := art.RefusePasses([]string{s.path}, files); err != nil && !imagefile.IsImage(files[0]) {
		return nil, err
	}
	sequence, err := art.Open(ctx, files, "")
	if err != nil {
		return nil, err
	}
	defer sequence.Close()
	var peak imagefile.Peak
	if sequence.Space == imagefile.Linear {
		if peak, err = sequence.Peak(ctx, 0, len(sequence.Sizes)); err != nil {
			return nil, err
		}
	}
	if peak.Curves() {
		sequence.Relight(imagefile.Light{Peak: peak})
	}
	page, layer, err := s.layOut(ctx, sequence)
	if err != nil {
		return nil, err
	}
	if peak.Curves() {
		layer.Peak = float64(peak)
	}
	m := &atlasformat.Manifest{
		Category: layer.ComponentID, Format: atlasformat.Packed, Layers: []atlasformat.Layer{layer},
		Pages: []atlasformat.Page{{File: s.name + pageSuffix, Width: page.Width, Height: page.Height}},
	}
	atlas := &loader.Atlas{Category: m.Category, File: s.name, Layers: []loader.Layer{frame.AsLayer(0, page)}, Clips: m.Clips()}
	if s.folder || layer.FrameCount > 1 || peak.Curves() {
		atlas.Manifest, atlas.Layers[0].File = m, m.Pages[0].File
		return atlas, nil
	}
	if layer.Alpha == atlasformat.Premultiplied {
		texel.Straighten(page.Pix, false) // a bare image has no way to say so
	}
	still := &atlas.Clips[0]
	atlas.Layers[0].File, still.FPS, still.Alpha, still.Blend = s.name, 0, atlasformat.Straight, atlasformat.BlendAlpha
	return atlas, nil
}

// layOut puts the frames on one page, centred as the baker centres them.
func (s *artSource) layOut(ctx context.Context, sequence *art.Sequence) (page texel.Image, layer atlasformat.Layer, err error) {
	n, canvas := len(sequence.Sizes), frame.Canvas(sequence.Sizes)
	step, side := image.Pt(1, 1), (atlasformat.Limits{}).WithDefaults().ImageSide
	if n > 1 && !imagefile.IsImage(sequence.Files[0]) {
		side = rawSide
		for by := 2; gridFor(n, shrunk(canvas, step), side) == (grid.Grid{}); by++ {
			step = image.Pt(min(by, canvas.X), min(by, canvas.Y))
		}
	}
	cell := shrunk(canvas, step)
	g := gridFor(n, cell, side)
	if g == (grid.Grid{}) {
		return page, layer, advice.Errorf("%s: %d frames of %dx%d px do not fit in one texture; bake them with a smaller %s", s.path, n, canvas.X, canvas.Y, setting.Tile)
	}
	page, layer = texel.NewImage(g.Cols*cell.X, g.Rows*cell.Y), s.describe(sequence)
	if cell != canvas {
		layer.TexelSize, layer.Alpha = atlasformat.Point{X: float64(step.X), Y: float64(step.Y)}, atlasformat.Premultiplied
	}
	err = parallel.Each(ctx, n, func(i int) error {
		m, err := sequence.Frame(ctx, i)
		if err != nil {
			return err
		}
		if cell != canvas {
			m = shrink(m, step, sequence.Alpha)
		}
		placed := frame.Centre(image.Pt(m.Width, m.Height), cell)
		stored := placed.Add(g.Cell(page, i).Min)
		page.Copy(stored, m, image.Point{})
		layer.Frames[i] = atlasformat.Frame{X: stored.Min.X, Y: stored.Min.Y, W: m.Width, H: m.Height, OffsetX: placed.Min.X, OffsetY: placed.Min.Y}
		return nil
	})
	var backdrop frame.Backdrop
	for _, f := range layer.Frames {
		backdrop.Add(page, f.Stored())
	}
	layer.Blend = backdrop.Blend()
	return page, layer, err
}

// describe returns the art as a loop, whose frames are yet to be placed.
func (s *artSource) describe(sequence *art.Sequence) atlasformat.Layer {
	n, canvas := len(sequence.Sizes), frame.Canvas(sequence.Sizes)
	layer := atlasformat.Layer{
		ComponentID: cmp.Or(Entry{Name: s.name}.Category(), s.name), FrameCount: n, Frames: make([]atlasformat.Frame, n),
		Width: canvas.X, Height: canvas.Y, Pivot: atlasformat.Point{X: float64(canvas.X) / 2, Y: float64(canvas.Y) / 2},
		LoopMode: atlasformat.Loop, FPS: sheet.DefaultFPS,
	}
	if sequence.Alpha == atlasformat.Premultiplied {
		layer.Alpha = sequence.Alpha
	}
	d := sequence.Durations
	if d == nil || slices.Min(d) != slices.Max(d) {
		layer.Durations = d
		return layer
	}
	layer.FPS = 1000 / d[0]
	if whole := math.Round(layer.FPS); math.Abs(layer.FPS-whole) < 1e-9 {
		layer.FPS = whole
	}
	return layer
}

// gridFor returns a grid of n cells that is at most side pixels each way, or the zero Grid.
func gridFor(n int, cell image.Point, side int) grid.Grid {
	g := grid.Squarest(n)
	if g.Cols*cell.X > side || g.Rows*cell.Y > side {
		g.Cols = max(side/cell.X, 1)
		g.Rows = (n + g.Cols - 1) / g.Cols
	}
	if g.Cols*cell.X > side || g.Rows*cell.Y > side {
		return grid.Grid{}
	}
	return g
}

func shrunk(size, step image.Point) image.Point {
	return image.Pt((size.X+step.X-1)/step.X, (size.Y+step.Y-1)/step.Y)
}

// shrink returns the mean of each block of pixels, premultiplied.
func shrink(m texel.Image, step image.Point, alpha atlasformat.Alpha) texel.Image {
	if alpha != atlasformat.Premultiplied {
		m.Pix = slices.Clone(m.Pix)
		texel.Premultiply(m.Pix, false)
	}
	whole := m.RGBA().Rect
	size := shrunk(whole.Max, step)
	small := texel.NewImage(size.X, size.Y)
	resample.NewScaler(whole.Max, size, false, true).Draw(small, image.Point{}, m, whole, image.Point{})
	return small
}

// shrunkenArt tells of art that is shown at less than its own resolution.
func shrunkenArt(atlas *loader.Atlas) []advice.Text {
	if len(atlas.Clips) != 1 || !atlas.Clips[0].Scaled() || len(atlas.Layers) != 1 || atlas.Layers[0].File != atlas.File+pageSuffix {
		return nil
	}
	size := atlas.Clips[0].TexelSize
	return []advice.Text{advice.Textf("%s is too large to hold whole, so it is shown at 1/%g of its resolution; a bake reads every pixel",
		atlas.File, max(size.X, size.Y))}
}
