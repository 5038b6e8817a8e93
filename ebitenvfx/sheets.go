package ebitenvfx

import (
	"context"
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/vfxatlas/vfxatlas/loader"
	"github.com/vfxatlas/vfxatlas/pack"
)

// sheetSide bounds the images that pieces are packed on. Ebitengine 2.8 panics at an image too
// large for the device, and cannot be asked for the limit.
const sheetSide = 4096

// A sheet is an image that pieces are packed on. Once freed it has none, since Ebitengine would
// allocate the image again if a waiting batch drew from it.
type sheet struct{ image *ebiten.Image }

func (s *sheet) free() {
	s.image.Deallocate()
	s.image = nil
}

// A piece is a rectangle of texels on its way from a layer to a sheet.
type piece struct {
	source
	layer  *loader.Layer // until it has its pixels
	pixels []byte        // until it is uploaded

	sheet *sheet
	at    image.Point
}

// arrange gives each piece its place, and returns the empty sheets. One draw call reads only
// four images, so it takes few of them to mix clips and atlases freely.
func arrange(pieces []*piece) ([]*sheet, error) {
	sizes := make([]image.Point, len(pieces))
	for i, p := range pieces {
		sizes[i] = p.size
	}
	options := pack.Tight()
	options.Effort, options.Extrude, options.MaxSprites = pack.EffortFast, 0, len(pieces)
	options.MaxWidth, options.MaxHeight, options.PowerOfTwo = sheetSide, sheetSide, true // Ebitengine would round them up
	arranged, err := pack.Arrange(context.Background(), sizes, options)
	if err != nil {
		return nil, err
	}
	sheets := make([]*sheet, len(arranged.Pages))
	for i, size := range arranged.Pages {
		// Ebitengine's own atlas would pad each side by a texel, and so double it.
		sheets[i] = &sheet{ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})}
	}
	for i, place := range arranged.Positions {
		pieces[i].sheet, pieces[i].at = sheets[place.Page], image.Pt(place.X, place.Y)
	}
	return sheets, nil
}

// upload writes each sheet in one call. Ebitengine compares a write with all that wait before it,
// so a call for each piece would take quadratic time.
func upload(pieces []*piece, sheets []*sheet) {
	var pixels []byte
	for _, s := range sheets {
		own := slices.DeleteFunc(slices.Clone(pieces), func(p *piece) bool { return p.sheet != s })
		var used image.Rectangle
		for _, p := range own {
			used = used.Union(image.Rectangle{Max: p.at.Add(p.size)})
		}
		// The last sheet's texels may stay between the pieces, where nothing reads.
		stride := 4 * used.Dx()
		pixels = slices.Grow(pixels[:0], stride*used.Dy())[:stride*used.Dy()]
		for _, p := range own {
			to := p.at.Y*stride + 4*p.at.X
			for row := range slices.Chunk(p.pixels, 4*p.size.X) {
				copy(pixels[to:], row)
				to += stride
			}
			p.pixels = nil
		}
		s.image.SubImage(used).(*ebiten.Image).WritePixels(pixels)
	}
}
