package packing

import (
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/pack"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

func unpack(t *testing.T, path, dir string) (*Unpacked, error) {
	t.Helper()
	entries, err := catalog.Find(t.Context(), path)
	require.NoError(t, err)
	return Unpack(t.Context(), entries, dir, false, func(int, int) {})
}

func mustUnpack(t *testing.T, path, dir string) *Unpacked {
	t.Helper()
	report, err := unpack(t, path, dir)
	require.NoError(t, err)
	return report
}

func straight(m image.Image) *image.NRGBA {
	size := m.Bounds().Size()
	return &image.NRGBA{Pix: fixture.Pixels(m), Stride: 4 * size.X, Rect: image.Rectangle{Max: size}}
}

func readPNG(t *testing.T, name string) *image.NRGBA {
	t.Helper()
	file, err := os.Open(name)
	require.NoError(t, err)
	defer file.Close()
	m, err := png.Decode(file)
	require.NoError(t, err)
	return straight(m)
}

// visible drops the colour under alpha 0.
func visible(m *image.NRGBA) *image.NRGBA {
	for pixel := range slices.Chunk(m.Pix, 4) {
		if pixel[3] == 0 {
			clear(pixel)
		}
	}
	return m
}

func TestPackThenUnpackGivesTheSources(t *testing.T) {
	req := tiles(t, 0)
	names := []string{"0.png", "é, 'b' & c.png", "sub/deep/d.png", "walk_1.png", "walk_2.png", "post.png"}
	for i, name := range names {
		content, canvas := fixture.Noise(5+3*i, 4+6*i, uint64(i)), image.NewNRGBA(image.Rect(0, 0, 30, 41+i))
		draw.Draw(canvas, content.Rect.Add(image.Pt(i, 5-i)), content, image.Point{}, draw.Src)
		put(t, "art/"+name, fixture.PNG(canvas))
	}
	put(t, "art/twin.png", []byte(contents(t, "art")["post.png"]))
	put(t, "art/blank.png", fixture.PNG(image.NewNRGBA(image.Rect(0, 0, 4, 3))))
	for _, format := range sheet.Writable() {
		for kind, opts := range map[string]pngpack.Options{"png": pngpack.Tight(), "tga": pngpack.Exact()} {
			if format == sheet.Kurot && kind == "tga" {
				continue
			}
			opts.File, opts.Format, opts.Rotate = "atlas."+kind, format, format.Rotation() != atlasformat.Upright
			if opts.Rotate {
				opts.MaxHeight = 30
			}
			if format.MultiPage() {
				opts.MaxWidth = 40
			}
			req.Dir, req.Options = t.TempDir(), opts
			report, back := mustPack(t, req), t.TempDir()
			require.Equal(t, format.MultiPage(), len(report.Pages) > 1)
			require.Equal(t, opts.Rotate, slices.ContainsFunc(report.Sprites, func(p pack.Placement) bool { return p.Rotated }))
			assert.Empty(t, flags.Texts(mustUnpack(t, req.Dir, back).Notices))
			require.Equal(t, listing(t, "art"), listing(t, back), "%s %s", format, kind)
			for name := range contents(t, "art") {
				assert.Equal(t, visible(readPNG(t, "art/"+name)), visible(readPNG(t, filepath.Join(back, name))), "%s %s %s", format, kind, name)
			}
		}
	}
}

func TestRealSheetsGiveTheirLooseSprites(t *testing.T) {
	for metadata, count := range map[string]int{
		"texturepacker-hash/twemoji/emoji.json": 24, "texturepacker-array/stagexl-walk/walk.json": 31, "libgdx/kenney-pixel-old/skin.atlas": 30,
	} {
		file, back := corpus.Path(t, "sheets", metadata), t.TempDir()
		assert.Equal(t, count, mustUnpack(t, file, back).Sprites)
		sources, err := filepath.Glob(filepath.Join(filepath.Dir(file), "src", "*.png"))
		require.NoError(t, err)
		require.Len(t, sources, count)
		for _, source := range sources {
			want, name := readPNG(t, source), filepath.Base(source)
			if stem, ninePatch := strings.CutSuffix(name, ".9.png"); ninePatch {
				want, name = straight(want.SubImage(want.Rect.Inset(1))), stem+".png"
			}
			assert.True(t, assert.ObjectsAreEqual(visible(want), visible(readPNG(t, filepath.Join(back, name)))), source)
		}
	}
}

func TestRealRotatedLibGDXSheetsAreWithinRounding(t *testing.T) {
	files, err := filepath.Glob(corpus.Path(t, "sheets", "libgdx", "robot-*", "*.atlas"))
	require.NoError(t, err)
	require.Len(t, files, 4)
	for _, file := range files {
		back := t.TempDir()
		require.Equal(t, 12, mustUnpack(t, file, back).Sprites)
		for name := range contents(t, back) {
			pose := strings.NewReplacer("robot_", "", "_", "").Replace(name)
			want, got := readPNG(t, corpus.Path(t, "sprites", "characters", "robot-hd", "character_robot_"+pose)), readPNG(t, filepath.Join(back, name))
			require.Equal(t, want.Rect, got.Rect)
			worst := 0
			for i := range want.Pix {
				difference := shown(want, i) - shown(got, i)
				worst = max(worst, difference, -difference)
			}
			assert.LessOrEqual(t, worst, 1, "%s %s", file, name)
		}
	}
}

// shown returns byte i of m, premultiplied.
func shown(m *image.NRGBA, i int) int {
	if i%4 == 3 {
		return int(m.Pix[i])
	}
	return (int(m.Pix[i])*int(m.Pix[i|3]) + 127) / 255
}

func TestFlipbooksGiveNumberedFrames(t *testing.T) {
	tiles(t, 0)
	long := fixture.Layer{ID: "boom", Tile: 4, Cols: 4, Rows: 3}
	fixture.Write(t, "vfx", fixture.Atlas("impact", fixture.Layer{ID: "puff"}, long))
	assert.Equal(t, 14, mustUnpack(t, "vfx", "one").Sprites)
	assert.Regexp(t, "^boom_00.png .* boom_11.png puff_0.png puff_1.png$", listing(t, "one"))
	assert.Equal(t, straight(straight(long.Picture()).SubImage(image.Rect(4, 8, 8, 12))), readPNG(t, "one/boom_09.png"))

	fixture.Write(t, "vfx", fixture.Atlas("body", fixture.Layer{ID: "puff"}))
	mustUnpack(t, "vfx", "two")
	assert.Regexp(t, "^body/puff_0.png body/puff_1.png impact/boom_00.png", listing(t, "two"))
}

// strip writes in/sheet.json, with a sprite of one pixel for each name.
func strip(t *testing.T, names ...string) *image.NRGBA {
	var frames []string
	for i, name := range names {
		frames = append(frames, fmt.Sprintf(`%q: {"x": %d, "y": 0, "w": 1, "h": 1}`, name, i))
	}
	page := fixture.Noise(len(names), 1, 0)
	put(t, "in/sheet.png", fixture.PNG(page))
	put(t, "in/sheet.json", fmt.Appendf(nil, `{"file": "sheet.png", "frames": {%s}}`, strings.Join(frames, ",")))
	return page
}

func TestSpritesNeverShareAFile(t *testing.T) {
	tiles(t, 0)
	page := strip(t, "a", "a.png", "a_2")
	assert.Equal(t, []string{"two sprites would be a.png, so the later one is a_3.png"}, flags.Texts(mustUnpack(t, "in/sheet.json", "out").Notices))
	for i, name := range []string{"a", "a_3", "a_2"} {
		assert.Equal(t, page.Pix[4*i:][:4], readPNG(t, "out/"+name+".png").Pix)
	}
}

func TestTwoFormatsOfOneSheetGetAFolderEach(t *testing.T) {
	req := tiles(t, 1)
	for _, req.Options.Format = range []sheet.Format{sheet.JSON, sheet.XML} {
		mustPack(t, req)
	}
	assert.Empty(t, flags.Texts(mustUnpack(t, "out", "back").Notices))
	assert.Equal(t, "atlas_json/0.png atlas_xml/0.png", listing(t, "back"))
}

func TestUnpackReplacesAFileThatDiffersOnlyWithForce(t *testing.T) {
	mustPack(t, tiles(t, 3))
	mustUnpack(t, "out", "back")
	first, err := png.Decode(strings.NewReader(contents(t, "back")["0.png"]))
	require.NoError(t, err)
	put(t, "back/0.png", fixture.PNG(first)) // other bytes, as from an optimiser
	put(t, "back/1.png", []byte("edited"))
	require.NoError(t, os.Remove("back/2.png"))
	before := contents(t, "back")
	_, err = unpack(t, "out", "back")
	require.ErrorAs(t, err, new(store.Loss))
	assert.Contains(t, flags.Error(err), "1.png differs from the sprite of that name, and would be lost; choose another folder (--output), or give --force")
	assert.Equal(t, before, contents(t, "back"))

	entries, err := catalog.Find(t.Context(), "out")
	require.NoError(t, err)
	report, err := Unpack(t.Context(), entries, "back", true, func(int, int) {})
	require.NoError(t, err)
	assert.Equal(t, []string{"replaced 1 file that differed in back: 1.png"}, flags.Texts(report.Notices))
	assert.Equal(t, before["0.png"], contents(t, "back")["0.png"])
	assert.Empty(t, flags.Texts(mustUnpack(t, "out", "back").Notices))
}

func TestUnpackWritesOnlyInsideItsFolder(t *testing.T) {
	tiles(t, 1)
	outside, err := filepath.Abs("art/escaped")
	require.NoError(t, err)
	refused := func(name, dir, want string) {
		strip(t, "good", name)
		before := contents(t, ".")
		_, err := unpack(t, "in/sheet.json", dir)
		assert.ErrorContains(t, err, want, name)
		assert.Equal(t, before, contents(t, "."), name)
	}
	for _, name := range []string{"../up", `..\up`, "a/../../up", outside} {
		refused(name, "out", "cannot name a file within the folder")
	}
	refused("sheet", "in", "sheet.png is being read")

	require.NoError(t, os.MkdirAll("out", 0o777))
	link(t, "../art", "out/folder")
	link(t, "../art/0.png", "out/file.png")
	link(t, "../art/new.png", "out/dangling.png")
	for _, name := range []string{"folder/x", "file", "dangling"} {
		refused(name, "out", "cannot be written within out")
	}
}
