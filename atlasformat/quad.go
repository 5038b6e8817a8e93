package atlasformat

import "image"

// Corner is one corner of the quad that draws a frame.
type Corner struct {
	X, Y float64 // from the clip's pivot, in pixels of its canvas, with y down
	U, V float64 // on the frame's slice, from 0 to 1, with row 0 at V = 0
}

// Quad returns the corners that draw one of the clip's frames upright and in its
// place: top left, top right, bottom left and bottom right, which is the order of
// a triangle strip. Give it the size of a slice, or 1 and 1 for U and V in texels.
func (c *Clip) Quad(f Frame, sliceWidth, sliceHeight int) (quad [4]Corner) {
	placed, stored := cornersOf(f.Placed()), cornersOf(f.Stored())
	switch f.Rotation {
	case Clockwise:
		stored = [4]image.Point{stored[1], stored[3], stored[0], stored[2]}
	case CounterClockwise:
		stored = [4]image.Point{stored[2], stored[0], stored[3], stored[1]}
	case HalfTurn:
		stored = [4]image.Point{stored[3], stored[2], stored[1], stored[0]}
	}
	texel := orOne(c.TexelSize)
	for i := range quad {
		quad[i] = Corner{
			X: float64(placed[i].X)*texel.X + c.TexelOrigin.X - c.Pivot.X, Y: float64(placed[i].Y)*texel.Y + c.TexelOrigin.Y - c.Pivot.Y,
			U: float64(stored[i].X) / float64(sliceWidth), V: float64(stored[i].Y) / float64(sliceHeight),
		}
	}
	return quad
}

func cornersOf(r image.Rectangle) [4]image.Point {
	return [4]image.Point{r.Min, {r.Max.X, r.Min.Y}, {r.Min.X, r.Max.Y}, r.Max}
}
