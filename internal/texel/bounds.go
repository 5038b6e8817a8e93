package texel

import (
	"encoding/binary"
	"image"
)

// Channels selects bytes of a pixel, red in the lowest.
type Channels uint32

// The channels that can make a pixel visible.
const (
	Color Channels = 0x00ffffff // premultiplied art, added
	Alpha Channels = 0xff000000 // straight art
	Any            = Color | Alpha
)

// Bounds returns the smallest part of r that holds every pixel with one of the
// channels above 0. It is the zero rectangle if there is no such pixel.
func Bounds(m Image, r image.Rectangle, channels Channels) image.Rectangle {
	box := image.Rectangle{Min: r.Max, Max: r.Min}
	for y := r.Min.Y; y < r.Max.Y; y++ {
		first := r.Min.X + leadingEmpty(m.Row(y, r.Min.X, r.Max.X), channels)
		if first == r.Max.X {
			continue
		}
		box.Min = image.Pt(min(box.Min.X, first), min(box.Min.Y, y))
		box.Max = image.Pt(max(box.Max.X, first+1), y+1)
		box.Max.X = r.Max.X - trailingEmpty(m.Row(y, box.Max.X, r.Max.X), channels)
	}
	if box.Empty() {
		return image.Rectangle{}
	}
	return box
}

// Corners returns, for each corner of a box from [Bounds], the legs of the largest
// triangle that can be cut off there at 45 degrees and holds no such pixel. They go
// clockwise from the top left.
func Corners(m Image, box image.Rectangle, channels Channels) [4]int {
	most := min(box.Dx(), box.Dy())
	cuts := [4]int{most, most, most, most}
	// Only what is left of each triangle is searched, so the work soon shrinks.
	for row := range most {
		for side, y := range [2]int{box.Min.Y + row, box.Max.Y - 1 - row} {
			if left := &cuts[3*side]; row < *left {
				*left = row + leadingEmpty(m.Row(y, box.Min.X, box.Min.X+*left-row), channels)
			}
			if right := &cuts[1+side]; row < *right {
				*right = row + trailingEmpty(m.Row(y, box.Max.X-*right+row, box.Max.X), channels)
			}
		}
	}
	return cuts
}

func emptyRun(p *[16]byte, channels Channels) bool {
	return (binary.LittleEndian.Uint64(p[:])|binary.LittleEndian.Uint64(p[8:]))&(uint64(channels)<<32|uint64(channels)) == 0
}

func leadingEmpty(row []byte, channels Channels) int {
	rest := row
	if vectors {
		rest = row[leadingVectors(row, channels):]
	}
	for len(rest) >= 16 && emptyRun((*[16]byte)(rest), channels) {
		rest = rest[16:]
	}
	for len(rest) >= 4 && Channels(binary.LittleEndian.Uint32(rest))&channels == 0 {
		rest = rest[4:]
	}
	return (len(row) - len(rest)) / 4
}

func trailingEmpty(row []byte, channels Channels) int {
	n := len(row)
	if vectors {
		n -= trailingVectors(row, channels)
	}
	for n >= 16 && emptyRun((*[16]byte)(row[n-16:]), channels) {
		n -= 16
	}
	for n >= 4 && Channels(binary.LittleEndian.Uint32(row[n-4:]))&channels == 0 {
		n -= 4
	}
	return (len(row) - n) / 4
}
