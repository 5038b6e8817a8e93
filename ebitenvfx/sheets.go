package ebitenvfx

import (
	"context"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/vfxatlas/vfxatlas/loader"
	"github.com/vfxatlas/vfxatlas/pack"
)

// sheetSide bounds the images that pieces are packed on. Ebitengine 2.8 panics at an image too
// large for the device, and cannot be asked for the limit.
const sheetSide = 4096

// A piece is a rectangle of texels on its way from a layer to a sheet.
type piece struct {
	source
	layer  *loader.Layer // until it has its pixels
	pixels []byte        // until it is uploaded

	sheet *ebiten.Image
	at    image.Point
}

// arrange gives each piece its place, and returns the empty sheets. One draw call reads only
// four images, so it takes few of them to mix clips and atlases freely.
func arrange(pieces []*piece) ([]*ebiten.Image, error) {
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
	sheets := make([]*ebiten.Image, len(arranged.Pages))
	for i, size := range arranged.Pages {
		// Ebitengine's own atlas would pad each side by a texel, and so double it.
		sheets[i] = ebiten.NewImageWithOptions(image.Rectangle{Max: size}, &ebiten.NewImageOptions{Unmanaged: true})
	}
	for i, place := range arranged.Positions {
		pieces[i].sheet, pieces[i].at = sheets[place.Page], image.Pt(place.X, place.Y)
	}
	return sheets, nil
}

func (p *piece) upload() {
	p.sheet.SubImage(image.Rectangle{Max: p.size}.Add(p.at)).(*ebiten.Image).WritePixels(p.pixels)
	p.pixels = nil
}
