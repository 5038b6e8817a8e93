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
}

func (s side) length() int { return max(s.line.Dx(), s.line.Dy()) }

// sides returns the edges of the frames as they were exported. Baking pads frames to a
// square, so those may lie within the canvas.
func (c *clip) sides() []side {
	r := c.canvas()
	if box := c.baked().Canvas; box[2] > 0 && box[3] > 0 {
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
		{"left", image.Rect(x0, y0, x0+1, y1), image.Pt(1, 0), c.Pivot.X - float64(x0)},
		{"top", image.Rect(x0, y0, x1, y0+1), image.Pt(0, 1), c.Pivot.Y - float64(y0)},
		{"right", image.Rect(x1-1, y0, x1, y1), image.Pt(-1, 0), float64(x1) - c.Pivot.X},
		{"bottom", image.Rect(x0, y1-1, x1, y1), image.Pt(0, -1), float64(y1) - c.Pivot.Y},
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
	for outside := s.line.Sub(s.inward); ; outside = outside.Sub(s.inward) {
		spread := false
		for _, v := range p.within(outside) {
			spread = spread || p.show(v) != pixel{}
		}
		if !spread {
			return s
		}
		s.line = s.line.Add(s.inward)
	}
}

func cutOff(c *clip) {
	// A still is cropped to its art, and an opaque clip has a rule of its own.
	if len(c.Frames) == 1 || c.pixelArt() || c.isBox() {
		return
	}
	sides := slices.DeleteFunc(c.sides(), func(s side) bool { return c.cropped(s) || c.hugged(s) })
	var frames []int
	cut := make([]bool, len(sides))
	for i := range c.Frames {
		p, found := c.picture(i), false
		for j, s := range sides {
			// Art may stand on the edge that holds its pivot, as a flame does.
			if math.Abs(s.pivot) > 1 && s.pastBlur(p).cuts(p) {
				cut[j], found = true, true
			}
		}
		if found {
			frames = append(frames, i)
		}
	}
	if len(frames) == 0 {
		return
	}
	var names []string
	for j, s := range sides {
		if cut[j] {
			names = append(names, s.name)
		}
	}
	at, width := c.inFrame(frames[0]), c.widthToFade()
	at.Mend = mendWith(setting.FadeEdges, width)
	c.report(at, "art is cut off at the tile's edge (%s) in %s; check the grid, export with more room, or bake with %s %d",
		strings.Join(names, ", "), numbered("frame", frames), setting.FadeEdges, width)
}

// hugged reports whether a sheet's art reaches a side in every frame. A sheet's
// canvases are those of loose images, which are commonly cropped to their art:
// buttons, digits and beams. Art that outgrows its canvas starts clear of the side.
func (c *clip) hugged(s side) bool {
	if c.atlas.Sheet == nil {
		return false
	}
	for i := range c.Frames {
		p, reached := c.picture(i), false
		for _, v := range p.within(s.line.Union(s.line.Add(s.inward))) { // a crop may be a pixel loose
			reached = reached || p.show(v) != pixel{}
		}
		if !reached {
			return false
		}
	}
	return true
}

// cropped reports whether the source's frames go on past a side. Then a crop put
// it where the art ends, and nothing is lost there however flat that end is.
func (c *clip) cropped(s side) bool {
	baked := c.baked()
	if !baked.Crop {
		return false
	}
	x, y, width, height := baked.Canvas[0], baked.Canvas[1], baked.Canvas[2], baked.Canvas[3]
	beyond := map[string]float64{"left": -x, "top": -y, "right": x + width - float64(c.Width), "bottom": y + height - float64(c.Height)}
	return beyond[s.name] > rounding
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
