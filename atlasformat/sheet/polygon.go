package sheet

import (
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// outline is what a sprite covers of its page.
type outline struct {
	name    string
	box     image.Rectangle
	polygon jsondoc.Value // "" if it is the whole box
}

// refuseOverlap refuses a page of polygons whose boxes overlap. A frame
// is drawn as its box, so it would show a part of its neighbour.
func (r *reader) refuseOverlap(outlines []outline, how string) {
	if a, b, found := firstOverlap(outlines); found {
		r.problem("sprites %q and %q are packed as polygons, so their rectangles overlap; export the sheet without polygons (%s)", a.name, b.name, how)
	}
}

// firstOverlap sweeps from left to right. Two names for one picture do not overlap.
func firstOverlap(outlines []outline) (a, b *outline, found bool) {
	slices.SortStableFunc(outlines, func(a, b outline) int { return a.box.Min.X - b.box.Min.X })
	var column []*outline // the last to be seen at each height, from the top down
	for i := range outlines {
		next := &outlines[i]
		if next.box.Empty() {
			continue
		}
		from, _ := slices.BinarySearchFunc(column, next.box.Min.Y+1, func(o *outline, y int) int { return o.box.Max.Y - y })
		to := from
		for ; to < len(column) && column[to].box.Min.Y < next.box.Max.Y; to++ {
			if o := column[to]; o.box.Overlaps(next.box) && (o.box != next.box || o.polygon != next.polygon) {
				return o, next, true
			}
		}
		column = slices.Replace(column, from, to, next)
	}
	return nil, nil, false
}
