package main

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/host"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

func needHeadlessGL(t *testing.T) {
	t.Helper()
	release, err := host.Headless()
	if err != nil {
		corpus.Skip(t, err)
	}
	release()
}

// renderFile runs render and returns what it wrote to a file of that name.
func renderFile(t *testing.T, path, flags, name string) string {
	t.Helper()
	needHeadlessGL(t)
	out := filepath.Join(t.TempDir(), "new folder", name)
	assert.Empty(t, succeed(t, append([]string{"render", path, "-o", out}, strings.Fields(flags)...)...))
	return out
}

func renderPNG(t *testing.T, path, flags string) *image.RGBA {
	t.Helper()
	return readPicture(t, renderFile(t, path, flags, "out.png"))
}

func readPicture(t *testing.T, file string) *image.RGBA {
	t.Helper()
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	picture, _, err := image.Decode(bytes.NewReader(data))
	require.NoError(t, err)
	return cutOver(picture, picture.Bounds(), color.Transparent)
}

// cutOver returns a part of m over a background, premultiplied.
func cutOver(m image.Image, part image.Rectangle, background color.Color) *image.RGBA {
	out := image.NewRGBA(part.Sub(part.Min))
	draw.Draw(out, out.Rect, image.NewUniform(background), image.Point{}, draw.Src)
	draw.Draw(out, out.Rect, m, part.Min, draw.Over)
	return out
}

func gridCell(tile, cols, i int) image.Rectangle {
	return image.Rect(0, 0, tile, tile).Add(image.Pt(i%cols, i/cols).Mul(tile))
}

func assertSamePicture(t *testing.T, want, got *image.RGBA, what string) {
	t.Helper()
	most, at := gltest.Difference(t, want, got)
	assert.LessOrEqual(t, most, 2, "%s: at %v", what, at) // each side rounds twice
}

// swatches is a layer whose frames are each of one colour.
func swatches(id string, fields map[string]any, colors ...color.NRGBA) fixture.Layer {
	sheet := image.NewNRGBA(image.Rect(0, 0, 4*len(colors), 4))
	for i := range sheet.Rect.Dx() * 4 {
		sheet.SetNRGBA(i/4, i%4, colors[i/16])
	}
	return fixture.Layer{ID: id, Cols: len(colors), Image: sheet, Fields: fields}
}

func writeLayers(t *testing.T, layers ...fixture.Layer) string {
	return fixture.Write(t, t.TempDir(), fixture.Atlas("fx", layers...))
}

var pureRed, pureGreen, pureBlue = color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}, color.NRGBA{0, 0, 255, 255}

func TestRenderPicksTheFrame(t *testing.T) {
	layers := []fixture.Layer{
		{ID: "once", Tile: 7, Cols: 3, Rows: 2, Fields: map[string]any{"loopMode": "oneshot", "frameCount": 5, "pivot": map[string]any{"x": 1.3, "y": 9}}},
		{ID: "loop", Tile: 9, Cols: 2, Rows: 3, Fields: map[string]any{"layerIndex": 7}},
		{ID: "level", Tile: 5, Cols: 4, Rows: 1, Fields: map[string]any{"loopMode": "parameterized", "fps": 0}},
		{ID: "timed", Tile: 6, Cols: 3, Rows: 1, Fields: map[string]any{"durations": []int{10, 500, 20}}},
		{ID: "swing", Tile: 6, Cols: 3, Rows: 1, Fields: map[string]any{"direction": "pingpong"}},
	}
	dir := writeLayers(t, layers...)
	paths := []string{dir, filepath.Join(dir, "fx.manifest.json"), serveFolder(t, dir) + "/fx.manifest.json"}
	for i, cells := range []map[string]int{
		{"": 0, "--time 299ms": 2, "--time 300ms": 3, "--time 1h": 4, "--time -1s": 0},
		{"--time 550ms": 5, "--time 750ms": 1, "--time -50ms": 5, "--frame 4": 4},
		{"--param 0.5": 2, "--param 1": 3, "--param -2": 0, "--frame 1": 1},
		{"--time 509ms": 1, "--frame 2": 2},
		{"--time 300ms": 1},
	} {
		l := layers[i]
		for flags, cell := range cells {
			for _, path := range paths {
				want := cutOver(l.Picture(), gridCell(l.Tile, l.Cols, cell), color.Transparent)
				assertSamePicture(t, want, renderPNG(t, path, "--clip "+l.ID+" "+flags), path+" "+l.ID+" "+flags)
			}
		}
	}
}

