package main

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// serveFolder returns the address of dir on a loopback server.
func serveFolder(t *testing.T, dir string) string {
	server := httptest.NewServer(http.FileServer(http.Dir(dir)))
	t.Cleanup(server.Close)
	return server.URL
}

func TestBadAtlasesGetAClearMessage(t *testing.T) {
	const manifest, picture = "fx.manifest.json", "fx/puff.png"
	good := fixture.PNG(fixture.Noise(8, 4, 1))
	atlas := func(fields map[string]any) fstest.MapFS {
		return fixture.Atlas("fx", fixture.Layer{ID: "puff", Fields: fields}, fixture.Layer{ID: "other"})
	}
	field := func(name string, value any) fstest.MapFS { return atlas(map[string]any{name: value}) }
	file := func(name string, data []byte) fstest.MapFS {
		files := atlas(nil)
		files[name] = &fstest.MapFile{Data: data}
		return files
	}
	format := func(text string) fstest.MapFS {
		return file(manifest, bytes.Replace(atlas(nil)[manifest].Data, []byte(`"png-grid"`), []byte(text), 1))
	}
	for name, c := range map[string]struct {
		files fstest.MapFS
		want  string // a pattern
	}{
		"syntax":           {file(manifest, []byte("{\n  \"layers\": [,]}")), `line 2, column \d+`},
		"empty manifest":   {file(manifest, nil), "empty"},
		"web page":         {file(manifest, []byte("<!doctype html><html></html>")), "(?i)web page|html"},
		"deep nesting":     {format(`"png-grid", "x": ` + strings.Repeat("[", 70) + strings.Repeat("]", 70)), "64"},
		"huge manifest":    {file(manifest, append([]byte("{"), bytes.Repeat([]byte(" "), 16<<20)...)), "16 MiB"},
		"reserved format":  {format(`"ktx2-astc"`), "ktx2-astc"},
		"later version":    {format(`"png-grid", "version": 99`), "version.*99"},
		"same id":          {field("componentId", "other"), `layers\[1\].*other`},
		"same slice":       {field("layerIndex", 1), `layers\[1\].*layerIndex`},
		"too many slices":  {field("layerIndex", 5000), `layers\[0\].*layerIndex`},
		"id leaves root":   {field("componentId", "../puff"), `layers\[0\].*componentId`},
		"no tile":          {field("tileSize", 0), `layers\[0\].*tileSize`},
		"huge tile":        {field("tileSize", 20000), `layers\[0\].*16,?384`},
		"too many frames":  {field("frameCount", 3), `layers\[0\].*frameCount`},
		"no rate":          {field("fps", 0), `layers\[0\].*fps`},
		"durations":        {field("durations", []int{5}), `layers\[0\].*durations`},
		"loop mode":        {field("loopMode", "bounce"), `loopMode.*oneshot`},
		"blend":            {field("blend", "multiply"), `blend.*additive`},
		"all at once":      {atlas(map[string]any{"fps": -1, "filter": "cubic"}), `(?s)fps.*\nvfx-workbench: .*filter`},
		"missing image":    {field("componentId", "gone"), `layers\[0\].*gone\.png`},
		"wrong size":       {field("gridRows", 2), `puff\.png is 8x4, but its 2x2 grid of 4 px tiles needs 8x8`},
		"cut short":        {file(picture, good[:len(good)/2]), `layers\[0\].*puff\.png`},
		"not a PNG":        {file(picture, []byte("GIF89a, and more bytes than a header has")), `puff\.png.*PNG`},
		"animated PNG":     {file(picture, fixture.Animated(good)), `puff\.png.*(?i:animated)`},
		"header that lies": {file(picture, fixture.Claiming(good, 60000, 60000)), `puff\.png.*60000`},
	} {
		t.Run(name, func(t *testing.T) {
			dir, out := fixture.Write(t, t.TempDir(), c.files), filepath.Join(t.TempDir(), "out.png")
			for _, args := range [][]string{{"info", dir}, {"render", serveFolder(t, dir) + "/" + manifest, "--clip", "other", "-o", out}} {
				message := refuse(t, 1, args...)
				assert.Contains(t, message, manifest)
				assert.Regexp(t, c.want, message)
			}
			assert.NoFileExists(t, out)
		})
	}
}

func TestBadPathsGetAClearMessage(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	fixture.Write(t, "game/vfx", fixture.Atlas("fx", fixture.Layer{ID: "puff"}))
	fixture.Write(t, "empty", fixture.Atlas("fx"))
	address := serveFolder(t, dir)
	for line, want := range map[string]string{
		"info nowhere":     "nowhere: file does not exist",
		"info nowhere\x1b": `"nowhere\x1b: file does not exist`,
		"info game":        "try " + filepath.Join("game", "vfx"),
		"info game/vfx/fx": "holds no <category>.manifest.json",

		"info game/vfx/fx/puff.png --grid 9x1":    "is 8x4 px, too small for a 9x1 grid",
		"info " + address + "/game/":              "a folder cannot be listed over HTTP",
		"info " + address + "/none.manifest.json": "404",
		"info " + address + "/%zz":                "the address is not valid",
		"render game/vfx --clip none -o a.png":    "choose from fx/puff",
		"render empty -o a.png":                   "has no clips",
		"render game/vfx -o game/vfx/fx/puff.png": "is being read",
	} {
		assert.Contains(t, refuse(t, 1, strings.Fields(line)...), want)
	}
}

