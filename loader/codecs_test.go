package loader

import (
	"bytes"
	"context"
	"image"
	"io"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

const (
	bc7  = atlasformat.BC7
	bc3  = atlasformat.BC3
	astc = atlasformat.ASTC
)

// watched is a Source that notes which files are opened.
type watched struct {
	Source
	mu     sync.Mutex
	opened []string
}

func watching(files fstest.MapFS) *watched { return &watched{Source: FS(files)} }

func (w *watched) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.opened = append(w.opened, name)
	return w.Source.Open(ctx, name)
}

func (w *watched) files() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Compact(slices.Sorted(slices.Values(w.opened)))
}

func TestOneFormOfEachPageIsFetched(t *testing.T) {
	corpus.Long(t)
	linear := Prepare(Preparation{Linear: true})
	for name, c := range map[string]struct {
		linearBlocks bool
		opts         []Option
		want         atlasformat.Codec
	}{
		"nothing asked":           {want: ""},
		"none accepted":           {opts: []Option{Codecs()}},
		"the first":               {opts: []Option{Codecs(astc, bc7)}, want: astc},
		"the first that is there": {opts: []Option{Codecs("etc2", bc3)}, want: bc3},
		"in capitals":             {opts: []Option{Codecs("BC7")}, want: bc7},
		"a linear host":           {opts: []Option{Codecs(bc7), linear}},
		"linear blocks":           {linearBlocks: true, opts: []Option{Codecs(bc7)}},
		"both linear":             {linearBlocks: true, opts: []Option{Codecs(bc7), linear}, want: bc7},
	} {
		src := watching(fixture.Shipping{Pages: 2, Linear: c.linearBlocks}.Files())
		atlas := mustLoad(t, src, c.opts...)
		assert.Equal(t, c.want, atlas.Codec, name)
		assert.Equal(t, []string{manifestFile, fixture.ShippedFile(0, c.want), fixture.ShippedFile(1, c.want)}, src.files(), name)
		assert.Equal(t, c.want == "", atlas.Layers[1].Pixels != nil, name)
	}
	assert.Empty(t, mustLoad(t, FS(sample()), Codecs(bc7)).Codec)
}

func TestBlocksComePrepared(t *testing.T) {
	src := FS(fixture.Shipping{Pages: 2}.Files())
	atlas := mustLoad(t, src, Codecs(bc7))
	layer := &atlas.Layers[1]
	assert.Equal(t, int64(2*64*64), atlas.TextureBytes())
	assert.Len(t, layer.Blocks, 5)
	assert.Equal(t, image.Rect(0, 0, 16, 32), layer.Bounds(atlas.Clips[1].Frames[0], atlasformat.BlendAlpha))
	same, err := atlas.Prepare(Preparation{Mipmaps: true})
	require.NoError(t, err)
	assert.Same(t, atlas, same)
	_, err = atlas.Prepare(Preparation{Linear: true})
	assert.ErrorContains(t, err, "Linear: false")

	flat := mustLoad(t, src, Codecs(bc7), Prepare(Preparation{}))
	assert.Equal(t, layer.Blocks[:1], flat.Layers[1].Blocks)
	_, err = flat.Prepare(Preparation{Mipmaps: true})
	assert.ErrorContains(t, err, "without its mipmaps")
}

func TestABadPageIsAnErrorAndNoFallback(t *testing.T) {
	files, name := fixture.Shipping{Pages: 2}.Files(), fixture.ShippedFile(1, bc7)
	good := files[name].Data
	patched := func(at int, value byte) []byte {
		data := slices.Clone(good)
		data[at] = value
		return data
	}
	manifest := func(old, now string) fstest.MapFS {
		return changed(maps.Clone(files), manifestFile, bytes.ReplaceAll(files[manifestFile].Data, []byte(old), []byte(now)))
	}
	with := func(data []byte) fstest.MapFS { return changed(maps.Clone(files), name, data) }
	for want, broken := range map[string]fstest.MapFS{
		"file does not exist":        with(nil),
		"is cut short":               with(good[:len(good)-1]),
		"its checksum is wrong":      with(patched(len(good)-3, 0x55)),
		"Basis Universal":            with(patched(12, 0)),
		"16448x64 px of bc7, but is": with(patched(21, 0x40)),
		"of bc3, but is listed as":   with(files[fixture.ShippedFile(1, bc3)].Data),
		"of bc7 in sRGB, but is":     with(fixture.Shipping{Pages: 2, Linear: true}.Files()[name].Data),
		"not a KTX2 file":            with(files[fixture.ShippedFile(1, "")].Data),
		"a web page, not a KTX2":     with([]byte("<!doctype html>")),
		"not made for the frame":     manifest(`"page": 1, "x": 16`, `"page": 1, "x": 20`),
		"with its alpha mode":        manifest(`"p1",`, `"p1", "alpha": "premultiplied",`),
	} {
		err := refused(t, FS(broken), []Option{Codecs(bc7, bc3)}, "pages[1]", name, want)
		assert.ErrorAs(t, err, new(*LayerError))
		assert.Len(t, mustLoad(t, FS(broken), Codecs(bc7), Partial()).Clips, 1, want)
	}
	err := refused(t, FS(files), []Option{Codecs(bc7), Limits(atlasformat.Limits{FileBytes: 100})}, "larger than the limit")
	assert.ErrorAs(t, err, new(*atlasformat.LimitError))
	for want, data := range map[string][]byte{"load the manifest that lists it": good, "Basis Universal": patched(12, 0)} {
		_, err = LoadFile(t.Context(), FS(with(data)), name)
		assert.ErrorContains(t, err, want)
	}
}

