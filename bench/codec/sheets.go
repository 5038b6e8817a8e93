package main

import (
	"image"
	"image/draw"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// sheet is real art, with what other encoders were recorded to reach on it, in dB.
// Both are from bc7enc_rdo b943862: bc7enc at its highest level with linear
// weights, and rgbcx at level 10 with its fast alpha encoder.
type sheet struct {
	file          string
	bc7enc, rgbcx float64
}

var sheets = []sheet{
	{"flipbooks/explosion_6x5.png", 51.15, 40.84},
	{"flipbooks/vortex_6x5.png", 47.3, 37.86},
	{"flipbooks/fire_01_8x8.png", 45.76, 37.02},
	{"flipbooks/fire_02_8x8.png", 48.85, 40.7},
	{"flipbooks/raylib_explosion.png", 46.48, 40.97},
	{"flipbooks/star_explosion_6x5.png", 42.79, 36.61},
	{"simulations/wispy_smoke_8x8.png", 46.08, 43.98},
	{"simulations/flame_16x4.png", 54.64, 46.12},
}

// load returns the sheet cut to whole blocks and premultiplied, and the size of its file.
func (s sheet) load(art benchart.Art) (texel.Image, int) {
	file := must.Get(art.ReadPNG(s.file))
	m := texel.NewImage(file.Image.Rect.Dx()&^3, file.Image.Rect.Dy()&^3)
	draw.Draw((*image.NRGBA)(m.RGBA()), m.RGBA().Rect, file.Image, image.Point{}, draw.Src)
	texel.Premultiply(m.Pix, false)
	return m, len(file.Data)
}
