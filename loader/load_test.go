package loader

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/png"
	"io"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"testing/iotest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestLoadDescribesTheAtlas(t *testing.T) {
	atlas := mustLoad(t, FS(sample()), nil)
	assertHolds(t, atlas, spark, smoke)
	assert.Equal(t, "fx", atlas.Category)
	assert.Equal(t, manifestFile, atlas.File)
	assert.Equal(t, smokeFile, atlas.Layers[1].File)
	assert.Nil(t, atlas.Layers[1].Prepared)
	assert.EqualValues(t, 24*16*2*4, atlas.TextureBytes())

	clip, ok := atlas.Clip("smoke")
	require.True(t, ok)
	assert.Equal(t, atlasformat.Frame{Layer: 1, X: 8, Y: 8, W: 8, H: 8}, clip.Frames[4])
	_, ok = atlas.Clip("Smoke")
	assert.False(t, ok)
}

func TestImagePathsComeFromTheRequestedCategory(t *testing.T) {
	manifest := bytes.Replace(fixture.Manifest("other", spark, smoke), []byte("{"), []byte(`{"atlasDir": "../elsewhere",`), 1)
	atlas := mustLoad(t, FS(sampleWith(manifestFile, manifest)))
	assertHolds(t, atlas, spark, smoke)
	assert.Equal(t, "../elsewhere", atlas.Manifest.AtlasDir)
}

func TestAtlasesEqualImagePNG(t *testing.T) {
	corpus.Long(t)
	compare := func(t *testing.T, root fs.FS) {
		for _, category := range []string{"muzzle", "body", "impact", "persistent"} {
			atlas, err := Load(t.Context(), FS(root), category)
			require.NoError(t, err)
			require.NotEmpty(t, atlas.Layers)
			for _, l := range atlas.Layers {
				data, err := fs.ReadFile(root, l.File)
				require.NoError(t, err)
				want, err := png.Decode(bytes.NewReader(data))
				require.NoError(t, err)
				assert.True(t, bytes.Equal(fixture.Pixels(want), l.Pixels), l.File)
			}
		}
	}
	t.Run("embedded", func(t *testing.T) { compare(t, samples.FS) })
	t.Run("real", func(t *testing.T) { compare(t, os.DirFS(corpus.Path(t, "atlases"))) })
}

func TestLoadsShareNothing(t *testing.T) {
	for _, src := range []Source{FS(sample()), HTTP(serve(t, http.FileServerFS(sample())))} {
		atlases := make([]*Atlas, 8)
		var all sync.WaitGroup
		for i := range atlases {
			all.Go(func() {
				var err error
				atlases[i], err = Load(t.Context(), src, "fx")
				assert.NoError(t, err)
			})
		}
		all.Wait()
		for _, atlas := range atlases {
			assertHolds(t, atlas, spark, smoke)
			clear(atlas.Layers[0].Pixels)
		}
	}
	assertNoGoroutineLeft(t)
}

// packed has one frame stored upright and one turned, on two pages.
func packed() fstest.MapFS {
	return fstest.MapFS{
		"ship/fx.manifest.json": {Data: []byte(`{"category": "fx", "format": "png-packed",
			"pages": [{"file": "a.png", "width": 6, "height": 4}, {"file": "pages/b.png", "width": 3, "height": 9}],
			"layers": [
				{"componentId": "still", "width": 8, "height": 8, "loopMode": "loop",
					"frames": [{"page": 0, "x": 1, "y": 0, "w": 5, "h": 4, "offsetX": 2, "offsetY": 3}]},
				{"componentId": "turned", "width": 9, "height": 9, "loopMode": "loop",
					"frames": [{"page": 1, "x": 0, "y": 1, "w": 7, "h": 3, "offsetX": 0, "offsetY": 0, "rotated": true}]}]}`)},
		"ship/a.png":       {Data: fixture.PNG(fixture.Noise(6, 4, 1))},
		"ship/pages/b.png": {Data: fixture.PNG(fixture.Noise(3, 9, 2))},
	}
}

