package ktx2

import (
	"image"
	"slices"
)

// Frame is a rectangle of the page that some clip shows. Blocks cannot be searched
// as pixels can, so the file says where each frame is visible.
type Frame struct {
	Stored          image.Rectangle
	Alpha, Additive image.Rectangle // the parts of Stored that show under each blend
	// The legs of the empty triangles in the corners of each, clockwise from the top left.
	AlphaCorners, AdditiveCorners [4]int
	// WasPremultiplied says that the art needed no multiplying. The blocks would
	// be wrong for a manifest that has since been edited to say otherwise.
	WasPremultiplied bool
}

// frameBytes is three rectangles, their corners and a flag, in 16-bit numbers.
const frameBytes = 2 * (5*4 + 1)

func appendFrames(data []byte, frames []Frame) []byte {
	for _, f := range frames {
		for _, r := range []image.Rectangle{f.Stored, f.Alpha, f.Additive} {
			for _, v := range []int{r.Min.X, r.Min.Y, r.Max.X, r.Max.Y} {
				data = le.AppendUint16(data, uint16(v))
			}
		}
		for _, v := range slices.Concat(f.AlphaCorners[:], f.AdditiveCorners[:]) {
			data = le.AppendUint16(data, uint16(v))
		}
		flag := uint16(0)
		if f.WasPremultiplied {
			flag = 1
		}
		data = le.AppendUint16(data, flag)
	}
	return data
}

func parseFrames(data []byte, page image.Rectangle) (frames []Frame, ok bool) {
	if len(data)%frameBytes != 0 {
		return nil, false
	}
	for row := range slices.Chunk(data, frameBytes) {
		number := func(i int) int { return int(le.Uint16(row[2*i:])) }
		rectangle := func(i int) image.Rectangle { return image.Rect(number(i), number(i+1), number(i+2), number(i+3)) }
		corners := func(i int) [4]int { return [4]int{number(i), number(i + 1), number(i + 2), number(i + 3)} }
		f := Frame{rectangle(0), rectangle(4), rectangle(8), corners(12), corners(16), number(20) != 0}
		if !f.Stored.In(page) || !f.Alpha.In(f.Stored) || !f.Additive.In(f.Stored) {
			return nil, false
		}
		frames = append(frames, f)
	}
	return frames, true
}
