package compact

import (
	"fmt"
	"image"
	"image/color"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestABudgetIsSharedByAllAtlasesAtOneQuality(t *testing.T) {
	corpus.Long(t)
	files := fixture.Atlas("a", strip("soft", nil, glow(128, 4, 0.15)...))
	maps.Copy(files, fixture.Atlas("b", strip("fine", nil, glow(128, 4, 0.6)...)))
	source := fixture.Write(t, t.TempDir(), files)
	for _, codecs := range [][]atlasformat.Codec{nil, {atlasformat.BC7}} {
		var form footprint.Form
		run := func(budget int64) (total int64, clips []ClipResult, err error) {
			o := with(func(o *Options) { o.Budget = budget }, codecs...)
			form = o.counted()
			results, _, err := Run(t.Context(), find(t, source), t.TempDir(), o, quietly)
			for _, r := range results {
				total, clips = total+r.Memory(form), append(clips, r.Clips...)
			}
			return total, clips, err
		}
		full, clips, err := run(1 << 30)
		require.NoError(t, err)
		assert.Equal(t, []float64{1, 1}, scalesIn(Result{Clips: clips}))

		total, clips, err := run(full / 4)
		require.NoError(t, err)
		assert.LessOrEqual(t, total, full/4)
		assert.Greater(t, total, full/6)
		assert.Less(t, clips[0].Scale, clips[1].Scale)
		assert.InDelta(t, float64(clips[0].Quality[len(codecs)]), float64(clips[1].Quality[len(codecs)]), 3)

		_, _, err = run(1)
		require.ErrorContains(t, err, "nothing fits in 1 byte")
		least, _ := strconv.ParseInt(regexp.MustCompile(`\((\d+) bytes`).FindStringSubmatch(err.Error())[1], 10, 64)
		_, _, err = run(least)
		assert.NoError(t, err)
		_, _, err = run(least - 1)
		assert.Error(t, err)
	}
}

func TestThePageSizeHoldsBackOnlyTheClipThatPassesIt(t *testing.T) {
	o := within(64)
	o.Budget = 1 << 30
	out := compactLayers(t, o, strip("large", nil, glow(128, 1, 0.05)...), strip("small", nil, glow(48, 2, 0.05)...))
	assert.InDelta(t, 0.56, out.Clips[0].Scale, 0.06)
	assert.Equal(t, 1.0, out.Clips[1].Scale)
	require.Len(t, out.Notices, 1)
	assert.Contains(t, fmt.Sprint(out.Notices), "fx/large is scaled down to fit a page of 64x64 px")
}

func TestABudgetShowsProgressWithinItsRounds(t *testing.T) {
	var seen []int
	_, _, err := Run(t.Context(), find(t, write(t, effects()...)), t.TempDir(), with(func(o *Options) { o.Budget = 20 << 10 }), func(done, total int) {
		seen = append(seen, 100*done/total)
	})
	require.NoError(t, err)
	assert.True(t, slices.IsSorted(seen), seen)
	early := slices.DeleteFunc(slices.Compact(seen), func(percent int) bool { return percent > 25 })
	assert.Greater(t, len(early), 10, early)
}

func TestASmallChangeUnderABudgetLeavesTheOtherAtlasesAlone(t *testing.T) {
	root, o := t.TempDir(), with(func(o *Options) { o.Budget = 48 << 10 }, atlasformat.BC7)
	ship := func(ripple float64) shipped {
		files := fixture.Atlas("kept", strip("fine", nil, glow(256, 3, 0.3)...))
		maps.Copy(files, fixture.Atlas("edited", strip("small", nil, glow(32, 1, ripple)...)))
		_, err := attempt(t, fixture.Write(t, t.TempDir(), files), root, o)
		require.NoError(t, err)
		return readLedger(root)["kept"]
	}
	before, after := ship(0.1), ship(0.9)
	assert.Less(t, before.Result.Clips[0].Scale, 1.0)
	assert.Equal(t, before.Input, after.Input, "so its pages were not made again")
	assert.Equal(t, before.Search, after.Search, "and no new scale was tried")
}

func TestABudgetCountsThePNGOfAnAtlasThatLosesTheFirstCodec(t *testing.T) {
	source := fixture.Write(t, t.TempDir(), fixture.Atlas("fx", smoke("smoke", 255), strip("fine", fields{"blend": "additive"}, glow(64, 2, 1)...)))
	o := with(func(o *Options) { o.Own = map[string]atlasformat.Ship{"fx/fine": {Quality: 42}} }, atlasformat.BC3, atlasformat.BC7)
	o.Budget = 70 << 10
	results, _, err := Run(t.Context(), find(t, source), t.TempDir(), o, quietly)
	require.NoError(t, err)
	require.Equal(t, []atlasformat.Codec{"", atlasformat.BC7}, []atlasformat.Codec{results[0].Forms[1].Codec, results[0].Forms[2].Codec})
	assert.LessOrEqual(t, results[0].Memory(o.counted()), o.Budget)

	o.Budget = 20 << 10
	_, _, err = Run(t.Context(), find(t, source), t.TempDir(), o, quietly)
	assert.ErrorContains(t, err, "counting the PNG pages of fx, where a clip falls short in bc3")
}

func TestABudgetGoesByAllFramesWhereAFewWouldMislead(t *testing.T) {
	// The few frames that a search tries are all empty, and so are exact at any scale.
	frames := slices.Repeat([]*image.NRGBA{plain(96, color.NRGBA{})}, 8)
	frames[0] = glow(96, 1, 0.4)[0]
	layers := []fixture.Layer{strip("flash", nil, frames...), strip("even", nil, glow(96, 8, 0.4)...)}
	bulk := strip("bulk", nil, slices.Repeat([]*image.NRGBA{plain(2048, color.NRGBA{})}, mostThoroughTexels/(2048*2048))...)
	for name, layers := range map[string][]fixture.Layer{"small": layers, "large": append(layers, bulk)} {
		t.Run(name, func(t *testing.T) {
			if name == "large" {
				corpus.Long(t)
			}
			out := compactLayers(t, with(func(o *Options) { o.Budget = 24 << 10 }, atlasformat.BC7), layers...)
			assert.Greater(t, out.Clips[0].Quality[1], out.Clips[1].Quality[1]-2)
		})
	}
}
