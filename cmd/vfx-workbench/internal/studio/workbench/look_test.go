package workbench

import (
	"image"
	"image/color"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestZoomKeepsThePointUnderThePointer(t *testing.T) {
	var c Camera
	c.Frame(image.Pt(100, 100), image.Pt(800, 600))
	under := func() float64 { return c.Center.X + 120/c.Zoom }
	before := under()
	c.ZoomTo(16, 120, -40)
	c.Frame(image.Pt(100, 100), image.Pt(800, 600))
	assert.Equal(t, 16.0, c.Zoom)
	assert.InDelta(t, before, under(), 1e-9)
}

func TestPixelAtGivesTheFilesOwnValue(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.Scrub(2)
		got, ok := b.Selected().PixelAt(b.Frame(), atlasformat.Point{X: 3.9, Y: 5.1})
		assert.True(t, ok)
		assert.Equal(t, effects()[0].Picture().At(2*8+3, 5), got)
		_, ok = b.Selected().PixelAt(b.Frame(), atlasformat.Point{X: -0.1, Y: 5})
		assert.False(t, ok)
	})
}

func TestPixelAtFindsATrimmedAndTurnedFrame(t *testing.T) {
	simulate(t, func(t *testing.T) {
		page := fixture.Noise(2, 3, 1)
		b := &bench{t: t, dir: t.TempDir()}
		b.put("page.png", string(fixture.PNG(page)))
		b.put("p.manifest.json", `{"category": "p", "format": "png-packed", "pages": [{"file": "page.png", "width": 2, "height": 3}],
		"layers": [{"componentId": "c", "loopMode": "loop", "width": 8, "height": 8,
		"frames": [{"page": 0, "x": 0, "y": 0, "w": 3, "h": 2, "offsetX": 4, "offsetY": 1, "rotated": true}]}]}`)
		b = openAt(t, b.dir)
		corner, _ := b.Selected().PixelAt(b.Frame(), atlasformat.Point{X: 4, Y: 1})
		assert.Equal(t, page.At(1, 0), corner)
		outside, ok := b.Selected().PixelAt(b.Frame(), atlasformat.Point{X: 0, Y: 0})
		assert.True(t, ok)
		assert.Equal(t, color.NRGBA{}, outside)
	})
}

func TestPictureBackground(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.SetBackground(Picture)
		assert.Equal(t, AskPicture, b.Dialog.Kind)
		b.Drop([]string{filepath.Join(b.dir, "fx.manifest.json")})
		b.await("the refusal", func() bool { return b.Notice.Bad })
		assert.Contains(t, b.Notice.Text, "give a PNG")

		b.LoadPicture(filepath.Join(b.dir, "fx", "boom.png"))
		b.await("the picture", func() bool { return b.Look.Background == Picture })
		assert.Equal(t, image.Pt(32, 8), b.Look.Picture.Rect.Size())
	})
}
