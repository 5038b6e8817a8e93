package main

import (
	"context"
	"fmt"
	"image"
	"os"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/internal/pngdec"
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
func (s sheet) load(corpus string) (texel.Image, int, error) {
	file, err := os.ReadFile(filepath.Join(corpus, s.file))
	if err != nil {
		return texel.Image{}, 0, err
	}
	h, err := pngdec.ReadHeader(file)
	whole := texel.NewImage(h.Width, h.Height)
	if err == nil {
		err = pngdec.Decode(context.Background(), whole.Pix, file)
	}
	if err != nil {
		return texel.Image{}, 0, fmt.Errorf("%s: %w", s.file, err)
	}
	m := texel.NewImage(h.Width&^3, h.Height&^3)
	m.Copy(m.RGBA().Rect, whole, image.Point{})
	texel.Premultiply(m.Pix, false)
	return m, len(file), nil
}
