package check

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// side is one edge of a canvas.
type side struct {
	name   string
	line   image.Rectangle // its outermost pixels
	inward image.Point
	pivot  float64 // the pivot's distance from it
	beyond float64 // how far the source's frames go on past the canvas there
}

func (s side) length() int { return max(s.line.Dx(), s.line.Dy()) }

// sides returns the edges of the frames as they were exported. Baking pads frames to a
// square, so those may lie within the canvas.
func (c *clip) sides() []side {
	r, box := c.canvas(), c.baked().Canvas
	if box[2] > 0 && box[3] > 0 {
		// Only pixels that lie wholly on the source frame count.
		from := func(v float64, most int) int { return int(math.Ceil(min(max(v-rounding, 0), float64(most)))) }
		to := func(v float64, most int) int { return int(min(max(v+rounding, 0), float64(most))) }
		source := image.Rectangle{
			image.Pt(from(box[0], c.Width), from(box[1], c.Height)), image.Pt(to(box[0]+box[2], c.Width), to(box[1]+box[3], c.Height)),
		}
		if !source.Empty() {
			r = source
		}
	}
	x0, y0, x1, y1 := r.Min.X, r.Min.Y, r.Max.X, r.Max.Y
	return []side{
		{"left", image.Rect(x0, y0, x0+1, y1), image.Pt(1, 0), c.Pivot.X - float64(x0), -box[0]},
		{"top", image.Rect(x0, y0, x1, y0+1), image.Pt(0, 1), c.Pivot.Y - float64(y0), -box[1]},
		{"right", image.Rect(x1-1, y0, x1, y1), image.Pt(-1, 0), float64(x1) - c.Pivot.X, box[0] + box[2] - float64(c.Width)},
		{"bottom", image.Rect(x0, y1-1, x1, y1), image.Pt(0, -1), float64(y1) - c.Pivot.Y, box[1] + box[3] - float64(c.Height)},
	}
}

// rounding allows for the few digits of a record's canvas.
const rounding = 1e-3

// baked returns the clip's record, or zero.
func (c *clip) baked() (r provenance.Record) {
	if c.layer != nil {
		r, _ = provenance.Of(c.layer) // the stale rule reports one that cannot be read
	}
	if c.drawn.Scaled() {
		r.Canvas = provenance.Box{} // it is in pixels, and scaling has blurred that edge
	}
	return r
}

// pastBlur moves a side in by as far as enlarging has spread the art outside it.
func (s side) pastBlur(p *picture) side {
	for outside := s.line.Sub(s.inward); p.showsIn(outside); outside = outside.Sub(s.inward) {
		s.line = s.line.Add(s.inward)
	}
	return s
}

func cutOff(c *clip) {
	// A still is cropped to its art, and an opaque clip has a rule of its own.
	if len(c.Frames) == 1 || c.pixelArt() || c.isBox() {
		return
	}
	var names []string
	var frames []int
	cropped := c.baked().Crop
	for _, s := range c.sides() {
		// Art may stand on the edge that holds its pivot, as a flame does. And a crop puts
		// a side where the art ends, so nothing is lost there however flat that end is.
		if math.Abs(s.pivot) <= 1 || cropped && s.beyond > rounding || c.hugged(s) {
			continue
		}
		for i := range c.Frames {
			if p := c.picture(i); s.pastBlur(p).cuts(p) {
				names, frames = append(names, s.name), append(frames, i)
			}
		}
	}
	if len(frames) == 0 {
		return
	}
	slices.Sort(frames)
	width := c.widthToFade()
	c.report(c.inFrame(frames[0]).mendedBy(setting.FadeEdges, width),
		"art is cut off at the tile's edge (%s) in %s; check the grid, export with more room, or bake with %s %d",
		strings.Join(slices.Compact(names), ", "), numbered("frame", slices.Compact(frames)), setting.FadeEdges, width)
}

// hugged reports whether a sheet's art reaches a side in every frame. A sheet's
// canvases are those of loose images, which are commonly cropped to their art:
// buttons, digits and beams. Art that outgrows its canvas starts clear of the side.
func (c *clip) hugged(s side) bool {
	if c.atlas.Sheet == nil {
		return false
	}
	for i := range c.Frames {
		if !c.picture(i).showsIn(s.line.Union(s.line.Add(s.inward))) { // a crop may be a pixel loose
			return false
		}
	}
	return true
}

// cuts reports whether the side slices through art. Art that only touches it
// narrows or fades on the way there; sliced art is as wide at the edge as it is
// further in.
func (s side) cuts(p *picture) bool {
	const (
		hard   = 48 // a strength that shows as a line
		asWide = 0.7
	)
	measure := func(depth int) (strong, total int) {
		for _, v := range p.within(s.line.Add(s.inward.Mul(depth))) {
			shown := strength(p.show(v))
			total += shown
			if shown >= hard {
				strong++
			}
		}
		return strong, total
	}
	widest := func(depths int) (most int) {
		for depth := range depths {
			_, total := measure(depth + 1)
			most = max(most, total)
		}
		return most
	}
	strong, edge := measure(0)
	if strong < max(4, s.length()/32) {
		return false
	}
	// Enlarged pixel art narrows in steps, so a large tile is searched deeper.
	if float64(edge) < asWide*float64(widest(max(3, s.length()/24))) {
		return false
	}
	// Feet are flat on the ground, but narrow beside the figure above them.
	return s.inward.Y >= 0 || 2*edge >= widest(p.Rect.Dy())
}
