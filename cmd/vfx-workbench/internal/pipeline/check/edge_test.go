package check

import (
	"image"
	"image/color"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/image/draw"

	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestCutOffNamesSidesAndFrames(t *testing.T) {
	for side, cut := range map[string]drawing{
		"left": disc(3, 14, 9, 2), "top": disc(14, 3, 9, 2), "right": disc(29, 14, 9, 2), "bottom": disc(14, 29, 9, 2),
		"left, top, right, bottom": ball(21),
	} {
		got := only(t, inEveryFormat(t, effect(nil, ball(6), cut, ball(9))), "cut-off", "("+side+") in frame 1;")
		assert.Equal(t, Finding{"cut-off", Warning, "cat/fx.png", "fx", new(1), got.Message, setting.Edits{"fade-edges": "4"}}, got)
	}
	light := effect(fields{"blend": "additive"}, ball(6).with(onBlack), disc(3, 14, 9, 2).with(onBlack))
	only(t, inEveryFormat(t, light), "cut-off", "(left)")
}

func TestCutOffPassesArtThatEndsInTime(t *testing.T) {
	faint := ball(40).with(func(c color.NRGBA) color.NRGBA { c.A = 6; return c })
	figure := func(x, y float64) color.NRGBA {
		if y > 20 && x > 12 && x < 20 {
			return color.NRGBA{R: 200, A: 255}
		}
		return disc(16, 13, 10, 0.01)(x, y)
	}
	for name, layer := range map[string]fixture.Layer{
		"on its feet":     effect(nil, ball(6), figure),
		"touching":        effect(nil, ball(6), disc(16, 16, 16, 0.01)),
		"fading":          effect(nil, ball(6), ball(17)),
		"a faint haze":    effect(nil, ball(6), faint),
		"standing":        effect(fields{"pivot": fields{"x": 16, "y": 32}}, ball(6), disc(16, 30, 9, 2)),
		"a still":         effect(nil, ball(19)),
		"black, additive": effect(fields{"blend": "additive"}, ball(6).with(onBlack), ball(9).with(onBlack)),
	} {
		assert.Empty(t, inEveryFormat(t, layer), name)
	}
}

func TestCutOffPassesSpritesThatAreCroppedToTheirArt(t *testing.T) {
	buttons := effect(nil, ball(19), ball(21))
	only(t, inGrid(t, buttons), "cut-off")
	got, _ := onSheet(t, buttons, sheet.Starling, false)
	assert.Empty(t, got)
	got, _ = onSheet(t, effect(nil, ball(6), ball(21)), sheet.Starling, false)
	only(t, got, "cut-off", "in frame 1;")
}

func TestCutOffPassesCroppedPixelArt(t *testing.T) {
	const zoom = 4
	ring := func(x, y float64) color.NRGBA {
		if disc(16, 16, 14, 0.01)(x, y).A > 0 {
			return color.NRGBA{}
		}
		return disc(16, 16, 16, 0.01)(x, y)
	}
	layer := effect(nil, ball(6), ring)
	assert.Empty(t, inGrid(t, layer))

	large := image.NewNRGBA(image.Rect(0, 0, 2*tile*zoom, tile*zoom))
	draw.NearestNeighbor.Scale(large, large.Rect, layer.Image, layer.Image.Bounds(), draw.Src, nil)
	layer.Tile, layer.Image = tile*zoom, large
	assert.Empty(t, inGrid(t, layer))
}

func TestCutOffAfterACropGoesByTheSourcesEdge(t *testing.T) {
	cropped := func(left float64, size string) []Finding {
		bar := func(x, y float64) color.NRGBA {
			if x > left && x < 30 && y > 10 && y < 28 {
				return color.NRGBA{R: 200, A: 255}
			}
			return color.NRGBA{}
		}
		dir := fixture.Write(t, t.TempDir(), fstest.MapFS{
			"art/1.png": {Data: fixture.PNG(effect(nil, ball(6)).Image)}, "art/2.png": {Data: fixture.PNG(effect(nil, bar).Image)},
		})
		_, err := bake.Bake(t.Context(), bake.Request{Sources: []string{filepath.Join(dir, "art")}, Root: dir, Category: "cat", ID: "fx", Edits: setting.Edits{"crop": "true", "tile": size}})
		require.NoError(t, err)
		return runOn(t, dir, Options{})
	}
	for _, size := range []string{"source", "128"} {
		assert.Empty(t, cropped(2, size))
		only(t, cropped(0, size), "cut-off", "(left)")
	}
}

func TestCutOffShowsThroughThePaddingToASquare(t *testing.T) {
	for sides, size := range map[string]image.Point{"(left, right)": {13, 32}, "(top, bottom)": {32, 13}} {
		files := fstest.MapFS{}
		for name, radius := range map[string]float64{"art/1.png": 12, "art/2.png": 14} {
			whole := effect(nil, ball(radius)).Image.(*image.NRGBA)
			files[name] = &fstest.MapFile{Data: fixture.PNG(whole.SubImage(image.Rectangle{Max: size}.Add(image.Pt(tile, tile).Sub(size).Div(2))))}
		}
		dir := fixture.Write(t, t.TempDir(), files)
		want := only(t, runOn(t, filepath.Join(dir, "art"), Options{}), "cut-off", sides).Message
		for _, req := range []bake.Request{{}, {Edits: setting.Edits{"tile": "20"}}, {Edits: setting.Edits{"tile": "150"}}, {Edits: setting.Edits{"tile": "source", "crop": "true"}}} {
			req.Sources, req.Root, req.Category, req.ID = []string{filepath.Join(dir, "art")}, filepath.Join(dir, "vfx"), "cat", "fx"
			_, err := bake.Bake(t.Context(), req)
			require.NoError(t, err)
			assert.Equal(t, want, only(t, runOn(t, req.Root, Options{}), "cut-off").Message)
		}
	}
}

func TestPixelArtMayRunToTheEdgeAndHoldAFrame(t *testing.T) {
	frames := []drawing{ball(6), ball(6), disc(2, 16, 10, 1)}
	assert.ElementsMatch(t, []string{"cut-off", "repeated-frame"}, ruleNames(inGrid(t, effect(nil, frames...))))
	assert.Empty(t, inGrid(t, effect(fields{"filter": "nearest"}, frames...)))
}
