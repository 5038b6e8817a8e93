package compact

import (
	"image"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func TestClipsStayOnFewPagesForLittleMoreMemory(t *testing.T) {
	corpus.Long(t)
	for seed := range uint64(2) {
		const clips = 24
		random := rand.New(rand.NewPCG(seed, 0))
		var pieces []*piece
		for clip := range clips {
			side, frames := 30+random.IntN(190), 10+random.IntN(30)
			for frame := range frames { // as an effect grows
				grown := side * (frame + frames/2) / (frames + frames/2)
				pieces = append(pieces, &piece{Image: texel.Image{Width: grown, Height: grown - random.IntN(grown/3)}, clip: clip})
			}
		}
		lay := func(spare float64) (memory int64, pages, touched int) {
			o := with(func(o *Options) { o.MaxSize = image.Pt(1024, 1024) }, atlasformat.BC7)
			size, pages, err := arrange(t.Context(), pieces, spare, o)
			require.NoError(t, err)
			seen := map[[2]int]bool{}
			for i, p := range pieces {
				seen[[2]int{p.clip, p.page}] = true
				require.True(t, p.rect().In(image.Rectangle{Max: size}))
				require.False(t, slices.ContainsFunc(pieces[:i], func(q *piece) bool { return q.page == p.page && q.rect().Overlaps(p.rect()) }))
			}
			return area(size) * int64(pages), pages, len(seen)
		}
		least, _, scattered := lay(0)
		memory, pages, touched := lay(mostSpare)
		t.Logf("%d pages, %.1f%% more memory; clips touch %d pages, against %d", pages, 100*float64(memory)/float64(least)-100, touched, scattered)
		assert.LessOrEqual(t, float64(memory), 1.03*float64(least))
		assert.LessOrEqual(t, touched, clips+2*pages)
	}
}
