package loader

import (
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
)

// A sheet may have frames with no pixels, but an engine is promised a rectangle
// for every frame. So they all get one clear texel of their page. It has clear
// texels around it, and no filter draws a neighbour in.
const blankWidth, blankHeight = 3, 2

// blankSpot is where a page is cleared for its blank frames.
type blankSpot struct {
	area      image.Rectangle // empty if the page has no blank frame
	addedRows int             // below the image, if its sprites left no room
}

func (b blankSpot) texel() image.Point {
	return image.Pt((b.area.Min.X+b.area.Max.X)/2, b.area.Max.Y-1)
}

// findBlankSpot looks along the bottom of a page, which packers fill last.
// Adding rows is the last resort, since it can take a page past a device's limit.
func findBlankSpot(sprites []*sheet.Sprite, size image.Point) blankSpot {
	if !slices.ContainsFunc(sprites, func(s *sheet.Sprite) bool { return s.Frame.Stored().Empty() }) {
		return blankSpot{}
	}
	bottom := image.Rect(0, max(size.Y-blankHeight, 0), size.X, size.Y)
	var taken []image.Rectangle
	for _, sprite := range sprites {
		if r := sprite.Frame.Stored(); r.Overlaps(bottom) {
			taken = append(taken, r)
		}
	}
	slices.SortFunc(taken, func(a, b image.Rectangle) int { return a.Min.X - b.Min.X })
	left := 0
	for _, r := range taken {
		if r.Min.X < left+blankWidth {
			left = max(left, r.Max.X)
		}
	}
	if left+blankWidth <= size.X {
		return blankSpot{area: image.Rect(left, bottom.Min.Y, left+blankWidth, size.Y)}
	}
	return blankSpot{area: image.Rect(0, size.Y, size.X, size.Y+blankHeight), addedRows: blankHeight}
}

// clearIn returns the pixels of a page of that width with the spot cleared.
func (b blankSpot) clearIn(pixels []byte, width int) []byte {
	pixels = append(pixels, make([]byte, 4*width*b.addedRows)...)
	for y := b.area.Min.Y; y < b.area.Max.Y; y++ {
		clear(pixels[4*(y*width+b.area.Min.X) : 4*(y*width+b.area.Max.X)])
	}
	return pixels
}
