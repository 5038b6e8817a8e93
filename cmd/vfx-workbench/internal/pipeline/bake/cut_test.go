package bake

import (
	"fmt"
	"image"
	"image/draw"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// sheetOf saves frames at the places that at gives, and returns a request to bake that sheet.
func sheetOf(t *testing.T, width, height int, frames []image.Image, at func(i int) image.Point) Request {
	m := image.NewNRGBA(image.Rect(0, 0, width, height))
	for i, frame := range frames {
		from := pixels(frame)
		texel.Image{Pix: m.Pix, Width: width, Height: height}.Copy(frame.Bounds().Add(at(i)), from, image.Point{})
	}
	save(t, "s.png", fixture.PNG(m))
	return Request{Sources: []string{"s.png"}, Root: "vfx", Category: "fx", ID: "boom"}
}

func allPixels(frames []image.Image) (all []texel.Image) {
	for _, m := range frames {
		all = append(all, pixels(m))
	}
	return all
}

// stillDiscs returns n hard-edged discs on 16 px cells.
func stillDiscs(n int, radius float64) (frames []image.Image) {
	m := image.NewNRGBA(image.Rect(0, 0, 16, 16))
	for i := range 16 * 16 {
		if math.Hypot(float64(i%16)-7.5, float64(i/16)-7.5) < radius {
			draw.Draw(m, image.Rect(i%16, i/16, i%16+1, i/16+1), image.NewUniform(orange), image.Point{}, draw.Src)
		}
	}
	for range n {
		frames = append(frames, m)
	}
	return frames
}

func TestSpacingIsFoundSoTheArtStandsStill(t *testing.T) {
	for name, edits := range map[string]setting.Edits{"found": nil, "counted": {"grid": "8x1"}} {
		t.Run(name, func(t *testing.T) {
			studio(t)
			frames := stillDiscs(8, 5)
			req := sheetOf(t, 156, 16, frames, func(i int) image.Point { return image.Pt(20*i, 0) })
			req.Edits = edits
			assert.Contains(t, said(bake(t, req)), "found an 8x1 grid with --spacing 4")
			assert.Equal(t, allPixels(frames), tiles(t, req))
			assert.False(t, bake(t, req).Changed)

			sheetOf(t, 142, 16, frames, func(i int) image.Point { return image.Pt(18*i, 0) })
			bake(t, req)
			assert.Equal(t, allPixels(frames), tiles(t, req), "what was found is found again")

			even := req
			even.set("spacing", "0,0")
			assert.Equal(t, 18, bake(t, even).Layer.TileSize)
			assert.False(t, bake(t, req).Changed, "and that is kept")
		})
	}
}

func TestCutOptionsAreRecordedKeptAndTurnedOff(t *testing.T) {
	studio(t)
	frames := noise(6, 8, 8)
	at := func(i int) image.Point { return image.Pt(1+i/2*10, 3+i%2*9) }
	plain := sheetOf(t, 64, 32, frames, at)
	req := plain
	req.Edits = setting.Edits{"cell": "8x8", "spacing": "2,1", "margin": "1,3", "order": "columns"}
	bake(t, req)
	assert.Equal(t, allPixels(frames), tiles(t, req))
	assert.Contains(t, snapshot(t)[manifest], `"cell":"8x8","spacing":"2,1","margin":"1,3","order":"columns"`)
	assert.False(t, bake(t, plain).Changed)

	frames = noise(8, 8, 8)
	sheetOf(t, 64, 32, frames, at)
	bake(t, plain)
	assert.Equal(t, allPixels(frames), tiles(t, req), "the cells are counted again")

	save(t, manifest, []byte(strings.Replace(snapshot(t)[manifest], `"columns"`, `"rows"`, 1)))
	survey, err := Plan(t.Context(), "vfx")
	require.NoError(t, err)
	require.Len(t, survey.Due, 1)
	bake(t, survey.Due[0])
	assert.Equal(t, pixels(frames[2]), tiles(t, req)[1])

	req.Edits = setting.Edits{"grid": "2x1", "cell": "auto", "spacing": "0", "margin": "0", "order": "rows"}
	assert.Equal(t, 32, bake(t, req).Layer.TileSize)
	assert.NotRegexp(t, `"(cell|spacing|margin|order)"`, snapshot(t)[manifest])
}

func TestCutThatCannotBeMadeIsRefused(t *testing.T) {
	req := studio(t, noise(2, 8, 8)...)
	req.set("spacing", "4,4")
	refused(t, req, "the art is separate frames")
	req.Sources = []string{"art/f8.png"}
	req.set("grid", "3x1")
	refused(t, req, "f8.png is 8x8 px, too small for a 3x1 grid with spacing 4")
	req.Edits = setting.Edits{"cell": "9x8"}
	refused(t, req, "too small")
}

func TestQuestionOffersTheBestGuess(t *testing.T) {
	studio(t)
	req := sheetOf(t, 88, 52, stillDiscs(12, 5), func(i int) image.Point { return image.Pt(i%4*24, i/4*18) })
	_, err := Bake(t.Context(), req)
	require.Error(t, err)
	assert.Contains(t, flags.Error(err), "the best guess is --grid 4x3 --spacing 8,2;")
}

func TestNewLayerKeepsWithin2048PixelsWhereItCan(t *testing.T) {
	corpus.Long(t)
	studio(t)
	for tile, want := range map[int]grid.Grid{128: {Cols: 16, Rows: 4}, 256: {Cols: 8, Rows: 8}} {
		req := sheetOf(t, 16, 8, noise(1, 16, 8), func(int) image.Point { return image.Point{} })
		req.Root, req.Edits = t.TempDir(), setting.Edits{"grid": "16x4", "frames": "64", "tile": fmt.Sprint(tile)}
		assert.Equal(t, want, gridOf(&bake(t, req).Layer))
	}
}

func TestNearestIsSuggestedForPixelArt(t *testing.T) {
	req := studio(t, stillDiscs(2, 6)...)
	r := bake(t, req)
	assert.Contains(t, said(r), "--filter nearest")
	assert.Equal(t, atlasformat.FilterLinear, r.Layer.Filter)
	assert.Empty(t, said(bake(t, req)), "once is enough")
	req.ID = "chosen"
	req.set("filter", atlasformat.FilterLinear)
	assert.Empty(t, said(bake(t, req)))
}

func TestOrderThatThePixelsLeaveOpenGetsANotice(t *testing.T) {
	t.Chdir(t.TempDir())
	frames := stillDiscs(6, 5)
	frames[1] = stillDiscs(1, 6)[0]
	req := sheetOf(t, 48, 32, frames, func(i int) image.Point { return image.Pt(i%3*16, i/3*16) })
	assert.Contains(t, said(bake(t, req)), "if they run down, give --order columns")
}
