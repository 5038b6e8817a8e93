package bake

import (
	"bytes"
	"encoding/json"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func TestFramesAreCentredAndPaddedToSquare(t *testing.T) {
	wide, small := fixture.Noise(9, 4, 1), fixture.Noise(3, 2, 2)
	req := studio(t, wide, small)
	require.NoError(t, os.Rename("art/f9.png", "art/f11.png"))
	r := bake(t, req)
	assert.Regexp(t, `(?s)9 to 10 are missing.*centred in 9x4`, said(r))
	assert.Equal(t, []texel.Image{padded(pixels(wide), 9, 0, 2), padded(pixels(small), 9, 3, 3)}, tiles(t, req))
	assert.Equal(t, atlasformat.Point{X: 4.5, Y: 4}, r.Layer.Pivot)
}

// boxes saves a sheet of 32 px cells, with a box in the first few.
func boxes(t *testing.T, cols, rows, used int, background color.Color) {
	m := image.NewNRGBA(image.Rect(0, 0, 32*cols, 32*rows))
	draw.Draw(m, m.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	for i := range used {
		draw.Draw(m, image.Rect(6, 6, 26, 26).Add(image.Pt(i%cols*32, i/cols*32)), image.NewUniform(orange), image.Point{}, draw.Src)
	}
	save(t, "sheet_9x9.png", fixture.PNG(m))
}

func TestSheetsGridIsFoundOrRemembered(t *testing.T) {
	req := studio(t)
	req.Sources = []string{"sheet_9x9.png"}
	boxes(t, 4, 3, 10, color.Transparent)
	r := bake(t, req)
	assert.Regexp(t, `(?s)found a 4x3 grid.*dropped 2 empty cells`, said(r))
	assert.Len(t, tiles(t, req), 10)

	boxes(t, 3, 2, 6, color.Transparent)
	assert.Equal(t, 6, bake(t, req).Layer.FrameCount, "a grid that was found is found again")

	given := req
	given.Edits = setting.Edits{"grid": "1x2", "frames": "1"}
	bake(t, given)
	boxes(t, 3, 2, 5, color.Transparent)
	l := bake(t, req).Layer
	assert.Equal(t, []int{96, 1}, []int{l.TileSize, l.FrameCount}, "one that was given is kept")
	req.set("frames", "all")
	assert.Equal(t, 2, bake(t, req).Layer.FrameCount)
}

func TestOpaqueArtOnBlackBecomesAdditive(t *testing.T) {
	req := studio(t)
	req.Sources = []string{"sheet_9x9.png"}
	boxes(t, 2, 2, 3, color.Black)
	r := bake(t, req)
	assert.Contains(t, said(r), "so the layer is additive")
	assert.Equal(t, []any{atlasformat.BlendAdditive, 3}, []any{r.Layer.Blend, r.Layer.FrameCount})

	tweak(t, func(l *atlasformat.Layer) { l.Blend = atlasformat.BlendAlpha })
	assert.Equal(t, atlasformat.BlendAlpha, bake(t, req).Layer.Blend, "the artist's choice stands")

	boxes(t, 2, 2, 3, color.White)
	req.ID = "white"
	assert.Equal(t, atlasformat.BlendAlpha, bake(t, req).Layer.Blend)
}

func TestFractionalCellsLoseNoPixel(t *testing.T) {
	req, sheet := studio(t), fixture.Noise(14, 5, 1)
	save(t, "sheet.png", fixture.PNG(sheet))
	req.Sources = []string{"sheet.png"}
	req.set("grid", "3x1")
	assert.Contains(t, said(bake(t, req)), "cells are 4.6667x5 px")
	cell := func(from, to int) texel.Image {
		return padded(part(pixels(sheet), image.Rect(from, 0, to, 5)), 5, 0, 0)
	}
	assert.Equal(t, []texel.Image{cell(0, 5), cell(5, 9), cell(9, 14)}, tiles(t, req))
}

func TestCropKeepsThePivotOnTheArt(t *testing.T) {
	first, second := fixture.Box(40, 40, image.Rect(10, 20, 14, 22), orange), fixture.Box(40, 40, image.Rect(16, 21, 18, 24), orange)
	req := studio(t, first, second)
	req.set("crop", true)
	req.set("pivot", "11,21")
	assert.Equal(t, atlasformat.Point{X: 1, Y: 3}, bake(t, req).Layer.Pivot)
	square := image.Rect(10, 18, 18, 26)
	assert.Equal(t, []texel.Image{part(pixels(first), square), part(pixels(second), square)}, tiles(t, req))

	req.unset("crop")
	req.unset("pivot")
	assert.False(t, bake(t, req).Changed)
	req.set("crop", false)
	assert.Equal(t, atlasformat.Point{X: 11, Y: 21}, bake(t, req).Layer.Pivot)
}

func decodePNG(t *testing.T, file string) texel.Image {
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	m, err := png.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	return pixels(m)
}

// requireCentred bakes a source, and looks for each of want in the middle of its tile.
func requireCentred(t *testing.T, source string, want []texel.Image) {
	req := Request{Sources: []string{source}, Root: t.TempDir(), Category: "fx", ID: "real"}
	bake(t, req)
	got := tiles(t, req)
	require.Len(t, got, len(want), source)
	var canvas image.Point
	for _, m := range want {
		canvas = image.Pt(max(canvas.X, m.Width), max(canvas.Y, m.Height))
	}
	tile := max(canvas.X, canvas.Y)
	for i, m := range want {
		x, y := (tile-canvas.X)/2+(canvas.X-m.Width)/2, (tile-canvas.Y)/2+(canvas.Y-m.Height)/2
		require.True(t, bytes.Equal(padded(m, tile, x, y).Pix, got[i].Pix), "%s, frame %d", source, i)
	}
}

func TestRealSequencesKeepTheirPixels(t *testing.T) {
	dirs, _ := filepath.Glob(filepath.Join(corpus.Path(t, "sequences"), "*"))
	require.NotEmpty(t, dirs)
	for _, dir := range dirs {
		files, _ := filepath.Glob(filepath.Join(dir, "*.png"))
		slices.SortStableFunc(files, func(a, b string) int { return len(a) - len(b) })
		var want []texel.Image
		for _, file := range files {
			want = append(want, decodePNG(t, file))
		}
		requireCentred(t, dir, want)
	}
}

func TestRealSheetsKeepTheirPixels(t *testing.T) {
	data, err := os.ReadFile(corpus.Path(t, "flipbooks", "grids.json"))
	require.NoError(t, err)
	var labels struct {
		Sheets []struct {
			File                  string
			Cols, UsedFrames      int
			TileWidth, TileHeight float64
		}
	}
	require.NoError(t, json.Unmarshal(data, &labels))
	require.NotEmpty(t, labels.Sheets)
	edge := func(i int, size float64) int { return int(math.Round(float64(i) * size)) }
	for _, s := range labels.Sheets {
		file := corpus.Path(t, "flipbooks", s.File)
		sheet, want := decodePNG(t, file), make([]texel.Image, s.UsedFrames)
		for i := range want {
			col, row := i%s.Cols, i/s.Cols
			want[i] = part(sheet, image.Rect(edge(col, s.TileWidth), edge(row, s.TileHeight), edge(col+1, s.TileWidth), edge(row+1, s.TileHeight)))
		}
		requireCentred(t, file, want)
	}
}

func TestSheetOfTheSameSizeKeepsAGridThatNoLongerShows(t *testing.T) {
	req := studio(t)
	req.Sources = []string{"sheet_9x9.png"}
	boxes(t, 4, 3, 12, color.Transparent)
	bake(t, req)
	save(t, "sheet_9x9.png", fixture.PNG(fixture.Noise(128, 96, 1)))
	assert.Contains(t, said(bake(t, req)), "so it keeps 4x3")
	assert.Len(t, tiles(t, req), 12)
	save(t, "sheet_9x9.png", fixture.PNG(fixture.Noise(128, 128, 1)))
	refused(t, req, "no grid for certain")
}
