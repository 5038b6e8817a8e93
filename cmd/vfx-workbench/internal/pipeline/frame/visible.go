package frame

import (
	"encoding/binary"
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Visible returns the part of r that changes the screen when m is drawn that way.
func Visible(m texel.Image, r image.Rectangle, alpha atlasformat.Alpha, blend atlasformat.Blend) image.Rectangle {
	switch additive := blend == atlasformat.BlendAdditive; {
	case alpha == atlasformat.Premultiplied && additive:
		return texel.Bounds(m, r, texel.Color)
	case alpha == atlasformat.Premultiplied:
		return texel.Bounds(m, r, texel.Any)
	case !additive:
		return texel.Bounds(m, r, texel.Alpha)
	}
	var lit image.Rectangle
	r = texel.Bounds(m, r, texel.Alpha)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row := m.Row(y, r.Min.X, r.Max.X)
		dark := func(x int) bool {
			v := texel.Channels(binary.LittleEndian.Uint32(row[4*x:]))
			return v&texel.Alpha == 0 || v&texel.Color == 0
		}
		first, end := 0, r.Dx()
		for first < end && dark(first) {
			first++
		}
		for first < end && dark(end-1) {
			end--
		}
		lit = lit.Union(image.Rect(r.Min.X+first, y, r.Min.X+end, y+1))
	}
	if lit.Empty() {
		return image.Rectangle{}
	}
	return lit
}

// Backdrop gathers whether frames are opaque art on black, which is meant to be added.
type Backdrop struct {
	Translucent bool
	rim, black  int
}

// NearBlack allows for the noise of lossy formats.
const NearBlack = 12

// Add takes the frame at r in m into account.
func (b *Backdrop) Add(m texel.Image, r image.Rectangle) {
	for y := r.Min.Y; y < r.Max.Y && !b.Translucent; y++ {
		row, edge := m.Row(y, r.Min.X, r.Max.X), y == r.Min.Y || y == r.Max.Y-1
		for i := 0; i < len(row); i += 4 {
			b.Translucent = b.Translucent || row[i+3] != 255
			if edge || i == 0 || i == len(row)-4 {
				b.rim++
				if max(row[i], row[i+1], row[i+2]) <= NearBlack {
					b.black++
				}
			}
		}
	}
}

// Blend is additive if every pixel was opaque, and the frames' rims mostly black.
func (b *Backdrop) Blend() atlasformat.Blend {
	if !b.Translucent && 3*b.black > 2*b.rim {
		return atlasformat.BlendAdditive
	}
	return atlasformat.BlendAlpha
}