func TestRenderRealAtlases(t *testing.T) {
	dir := corpus.Path(t, "atlases")
	address := serveFolder(t, dir)
	for _, c := range []struct {
		category, id, flags string
		tile, cell          int
		background          color.Color
	}{
		{"impact", "explosion", "--time 500ms", 355, 15, color.Transparent},
		{"body", "ring", "--time 1250ms", 265, 7, color.Transparent},
		{"persistent", "ember", "--param 0.3", 128, 19, color.Black},
	} {
		sheet := readPicture(t, filepath.Join(dir, c.category, c.id+".png"))
		want := cutOver(sheet, gridCell(c.tile, sheet.Rect.Dx()/c.tile, c.cell), c.background)
		for _, path := range []string{dir, address + "/" + c.category + ".manifest.json"} {
			assertSamePicture(t, want, renderPNG(t, path, "--clip "+c.id+" "+c.flags), path+" "+c.id)
		}
	}
}

func TestRenderBlends(t *testing.T) {
	half := color.NRGBA{200, 100, 0, 128}
	dir := writeLayers(t, swatches("cover", nil, half), swatches("glow", map[string]any{"blend": "additive"}, half), swatches("fade", nil, pureRed, pureBlue))
	for flags, want := range map[string][]byte{
		"--clip cover":                         {100, 50, 0, 128},
		"--clip cover --background #0000ff":    {100, 50, 127, 255},
		"--clip glow":                          {100, 50, 0, 255},
		"--clip glow --background #1020FF":     {116, 82, 255, 255},
		"--clip fade --time 25ms":              {255, 0, 0, 255},
		"--clip fade --time 25ms --crossfade":  {191, 0, 64, 255},
		"--clip fade --time 150ms --crossfade": {128, 0, 128, 255},
	} {
		assert.InDeltaSlice(t, want, renderPNG(t, dir, flags).Pix[:4], 1, flags)
	}
}

func TestRenderScales(t *testing.T) {
	layer := fixture.Layer{ID: "art", Fields: map[string]any{"filter": "nearest"}}
	dir, want := writeLayers(t, layer), image.NewRGBA(image.Rect(0, 0, 12, 12))
	for i := range 144 {
		want.Set(i%12, i/12, layer.Picture().At(i%12/3, i/12/3))
	}
	assertSamePicture(t, want, renderPNG(t, dir, "--scale 3"), "scale 3")
	assert.Equal(t, image.Pt(6, 6), renderPNG(t, dir, "--scale 1.4").Rect.Max)
	assert.Equal(t, image.Pt(1, 1), renderPNG(t, dir, "--scale 1e-9").Rect.Max)
	for _, flags := range []string{"--scale 1e300", "--all --scale 1e300"} {
		assert.Contains(t, refuse(t, 1, append([]string{"render", dir, "-o", dir + "/out.png"}, strings.Fields(flags)...)...), "lower the scale")
	}
}

func TestRenderMipmapsAverageFineDetail(t *testing.T) {
	stripes := image.NewGray(image.Rect(0, 0, 64, 64))
	for i := 0; i < len(stripes.Pix); i += 4 {
		stripes.Pix[i] = 255
	}
	dir := writeLayers(t, fixture.Layer{ID: "stripes", Tile: 64, Cols: 1, Image: stripes})
	assert.Zero(t, renderPNG(t, dir, "--scale 0.25").RGBAAt(8, 8).R)
	assert.InDelta(t, 64, renderPNG(t, dir, "--scale 0.25 --mipmaps").RGBAAt(8, 8).R, 2)
}