func TestPackedManifest(t *testing.T) {
	files := packed()
	atlas, err := LoadFile(t.Context(), FS(files), "ship/fx.manifest.json")
	require.NoError(t, err)
	assert.Equal(t, fixture.Noise(3, 9, 2).Pix, atlas.Layers[1].Pixels)
	assert.Equal(t, image.Rect(0, 1, 3, 8), atlas.Clips[1].Frames[0].Stored())
	assert.Equal(t, []string{"create 1 6x9 2", "upload 0 1 6x4", "upload 1 1 3x9"}, uploaded(t, atlas).calls)

	files["ship/a.png"] = files["ship/pages/b.png"]
	_, err = LoadFile(t.Context(), FS(files), "ship/fx.manifest.json")
	assert.ErrorContains(t, err, "ship/fx.manifest.json: pages[0]: ship/a.png is 3x9, but it is listed as 6x4")
	atlas, err = LoadFile(t.Context(), FS(files), "ship/fx.manifest.json", Partial())
	require.NoError(t, err)
	require.Len(t, atlas.Clips, 1)
	assert.Equal(t, "turned", atlas.Clips[0].ID)
}

func TestLoadFileGoesByContent(t *testing.T) {
	files := sample()
	files["export.txt"] = files[manifestFile]
	atlas, err := LoadFile(t.Context(), FS(files), "export.txt")
	require.NoError(t, err)
	assertHolds(t, atlas, spark, smoke)

	atlas, err = LoadFile(t.Context(), FS(files), smokeFile)
	require.NoError(t, err)
	assertHolds(t, atlas, smoke)
	assert.Equal(t, []atlasformat.Frame{{W: 24, H: 16}}, atlas.Clips[0].Frames)
}

func TestNoNameLeadsOutOfTheRoot(t *testing.T) {
	for _, name := range []string{"", ".", "..", "../fx", "/fx", `..\fx`, "a/../../b"} {
		src := sourceFunc(func(_ context.Context, opened string) (io.ReadCloser, error) {
			assert.Equal(t, manifestFile, opened)
			return io.NopCloser(bytes.NewReader(fixture.Manifest("fx", fixture.Layer{ID: name}))), nil
		})
		_, asCategory := Load(t.Context(), src, name)
		_, asFile := LoadFile(t.Context(), src, name)
		for _, err := range []error{asCategory, asFile, refused(t, src, nil, "componentId")} {
			require.Error(t, err, name)
			assert.NotErrorIs(t, err, ErrUnavailable, name)
		}
	}
}

func TestWhatIsUnavailable(t *testing.T) {
	manifest := func(text string) Source { return FS(sampleWith(manifestFile, []byte(text))) }
	failing := func(file string, err error) Source {
		return sampleBut(file, func() (io.ReadCloser, error) { return nil, err })
	}
	for name, c := range map[string]struct {
		src         Source
		unavailable bool
		message     string
	}{
		"no manifest":      {FS(fstest.MapFS{}), true, manifestFile},
		"a folder":         {FS(fstest.MapFS{manifestFile + "/x": {}}), true, manifestFile},
		"source's error":   {failing(manifestFile, errors.New("offline")), true, manifestFile + ": offline"},
		"web page":         {manifest("\ufeff\n<!DOCTYPE html>\n<html>"), true, "web page"},
		"commented page":   {manifest("<!-- built by the site's own generator -->\n<HTML lang=en>"), true, "web page"},
		"property list":    {manifest(`<?xml version="1.0"?><!DOCTYPE plist><plist/>`), false, manifestFile},
		"other XML":        {manifest(`<sheet><metadata/><header/></sheet>`), false, manifestFile},
		"empty manifest":   {manifest(""), false, manifestFile},
		"broken manifest":  {manifest(`{"layers": [`), false, manifestFile},
		"reserved format":  {manifest(`{"format": "ktx2-astc"}`), false, "ktx2-astc"},
		"no image":         {FS(sampleWith(smokeFile, nil)), false, smokeFile},
		"image, passed on": {failing(smokeFile, ErrUnavailable), false, smokeFile},
		"nil source":       {FS(nil), false, "the Source is nil"},
		"nil reader":       {failing(manifestFile, nil), false, "neither a reader nor an error"},
		"bad address":      {HTTP("assets/vfx"), false, "must look like https://"},
	} {
		t.Run(name, func(t *testing.T) {
			err := refused(t, c.src, nil, c.message)
			assert.Equal(t, c.unavailable, errors.Is(err, ErrUnavailable), err)
		})
	}
	assert.ErrorAs(t, refused(t, manifest("{}"), nil), new(*atlasformat.Error))
	assert.ErrorIs(t, refused(t, manifest("<html></html>"), []Option{Limits(atlasformat.Limits{MetadataBytes: 5})}), ErrUnavailable)
}

