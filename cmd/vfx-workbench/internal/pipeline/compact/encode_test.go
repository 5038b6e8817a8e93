package compact

import (
	"context"
	"errors"
	"image"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/pagename"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/internal/ktx2"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

func TestBlocksHoldWhatTheLoaderWouldPrepare(t *testing.T) {
	codecs := everyCodec(t)
	for _, linear := range []bool{false, true} {
		out := compactLayers(t, with(func(o *Options) { o.Linear, o.MipLevels = linear, 0 }, codecs...), effects()...)
		want, err := out.after.Prepare(loader.Preparation{Linear: linear, Mipmaps: true})
		require.NoError(t, err)
		assert.Equal(t, image.Point{}, out.PageSize.Mod(image.Rect(0, 0, 64, 64)))
		for _, codec := range codecs {
			page := out.in(t, codec).Layers[0]
			assert.Equal(t, want.Layers[0].Prepared, page.Prepared)
			for _, clip := range want.Clips {
				for _, frame := range clip.Frames {
					assert.Zero(t, frame.X%4+frame.Y%4, "a frame starts on a block's edge")
					assert.Equal(t, want.Layers[0].Bounds(frame, clip.Blend), page.Bounds(frame, clip.Blend))
				}
			}
			for level, source := range levelsOf(&want.Layers[0]) {
				got, err := blocks.Decode(t.Context(), codec, page.Blocks[level], source.Width, source.Height, linear)
				require.NoError(t, err)
				var total, off float64
				for i, v := range source.Pix {
					total, off = total+float64(v), off+math.Abs(float64(v)-float64(got.Pix[i]))
				}
				assert.Less(t, off, total/4, "%s, level %d", codec, level)
			}
		}
	}
}

func TestEmptySpaceStaysEmptyAHundredDeep(t *testing.T) {
	codecs := everyCodec(t)
	ring := over(over(plain(64, black), image.Rect(1, 1, 63, 63), red), image.Rect(7, 7, 57, 57), black)
	out := compactLayers(t, with(nil, codecs...), strip("ring", fields{"blend": "additive"}, ring))
	for _, codec := range codecs {
		atlas, err := quality.Expand(t.Context(), out.in(t, codec))
		require.NoError(t, err)
		drawn := frame.Clip{Clip: &atlas.Clips[0], Atlas: atlas}.Drawn(atlas.Clips[0].Frames[0], false)
		assert.Empty(t, drawn.Cut(image.Rect(8, 8, 56, 56)).Trim(texel.Color).Pix, codec)
	}
}

func TestUnchangedPagesAreNotEncodedAgain(t *testing.T) {
	source, root, o := write(t, effects()...), t.TempDir(), with(nil, atlasformat.BC7, atlasformat.BC3)
	run := func() map[string]string {
		_, err := attempt(t, source, root, o)
		require.NoError(t, err)
		return tree(t, root)
	}
	first := run()
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	require.NoError(t, os.RemoveAll(root))
	assert.Equal(t, first, run(), "the number of cores changes nothing")

	// Swap in other blocks that claim the same source. Only reuse can keep them.
	names, _ := filepath.Glob(filepath.Join(root, "fx", "*.bc7.ktx2"))
	old, err := os.ReadFile(names[0])
	require.NoError(t, err)
	parsed, err := ktx2.Parse(old)
	require.NoError(t, err)
	page := ktx2.Page{Header: parsed.Header, Frames: parsed.Frames, Source: parsed.Source, Number: parsed.Number}
	for level := range 1 + ktx2.ReducedLevels {
		page.Levels = append(page.Levels, make([]byte, page.LevelBytes(level)))
	}
	marked, err := ktx2.Write(page)
	require.NoError(t, err)
	markedName := "fx/" + pagename.Of(0, atlasformat.BC7, marked)
	require.NoError(t, errors.Join(os.Remove(names[0]), os.WriteFile(filepath.Join(root, markedName), marked, 0o666)))
	listing := strings.Replace(first[manifestName], "fx/"+filepath.Base(names[0]), markedName, 1)
	require.NoError(t, errors.Join(os.WriteFile(filepath.Join(root, manifestName), []byte(listing), 0o666), os.Remove(filepath.Join(root, ledgerName))))
	assert.Contains(t, run()[manifestName], markedName)

	require.NoError(t, os.Truncate(filepath.Join(root, markedName), 300))
	assert.Equal(t, first, run(), "a damaged page is made again")

	o = Defaults()
	assert.Len(t, run(), 2, "the codecs' pages go when they are no longer listed")
}

func TestAnEncodeShowsProgressAndStopsOnCancel(t *testing.T) {
	entries, root := find(t, write(t, strip("a", nil, glow(256, 4, 1)...))), filepath.Join(t.TempDir(), "out")
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var seen []int
	_, _, err := Run(ctx, entries, root, with(nil, atlasformat.BC7), func(done, total int) {
		if seen = append(seen, done); 10*done > 6*total {
			cancel()
		}
	})
	assert.ErrorIs(t, err, context.Canceled)
	assert.True(t, slices.IsSorted(seen) && len(seen) > 2, seen)
	assert.NoDirExists(t, root)
}

func TestAUsersFieldIsGivenNoMeaning(t *testing.T) {
	source := write(t, strip("a", fields{"texelSize": "mine"}, glow(16, 1, 0)...))
	_, err := attempt(t, source, t.TempDir(), Defaults())
	require.NoError(t, err)
	_, err = attempt(t, source, t.TempDir(), with(nil, atlasformat.BC3))
	assert.ErrorContains(t, err, `layers[0] "a": "texelSize" is a field of your own`)
}

func TestARunOverAnEarlierOneGivesWhatAFreshOneDoes(t *testing.T) {
	root := t.TempDir()
	soft, other := effects()[0], strip("other", nil, glow(48, 5, 0.3)...)
	for _, step := range []struct {
		layers []fixture.Layer
		choose func(*Options)
	}{
		{[]fixture.Layer{soft}, func(o *Options) { o.Quality = 30 }},
		{[]fixture.Layer{other, soft}, func(o *Options) { o.Quality = 30 }},
		{[]fixture.Layer{other, soft}, func(o *Options) { o.Quality, o.Linear = 30, true }},
		{[]fixture.Layer{strip("other", nil, glow(48, 5, 0.5)...), soft}, func(o *Options) { o.Quality = 30 }},
		{[]fixture.Layer{other, soft}, func(o *Options) { o.Budget = 16 << 10 }},
	} {
		source, fresh, o := write(t, step.layers...), t.TempDir(), with(step.choose, atlasformat.BC7)
		o.Force = true // each source has a folder of its own
		for _, out := range []string{root, fresh} {
			_, err := attempt(t, source, out, o)
			require.NoError(t, err)
		}
		assert.Equal(t, tree(t, fresh), tree(t, root))
	}
}

func TestASearchIsRemembered(t *testing.T) {
	source, root, o := write(t, effects()[0]), t.TempDir(), with(func(o *Options) { o.Quality = 40 })
	scale := func() float64 {
		results, _, err := Run(t.Context(), find(t, source), root, o, quietly)
		require.NoError(t, err)
		return results[0].Clips[0].Scale
	}
	first := scale()
	// Only a run that takes these figures from the ledger can be misled by them.
	remembered := readLedger(root)
	for key := range remembered["fx"].Search {
		remembered["fx"].Search[key] = 100
	}
	require.NoError(t, os.WriteFile(filepath.Join(root, ledgerName), remembered.marshal(), 0o666))
	assert.Less(t, scale(), first)
}