func TestRenderGIF(t *testing.T) {
	dir := writeLayers(t,
		swatches("timed", map[string]any{"durations": []int{50, 300, 20, 100}}, pureRed, color.NRGBA{}, pureGreen, color.NRGBA{1, 2, 3, 255}),
		swatches("level", map[string]any{"loopMode": "parameterized"}, pureRed, pureBlue),
		swatches("blank", nil, color.NRGBA{}))
	for flags, want := range map[string]struct {
		delays []int
		colors []color.Color
	}{
		"--clip timed":                      {[]int{5, 30, 2, 10}, []color.Color{pureRed, color.NRGBA{}, pureGreen, color.NRGBA{1, 2, 3, 255}}},
		"--clip level":                      {[]int{100, 100}, []color.Color{pureRed, pureBlue}},
		"--clip blank":                      {[]int{10}, []color.Color{color.NRGBA{}}},
		"--clip blank --background #00ff00": {[]int{10}, []color.Color{pureGreen}},
	} {
		data, err := os.ReadFile(renderFile(t, dir, flags+" --scale 2", "out.GIF"))
		require.NoError(t, err)
		animation, err := gif.DecodeAll(bytes.NewReader(data))
		require.NoError(t, err)
		require.Equal(t, want.delays, animation.Delay, flags)
		for i, frame := range animation.Image {
			assert.Equal(t, image.Rect(0, 0, 8, 8), frame.Rect)
			assert.Equal(t, want.colors[i], color.NRGBAModel.Convert(frame.At(7, 7)), flags)
			assert.EqualValues(t, gif.DisposalBackground, animation.Disposal[i], "frames must not pile up")
		}
		assert.Equal(t, len(want.delays) > 1, animation.LoopCount == 0, "an animation repeats for ever")
	}
}

func TestRenderContactSheet(t *testing.T) {
	layer := fixture.Layer{ID: "art", Cols: 5}
	sheet := renderPNG(t, writeLayers(t, layer), "--contact --background #00ff00")
	require.Equal(t, image.Pt(12, 8), sheet.Rect.Max)
	for i := range 6 { // the last cell is spare
		assertSamePicture(t, cutOver(layer.Picture(), gridCell(4, 6, i), pureGreen), cutOver(sheet, gridCell(4, 3, i), color.Black), "a cell")
	}
}

func TestRenderAllShowsEachClipWithItsName(t *testing.T) {
	sheet := renderPNG(t, writeLayers(t, swatches("a", nil, pureRed), swatches("b", nil, pureBlue)), "--all --background #989898")
	width := sheet.Rect.Dx() / 2
	for i, want := range []color.NRGBA{pureRed, pureBlue} {
		assert.Equal(t, color.RGBA(want), sheet.At(i*width+width/2, width/2))
		label := cutOver(sheet, image.Rect(i*width, width-20, (i+1)*width, width), color.Black)
		assert.True(t, bytes.ContainsFunc(label.Pix, func(level rune) bool { return level < 0x40 }), "the name stands out")
	}
}

func TestRenderBareImage(t *testing.T) {
	sheet := fixture.Noise(10, 7, 1)
	dir := fixture.Write(t, t.TempDir(), fstest.MapFS{"sheet.png": {Data: fixture.PNG(sheet)}})
	for _, path := range []string{filepath.Join(dir, "sheet.png"), serveFolder(t, dir) + "/sheet.png"} {
		assertSamePicture(t, cutOver(sheet, sheet.Rect, color.Transparent), renderPNG(t, path, ""), "whole")
		// Cells of 3.33 by 3.5 px have their edges at 0, 3, 7, 10 and 0, 4, 7.
		for flags, cell := range map[string]image.Rectangle{
			"--frame 1":               image.Rect(3, 0, 7, 4),
			"--frame 5":               image.Rect(7, 4, 10, 7),
			"--frames 4 --time 140ms": image.Rect(0, 0, 3, 4),
		} {
			want := cutOver(sheet.SubImage(cell), image.Rect(0, 0, 4, 4).Add(cell.Min), color.Transparent)
			assertSamePicture(t, want, renderPNG(t, path, "--grid 3x2 --spacing 0 "+flags), flags)
		}
	}
}
