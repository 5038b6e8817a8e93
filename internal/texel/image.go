// Package texel prepares RGBA8 pixels for drawing: it premultiplies them, finds
// the visible part of a frame, and builds mipmaps that keep frames apart.
package texel

import "image"

// Image is RGBA8 pixels in tight rows, top row first.
type Image struct {
	Pix           []byte
	Width, Height int
}

// NewImage returns a transparent image.
func NewImage(width, height int) Image {
	return Image{make([]byte, width*height*4), width, height}
}

// RGBA returns the same pixels for package image, which takes them as premultiplied.
func (m Image) RGBA() *image.RGBA {
	return &image.RGBA{Pix: m.Pix, Stride: RGBA8.RowBytes(m.Width), Rect: image.Rect(0, 0, m.Width, m.Height)}
}

// Row returns the pixels of row y from x0 up to x1.
func (m Image) Row(y, x0, x1 int) []byte {
	return m.Pix[(y*m.Width+x0)*4 : (y*m.Width+x1)*4]
}

// Copy fills r in m with the pixels of src, starting from its point at.
func (m Image) Copy(r image.Rectangle, src Image, at image.Point) {
	for y := range r.Dy() {
		copy(m.Row(r.Min.Y+y, r.Min.X, r.Max.X), src.Row(at.Y+y, at.X, at.X+r.Dx()))
	}
}
