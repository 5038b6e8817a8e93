package packing

import (
	"image"
	"image/color"
	"testing"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestAnImageLargerThanAPageIsPackedIfTrimmingMakesItFit(t *testing.T) {
	req := tiles(t, 0)
	put(t, "art/a.png", fixture.PNG(fixture.Box(64, 64, image.Rect(30, 30, 38, 38), color.NRGBA{A: 255})))
	req.Options.MaxWidth, req.Options.MaxHeight = 8, 8
	mustPack(t, req)
	req.Options.Trim = false
	refused(t, req, `sprite "a": 64x64`)
}
