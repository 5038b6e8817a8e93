package imagefile

import (
	"image"
	"image/draw"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// samples is a picture as its file holds it: RGBA in tight rows, of one byte each or of two, high byte first.
type samples struct {
	pix   []byte
	width int
	deep  bool
}

// samplesOf neither multiplies nor divides by alpha, whichever m's type says that it holds.
func samplesOf(m image.Image) samples {
	width := m.Bounds().Dx()
	switch m := m.(type) {
	case *image.NRGBA:
		return samples{m.Pix, width, false}
	case *image.RGBA:
		return samples{m.Pix, width, false}
	case *image.NRGBA64:
		return samples{m.Pix, width, true}
	case *image.RGBA64:
		return samples{m.Pix, width, true}
	}
	opaque := image.NewRGBA64(m.Bounds()) // grey, or a palette
	draw.Draw(opaque, opaque.Rect, m, image.Point{}, draw.Src)
	return samples{opaque.Pix, width, true}
}

// into fills dst, which has the same size and may be the same pixels. Under plain light a deep
// sample keeps its high byte, as in the loader.
func (s samples) into(dst texel.Image, light Light) {
	switch {
	case !light.plain():
		light.develop(dst, s.row)
	case s.deep:
		for i := range dst.Pix {
			dst.Pix[i] = s.pix[2*i]
		}
	default:
		copy(dst.Pix, s.pix)
	}
}

func (s samples) row(dst [][4]float32, y int) {
	for x := range dst {
		for c := range 4 {
			if at := 4*(y*s.width+x) + c; s.deep {
				dst[x][c] = float32(int(s.pix[2*at])<<8|int(s.pix[2*at+1])) / 0xffff
			} else {
				dst[x][c] = float32(s.pix[at]) / 0xff
			}
		}
	}
}

// Convert fills dst from RGBA in tight rows, whose samples are one byte each or, if deep, two.
func (l Light) Convert(dst texel.Image, pix []byte, deep bool) {
	samples{pix, dst.Width, deep}.into(dst, l)
}
