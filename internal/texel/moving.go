package texel

import (
	"encoding/binary"
	"image"
)

// Still is the byte of a motion vector's part that is zero.
const Still = 128

// Moving returns the smallest part of r that holds every texel whose motion vectors are not zero.
func Moving(m Image, r image.Rectangle) (box image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row, first, end := m.Row(y, r.Min.X, r.Max.X), 0, r.Dx()
		still := func(x int) bool { return binary.LittleEndian.Uint32(row[4*x:]) == Still*0x01010101 }
		for first < end && still(first) {
			first++
		}
		for first < end && still(end-1) {
			end--
		}
		box = box.Union(image.Rect(r.Min.X+first, y, r.Min.X+end, y+1))
	}
	if box.Empty() {
		return image.Rectangle{}
	}
	return box
}