func TestAWatchFollowsTheCodecsFiles(t *testing.T) {
	files, name := fixture.Shipping{Pages: 1}.Files(), fixture.ShippedFile(0, bc3)
	root := fixture.Write(t, t.TempDir(), files)
	updates := Watch(t.Context(), FS(os.DirFS(root)), "fx", Codecs(bc3), PageByPage(), PollInterval(time.Millisecond))
	assert.NotNil(t, (<-updates).Atlas.Layers[0].Blocks)
	require.NoError(t, os.Truncate(filepath.Join(root, name), 200))
	assert.ErrorContains(t, (<-updates).Err, "cut short")
	fixture.Write(t, root, files)
	assert.Equal(t, bc3, (<-updates).Atlas.Codec)
}

// blockRecorder is a BlockBatch that notes its calls.
type blockRecorder struct{ recorder }

func (r *blockRecorder) CreateBlockAtlas(codec string, srgb bool, width, height, count, levels int) error {
	return r.note("create %s %t %dx%dx%d, %d", codec, srgb, width, height, count, levels)
}

func (r *blockRecorder) UploadBlocks(index, level, width, height int, blocks []byte) error {
	return r.note("%d.%d %dx%d, %d", index, level, width, height, len(blocks))
}

func TestABatchMustOptInToBlocksAndToScale(t *testing.T) {
	src := FS(fixture.Shipping{Pages: 1, Linear: true, Scaled: true}.Files())
	var plain recorder
	assert.ErrorContains(t, Upload(&plain, mustLoad(t, src)), `clip "p0" is scaled`)
	for _, lazily := range []Option{nil, PageByPage()} {
		atlas := mustLoad(t, src, Codecs(astc), Prepare(Preparation{Linear: true, Mipmaps: true}), lazily)
		assert.ErrorContains(t, UploadScaled(&plain, atlas), "no loader.BlockBatch")
		var blocks blockRecorder
		require.NoError(t, UploadScaled(&blocks, atlas))
		assert.Equal(t, []string{"create astc true 64x64x1, 5", "0.0 64x64, 4096", "0.1 32x32, 1024", "0.2 16x16, 256", "0.3 8x8, 64", "0.4 4x4, 16"}, blocks.calls)
	}
	assert.Empty(t, plain.calls)
	assert.NoError(t, UploadScaled(&plain, mustLoad(t, src)))
}

func TestBlocksMadeByHandAreChecked(t *testing.T) {
	for want, spoil := range map[string]func(*Atlas){
		"Blocks[1] has 3 bytes":    func(a *Atlas) { a.Layers[0].Blocks[1] = make([]byte, 3) },
		"if the atlas has a Codec": func(a *Atlas) { a.Codec = "" },
		"Prepared to say":          func(a *Atlas) { a.Layers[0].Prepared = nil },
		"TexelSize is {NaN 1}":     func(a *Atlas) { a.Clips[0].TexelSize = atlasformat.Point{X: math.NaN(), Y: 1} },
		"within the 16x32 canvas":  func(a *Atlas) { a.Clips[0].TexelSize.X = 2 },
	} {
		atlas := mustLoad(t, FS(fixture.Shipping{Pages: 1}.Files()), Codecs(bc7))
		spoil(atlas)
		assert.ErrorContains(t, UploadScaled(&blockRecorder{}, atlas), want)
	}
}