func TestAwkwardReaders(t *testing.T) {
	data := sample()[smokeFile].Data
	reading := func(r io.Reader) Source {
		return sampleBut(smokeFile, func() (io.ReadCloser, error) { return io.NopCloser(r), nil })
	}
	assertHolds(t, mustLoad(t, reading(iotest.OneByteReader(bytes.NewReader(data)))), spark, smoke)
	assertHolds(t, mustLoad(t, reading(iotest.DataErrReader(bytes.NewReader(data)))), spark, smoke)
	assert.ErrorIs(t, refused(t, reading(iotest.TimeoutReader(bytes.NewReader(data))), nil, smokeFile), iotest.ErrTimeout)
	assert.ErrorIs(t, refused(t, reading(readerFunc(func([]byte) (int, error) { return 0, nil })), nil), io.ErrNoProgress)

	// With no size announced, a long file arrives in several chunks.
	data = fixture.WithChunk(data, "tEXt", make([]byte, 3<<20))
	assertHolds(t, mustLoad(t, reading(bytes.NewReader(data))), spark, smoke)
}

func TestCancellationInterruptsARead(t *testing.T) {
	for _, file := range []string{manifestFile, smokeFile} {
		ctx, cancel := context.WithCancel(t.Context())
		src := sampleBut(file, func() (io.ReadCloser, error) {
			r, w := io.Pipe()
			go func() {
				_, _ = w.Write(sample()[file].Data[:40])
				cancel()
			}()
			return r, nil
		})
		_, err := Load(ctx, src, "fx", Partial())
		assert.ErrorIs(t, err, context.Canceled)
		assert.NotErrorIs(t, err, ErrUnavailable)
		assertNoGoroutineLeft(t)
	}
}

func TestAPassedDeadlineIsNotUnavailable(t *testing.T) {
	ctx, cancel := context.WithDeadline(t.Context(), time.Unix(0, 0))
	defer cancel()
	_, err := Load(ctx, FS(fstest.MapFS{}), "fx")
	assert.ErrorIs(t, err, context.DeadlineExceeded)
	assert.NotErrorIs(t, err, ErrUnavailable)
}

func TestNoMessageQuotesMuchOfAManifest(t *testing.T) {
	long := strings.Repeat("x", 20_000)
	const layer = `"layerIndex": 0, "tileSize": 1, "gridCols": 1, "gridRows": 1, "frameCount": 1, "loopMode": "loop"`
	for _, rest := range []string{
		`"format": "png-grid", "layers": [{"componentId": "` + long + `", ` + layer + `}]`,
		`"format": "png-grid", "layers": [{"componentId": "a", "anchors": {"` + long + `": 1}, ` + layer + `}]`,
		`"format": "png-packed", "layers": [], "pages": [{"file": "../` + long + `", "width": 1, "height": 1}]`,
		`"format": "png-packed", "layers": [], "pages": [{"file": "` + long + `", "width": 1, "height": 1}]`,
	} {
		_, err := Load(t.Context(), FS(fstest.MapFS{manifestFile: {Data: []byte(`{"category": "fx", ` + rest + `}`)}}), "fx")
		require.Error(t, err)
		assert.Less(t, len(err.Error()), 400)
	}
}
