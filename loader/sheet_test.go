package loader

import (
	"context"
	"fmt"
	"image"
	"io"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// twoSprites returns run1 and run2 of 4x4 px, each on an 8x4 page of its own if the
// format can, and the name of the first metadata file.
func twoSprites(t *testing.T, format sheet.Format, premultiplied bool) (files fstest.MapFS, name string) {
	t.Helper()
	s, files := &sheet.Sheet{}, fstest.MapFS{}
	for i := range 2 {
		if file := fmt.Sprintf("p%d.png", i); i == 0 || format.MultiPage() {
			s.Pages = append(s.Pages, sheet.Page{File: file, Width: 8, Height: 4, Premultiplied: premultiplied})
			files["art/"+file] = &fstest.MapFile{Data: fixture.PNG(fixture.Noise(8, 4, uint64(i)))}
		}
		s.Sprites = append(s.Sprites, sheet.Sprite{Name: fmt.Sprint("run", i+1), Frame: atlasformat.Frame{Layer: len(s.Pages) - 1, X: 2 * i, W: 4, H: 4}, Width: 4, Height: 4})
	}
	written, err := sheet.Write(s, format, "hero")
	require.NoError(t, err)
	for _, file := range written {
		files["art/"+file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return files, "art/" + written[0].Name
}

func loadSheet(t *testing.T, files fs.FS, name string, opts ...Option) *Atlas {
	t.Helper()
	atlas, err := LoadFile(t.Context(), FS(files), name, opts...)
	require.NoError(t, err)
	require.NoError(t, atlas.validate())
	return atlas
}

func TestEverySheetLoadsAndIsWatchedAlike(t *testing.T) {
	for _, format := range sheet.Writable() {
		files, name := twoSprites(t, format, false)
		atlas := loadSheet(t, files, name, DefaultFPS(12))
		assert.Equal(t, format, atlas.Sheet.Format)
		assert.Empty(t, atlas.Sheet.Warnings)
		for i, l := range atlas.Layers {
			assert.Equal(t, fixture.Noise(8, 4, uint64(i)).Pix, l.Pixels, format)
			assert.Equal(t, sheet.Page{File: fmt.Sprintf("p%d.png", i), Width: 8, Height: 4}, atlas.Sheet.Pages[i])
		}
		run, ok := atlas.Clip("run")
		require.True(t, ok, format)
		assert.Equal(t, []any{2, 12.0}, []any{len(run.Frames), run.FPS})

		src := HTTP(serve(t, http.FileServerFS(files)))
		assert.Equal(t, Update{Atlas: atlas}, <-WatchFile(t.Context(), src, name, DefaultFPS(12)), format)
	}
	assert.Nil(t, mustLoad(t, FS(sample())).Sheet)
}

func TestPremultipliedPagesAreNotMultipliedAgain(t *testing.T) {
	for _, format := range sheet.Writable() {
		for _, premultiplied := range []bool{false, true} {
			files, name := twoSprites(t, format, premultiplied)
			pixels := loadSheet(t, files, name, Prepare(Preparation{})).Layers[0].Pixels
			assert.Equal(t, premultiplied, assert.ObjectsAreEqual(fixture.Noise(8, 4, 0).Pix, pixels), format)
		}
	}
}

func TestAPageHasItsImagesSize(t *testing.T) {
	files, name := twoSprites(t, sheet.JSON, false)
	atlas := loadSheet(t, changed(files, "art/p1.png", fixture.PNG(fixture.Noise(6, 9, 1))), name)
	width, height := atlas.Layers[1].Size()
	assert.Equal(t, image.Pt(6, 9), image.Pt(width, height))
	assert.Regexp(t, "art/p1.png is 6x9, but is listed as 8x4", atlas.Sheet.Warnings)
}

func TestABadPageFailsTheLoadOrOnlyItsClips(t *testing.T) {
	files, name := twoSprites(t, sheet.TexturePacker, false)
	good := files["art/p1.png"].Data
	for want, data := range map[string][]byte{
		"does not exist":                        nil,
		`is 2x4, but sprite "run2" reaches 6,4`: fixture.PNG(fixture.Noise(2, 4, 1)),
		"web page":                              []byte("<html></html>"),
		"art/p1.png":                            good[:len(good)-30],
	} {
		broken := changed(files, "art/p1.png", data)
		_, err := LoadFile(t.Context(), FS(broken), name)
		assert.ErrorAs(t, err, new(*LayerError))
		assert.ErrorContains(t, err, name+": pages[1]: ")
		assert.ErrorContains(t, err, want)

		atlas := loadSheet(t, broken, name, Partial())
		require.Len(t, atlas.Failed, 1)
		require.Len(t, atlas.Clips, 1)
		assert.Equal(t, "run1", atlas.Clips[0].ID)
	}
	_, err := LoadFile(t.Context(), FS(changed(files, "art/hero_1.json", nil)), name)
	assert.ErrorContains(t, err, "hero_1.json")
	assert.NotErrorIs(t, err, ErrUnavailable)
}

func TestOnlyPNGPagesLoadUnasked(t *testing.T) {
	files := fstest.MapFS{"a.atlas": {Data: []byte("a.tga\nb\nbounds:0,0,1,1")}, "a.tga": {Data: make([]byte, 22)}}
	_, err := LoadFile(t.Context(), FS(files), "a.atlas")
	assert.ErrorContains(t, err, "a.tga is not a PNG")
	assert.ErrorContains(t, err, "loader.PageFormat")
}

func TestASheetKeepsToTheLimitsAndTheRoot(t *testing.T) {
	files, name := twoSprites(t, sheet.CSV, false) // which states no sizes
	for field, limits := range map[string]atlasformat.Limits{
		"ImageSide": {ImageSide: 7}, "DecodedBytes": {DecodedBytes: 255}, "TextureBytes": {TextureBytes: 255},
		"FileBytes": {FileBytes: 99}, "Layers": {Layers: 1}, "Frames": {Frames: 1}, "MetadataBytes": {MetadataBytes: 99},
	} {
		_, err := LoadFile(t.Context(), FS(files), name, Limits(limits))
		assert.ErrorContains(t, err, "Limits."+field)
	}
	src := sourceFunc(func(_ context.Context, opened string) (io.ReadCloser, error) {
		assert.Equal(t, name, opened)
		return io.NopCloser(strings.NewReader("../../p.png\na\nbounds:0,0,1,1")), nil
	})
	_, err := LoadFile(t.Context(), src, name)
	assert.ErrorContains(t, err, "within the source's root")
}

func TestWatchFollowsLinkedFilesAndPageSizes(t *testing.T) {
	files, name := twoSprites(t, sheet.TexturePacker, false)
	dir := fixture.Write(t, t.TempDir(), files)
	updates := WatchFile(t.Context(), FS(os.DirFS(dir)), name, PollInterval(time.Millisecond))
	after := func(file string, data []byte) *Atlas {
		fixture.Write(t, dir, fstest.MapFS{file: {Data: data}})
		select {
		case u := <-updates:
			require.NoError(t, u.Err)
			return u.Atlas
		case <-time.After(patience):
			require.FailNow(t, "no update")
			return nil
		}
	}
	require.NoError(t, (<-updates).Err)
	renamed := strings.Replace(string(files["art/hero_1.json"].Data), "run2", "jump", 1)
	assert.Equal(t, "jump", after("art/hero_1.json", []byte(renamed)).Clips[1].ID)
	assert.Equal(t, 16, after("art/p1.png", fixture.PNG(fixture.Noise(16, 4, 1))).Layers[1].GridCols)
}

func TestLoadAndWatchLinkNoSheetReader(t *testing.T) {
	build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-dumpdep", "-o", filepath.Join(t.TempDir(), "game"), "./testdata/game")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := build.CombinedOutput()
	require.NoError(t, err, "%.2000s", out)
	for symbol, want := range map[string]bool{"loader.parseManifest": true, "sheet.Read": false, "zstd.(*Decoder)": false, "zstd.(*Encoder)": false, "xml.(*Decoder).rawToken": false, "csv.(*Reader)": false,
		"image/draw.Draw": false, "image/jpeg": false, "x/text/unicode": false} {
		assert.Equal(t, want, strings.Contains(string(out), symbol), symbol)
	}
}