func TestImageInOtherLetterCaseIsNamed(t *testing.T) {
	dir := writeLayers(t, fixture.Layer{ID: "puff", Fields: map[string]any{"componentId": "Puff"}})
	if _, err := os.Stat(filepath.Join(dir, "fx", "Puff.png")); err == nil {
		t.Skip("this file system ignores letter case")
	}
	assert.Regexp(t, `Puff\.png.*puff\.png`, refuse(t, 1, "info", dir))
}

func TestHandEditedManifestReadsAsTheCleanOne(t *testing.T) {
	clean := fixture.Atlas("fx", fixture.Layer{ID: "puff", Fields: map[string]any{"loopMode": "oneshot"}})
	edited := fixture.Atlas("fx", fixture.Layer{ID: "puff", Fields: map[string]any{"loopMode": "One-Shot", "tileSize": "4"}})
	manifest := edited["fx.manifest.json"]
	manifest.Data = []byte("\ufeff" + strings.ReplaceAll(string(manifest.Data), "\n", "\r\n"))
	assert.Equal(t, succeed(t, "info", fixture.Write(t, t.TempDir(), clean)), succeed(t, "info", fixture.Write(t, t.TempDir(), edited)))
}

func TestCutFlagsTakeTheSameFramesInEveryCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	sheet, want := image.NewNRGBA(image.Rect(0, 0, 32, 32)), map[string][]byte{}
	for i := range 6 {
		frame := fixture.Box(5, 5, image.Rect(0, 0, 1+i%5, 5), color.NRGBA{R: uint8(40 * i), A: 255})
		draw.Draw(sheet, frame.Bounds().Add(image.Pt(1+i/2*7, 1+i%2*8)), frame, image.Point{}, draw.Src)
		want[fmt.Sprintf("s_%d.png", i)] = fixture.Pixels(frame)
	}
	require.NoError(t, os.WriteFile("s.png", fixture.PNG(sheet), 0o666))
	const cut = " s.png --cell 5x5 --spacing 2,3 --margin 1 --order columns "
	for _, line := range []string{"compact" + cut + "-o compacted", "bake" + cut + "--category fx --id s -o baked"} {
		require.Zero(t, execute(t.Context(), strings.Fields(line)...).status, line)
	}
	for i, from := range []string{cut, cut + "--grid 3x2 ", " compacted ", " baked "} {
		succeed(t, strings.Fields(fmt.Sprint("unpack", from, "-o out", i))...)
		assert.Equal(t, want, pixelsIn(t, fmt.Sprint("out", i)), from)
	}

	for line, want := range map[string]string{
		"--spacing 2": "give --grid too", "--grid 2x2 --margin -1": "no gap", "--cell 0x4": "no cell size",
		"--grid 2x2 --order up": `["rows" "columns" "rows-up"]`, "--cell 4 --frames 0": "1 or more", "--grid 2x2 --spacing 99999999999": "no gap",
	} {
		assert.Contains(t, refuse(t, 2, strings.Fields("info s.png "+line)...), want, line)
	}
	assert.Contains(t, refuse(t, 2, "info", "baked", "--cell", "4"), "leave out --cell")
	assert.Contains(t, refuse(t, 1, "info", "s.png", "--grid", "2x2", "--margin", "16"), "too small for a 2x2 grid with --margin 16")
}

func TestEveryCommandThatCutsNoticesAGridThatDoesNotFit(t *testing.T) {
	t.Chdir(t.TempDir())
	m := image.NewNRGBA(image.Rect(0, 0, 100, 16)) // five cells of 16 px, 5 px apart
	for i := range 5 {
		draw.Draw(m, image.Rect(3, 3, 13, 13).Add(image.Pt(21*i, 0)), image.White, image.Point{}, draw.Src)
	}
	require.NoError(t, os.WriteFile("s.png", fixture.PNG(m), 0o644))
	for _, command := range []string{"info", "check", "diff s.png", "compact -o %d", "unpack -o %d", "render -o %d.png", "bake --category c --id a -o %d"} {
		for i, c := range []struct{ flags, want string }{
			{"--grid 5x1", "give --grid 5x1 --spacing 5"},
			{"--grid 4x1 --cell 21x16", "art outside the cells"},
			{"--grid 3x1", "their edges are rounded"},
			{"--grid 5x1 --spacing 5", ""},
			{"--grid 5x1 --spacing 0", ""},
		} {
			line := strings.Replace(command, "%d", fmt.Sprint(command[:4], i), 1) + " s.png " + c.flags
			got := execute(t.Context(), strings.Fields(line)...)
			if assert.Zero(t, got.status, line); c.want != "" {
				assert.Contains(t, got.stderr, c.want, line)
			} else {
				assert.NotRegexp(t, "drift|outside", got.stderr, line)
			}
		}
	}
}
