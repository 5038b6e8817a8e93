package host

import "image"

// place returns where a window's content goes so that it lies within area with its
// frame. It stays as near to wanted as it can. The frame is the rectangle that
// surrounds content of no size at 0,0.
func place(wanted, frame, area image.Rectangle) image.Rectangle {
	room := image.Rectangle{area.Min.Sub(frame.Min), area.Max.Sub(frame.Max)}
	if room.Empty() { // the system knows no work area
		return wanted
	}
	size := image.Pt(min(wanted.Dx(), room.Dx()), min(wanted.Dy(), room.Dy()))
	last := room.Max.Sub(size)
	corner := image.Pt(min(max(wanted.Min.X, room.Min.X), last.X), min(max(wanted.Min.Y, room.Min.Y), last.Y))
	return image.Rectangle{corner, corner.Add(size)}
}
