package atlasformat

import "image"

// Rotation is the turn that a frame was given when it was stored.
type Rotation int8

// The rotations, as quarter turns clockwise.
const (
	Upright          Rotation = 0  // not turned
	Clockwise        Rotation = 1  // the canvas's top edge is at the right
	CounterClockwise Rotation = -1 // the canvas's top edge is at the left
	HalfTurn         Rotation = 2  // only Spine's sheets have it
)

// Frame is a rectangle of whole texels on one slice of the texture array. Its
// place on the canvas is in texels too, which are pixels unless [Clip.Scaled].
type Frame struct {
	Layer            int      // the slice
	X, Y, W, H       int      // its rectangle on the slice, so W and H are swapped by a quarter turn
	Rotation         Rotation // zero is Upright
	OffsetX, OffsetY int      // its top left on the canvas; zero if nothing was trimmed
}

// Stored returns the frame's rectangle on its slice.
func (f Frame) Stored() image.Rectangle { return image.Rect(f.X, f.Y, f.X+f.W, f.Y+f.H) }

// Placed returns the frame's rectangle on the canvas.
func (f Frame) Placed() image.Rectangle {
	w, h := f.W, f.H
	if f.Rotation == Clockwise || f.Rotation == CounterClockwise {
		w, h = h, w
	}
	return image.Rect(f.OffsetX, f.OffsetY, f.OffsetX+w, f.OffsetY+h)
}

// StoredAt returns the texel of its slice that the frame shows at a point within
// [Frame.Placed]. It undoes the rotation and the trimming.
func (f Frame) StoredAt(at image.Point) image.Point {
	at = at.Sub(f.Placed().Min)
	switch f.Rotation {
	case Clockwise:
		at = image.Pt(f.W-1-at.Y, at.X)
	case CounterClockwise:
		at = image.Pt(at.Y, f.H-1-at.X)
	case HalfTurn:
		at = image.Pt(f.W-1-at.X, f.H-1-at.Y)
	}
	return at.Add(f.Stored().Min)
}

// PlacedPart returns where a part of [Frame.Stored] lies on the canvas. It is the inverse of
// [Frame.StoredAt], for a rectangle. An empty part gives the zero rectangle.
func (f Frame) PlacedPart(stored image.Rectangle) image.Rectangle {
	if stored.Empty() {
		return image.Rectangle{}
	}
	r := stored.Sub(f.Stored().Min)
	switch f.Rotation {
	case Clockwise:
		r = image.Rect(r.Min.Y, f.W-r.Max.X, r.Max.Y, f.W-r.Min.X)
	case CounterClockwise:
		r = image.Rect(f.H-r.Max.Y, r.Min.X, f.H-r.Min.Y, r.Max.X)
	case HalfTurn:
		r = image.Rect(f.W-r.Max.X, f.H-r.Max.Y, f.W-r.Min.X, f.H-r.Min.Y)
	}
	return r.Add(f.Placed().Min)
}
