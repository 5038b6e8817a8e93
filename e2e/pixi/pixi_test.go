// Package pixi has pixi.js draw our texturepacker output in a real browser. Its
// parser alone accepts wrong metadata; only drawing shows it.
package pixi

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/browser"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

// install fetches pixi.js, unless the pinned version is there already.
func install(t *testing.T) {
	if _, err := exec.LookPath("npm"); err != nil {
		corpus.Skip(t, errors.New("there is no npm on PATH; install it to check with pixi.js"))
	}
	if exec.CommandContext(t.Context(), "npm", "ls").Run() == nil {
		return
	}
	if output, err := exec.CommandContext(t.Context(), "npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund").CombinedOutput(); err != nil {
		corpus.Skip(t, fmt.Errorf("npm ci could not install pixi.js: %w\n%s", err, output))
	}
}

// stage is a tab with pixi.js, and the server that it loads from.
type stage struct {
	tab   context.Context
	mux   *http.ServeMux
	loads int
}

func newStage(t *testing.T) *stage {
	install(t)
	s := &stage{mux: http.NewServeMux()}
	s.mux.Handle("/", http.FileServer(http.Dir(".")))
	server := httptest.NewServer(s.mux)
	t.Cleanup(server.Close)
	s.tab = browser.Open(t, server.URL)
	return s
}

// wrong returns the sources that pixi.js draws otherwise from the output.
func (s *stage) wrong(t *testing.T, out *pngpack.Output, sources []pngpack.File) (names []string) {
	s.loads++
	folder, files := fmt.Sprint("sheet", s.loads), fstest.MapFS{}
	for _, file := range out.Files() {
		files[path.Join(folder, file.Name)] = &fstest.MapFile{Data: file.Data}
	}
	s.mux.Handle("/"+folder+"/", http.FileServerFS(files))
	type drawing struct {
		Width  int    `json:"width"`
		Height int    `json:"height"`
		Pixels []byte `json:"pixels"`
	}
	drawn := browser.Eval[map[string]drawing](t, s.tab, fmt.Sprintf(`import("./draw.js").then(m => m.drawAll(%q))`, path.Join("/", folder, out.Metadata[0].Name)))
	require.Len(t, drawn, len(sources))
	for _, source := range sources {
		m, err := png.Decode(bytes.NewReader(source.Data))
		require.NoError(t, err)
		want := drawing{m.Bounds().Dx(), m.Bounds().Dy(), fixture.Pixels(m)}
		texel.Premultiply(want.Pixels, false)
		if name := strings.TrimSuffix(source.Name, ".png"); !assert.ObjectsAreEqual(want, drawn[name]) {
			names = append(names, name)
		}
	}
	return names
}

// packHard packs with every feature that metadata can get wrong, and sees that each is used.
func packHard(t *testing.T, sources []pngpack.File, side int) *pngpack.Output {
	opts := pngpack.Tight()
	opts.Format, opts.Rotate, opts.MaxWidth, opts.MaxHeight = sheet.TexturePacker, true, side, side/2
	out, err := pngpack.Pack(t.Context(), sources, opts)
	require.NoError(t, err)
	require.Greater(t, len(out.Pages), 2)
	var all []byte
	for _, file := range out.Metadata {
		all = append(all, file.Data...)
	}
	for _, feature := range []string{`"rotated": true, "trimmed": true`, `"rotated": false, "trimmed": true`} {
		require.Contains(t, string(all), feature)
	}
	return out
}

// patches returns noise of every alpha, off centre on clear canvases. Some are taller than a page.
func patches() (files []pngpack.File) {
	for i := range 24 {
		content := fixture.Noise(5+i*7%19, 4+i*11%53, uint64(i))
		canvas := image.NewNRGBA(image.Rect(0, 0, 31+i, 64))
		draw.Draw(canvas, content.Rect.Add(image.Pt(i%7, i%5)), content, image.Point{}, draw.Src)
		files = append(files, pngpack.File{Name: fmt.Sprintf("patch/é%d.png", i), Data: fixture.PNG(canvas)})
	}
	return append(files,
		pngpack.File{Name: "twin.png", Data: files[3].Data},
		pngpack.File{Name: "whole.png", Data: fixture.PNG(fixture.Noise(9, 50, 99))},
		pngpack.File{Name: "blank.png", Data: fixture.PNG(image.NewNRGBA(image.Rect(0, 0, 6, 5)))})
}

func TestPixiDrawsEveryPixelRight(t *testing.T) {
	s, sources := newStage(t), patches()
	assert.Empty(t, s.wrong(t, packHard(t, sources, 80), sources))

	t.Run("and wrong metadata shows", func(t *testing.T) {
		for right, wrong := range map[string]string{
			`"rotated": true`:              `"rotated": false`,
			`"spriteSourceSize": {"x": 1,`: `"spriteSourceSize": {"x": 2,`,
		} {
			out := packHard(t, sources, 80)
			for i, file := range out.Metadata {
				out.Metadata[i].Data = bytes.ReplaceAll(file.Data, []byte(right), []byte(wrong))
			}
			assert.NotEmpty(t, s.wrong(t, out, sources), wrong)
		}
	})

	t.Run("of real art", func(t *testing.T) {
		dir := corpus.Path(t, "sprites", "characters")
		names, err := fs.Glob(os.DirFS(dir), "*/*.png")
		require.NoError(t, err)
		sources := make([]pngpack.File, len(names))
		for i, name := range names {
			sources[i].Name = name
			sources[i].Data, err = os.ReadFile(filepath.Join(dir, name))
			require.NoError(t, err)
		}
		assert.Empty(t, s.wrong(t, packHard(t, sources, 1024), sources))
	})
}
