package ebitenvfx_test

import (
	"context"
	"image"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/ebitenvfx"
)

func TestAReplacementIsSpreadOverSteps(t *testing.T) {
	atlas := newAtlas(t, load(t, flat("0", red)))
	clip, small := atlas.Clips()[0], atlas.Bytes()
	transfer, err := atlas.StartReplace(opaque(256, 256, atlasformat.Frame{W: 256, H: 256}))
	require.NoError(t, err)
	steps := 0
	for done := false; !done; steps++ {
		require.Equal(t, red, colorOf(clip, nil))
		done, err = transfer.Step(16 << 10)
		require.NoError(t, err)
		runtime.Gosched()
	}
	assert.GreaterOrEqual(t, steps, 256*256*4/(16<<10))
	assert.Equal(t, white, colorOf(clip, nil))
	assert.Greater(t, atlas.Bytes(), max(small, 256*256*4*4/3))
	assert.Less(t, atlas.Bytes(), int64(256*256*4*2))
}

func TestALaterReplacementCancelsAnEarlierOne(t *testing.T) {
	atlas := newAtlas(t, load(t, flat("a", red)))
	clip := atlas.Clips()[0]
	first, err := atlas.StartReplace(load(t, flat("a", green)))
	require.NoError(t, err)
	require.NoError(t, atlas.Replace(load(t, flat("a", blue))))
	_, err = first.Step(1 << 20)
	require.ErrorIs(t, err, context.Canceled)
	assert.Equal(t, blue, colorOf(clip, nil))
	atlas.Deallocate()
	assert.Zero(t, atlas.Bytes())
	assert.Zero(t, clip.Model().Duration())
}

func TestAtlasesShareASheetThatGrowsUnderThem(t *testing.T) {
	var batch ebitenvfx.Batch
	first := newClip(t, flat("red", red))
	for range 12 {
		batch.Add(newAtlas(t, opaque(300, 300, atlasformat.Frame{W: 300, H: 300})).Clips()[0], nil)
		batch.Add(first, nil)
	}
	picture := paint(image.Pt(8, 8), none, batch.Flush)
	assert.Equal(t, red, picture.RGBAAt(1, 1))
	assert.Equal(t, white, picture.RGBAAt(6, 6))
	assert.Equal(t, ebitenvfx.Stats{Sprites: 24, DrawCalls: 1}, batch.Stats())
}
