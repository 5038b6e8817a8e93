package ebitenvfx_test

import (
	"image"
	"image/color"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/ebitenvfx"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func setOf(t *testing.T, layer fixture.Layer) *effect.Set {
	set, err := effect.NewSet("set", []byte(`{"effects": {"e": {"emitters": [{"clip": "fx/dot", "life": 1}]}}}`), load(t, layer))
	require.NoError(t, err)
	return set
}

func TestEffectsAreSeenThroughGeoMAmongOtherSprites(t *testing.T) {
	var effects ebitenvfx.Effects
	var batch ebitenvfx.Batch
	set, player, size := setOf(t, flat("dot", red)), effect.NewPlayer(effect.Options{Space: effect.YUp}), image.Pt(16, 16)
	player.Play(set.Effects()[0], effect.PlayOptions{Pose: effect.Pose{Position: effect.Vec3{X: 1000, Y: 8}}})
	player.Play(set.Effects()[0], effect.PlayOptions{}) // out of view
	effects.GeoM = placed(1, -1, 0, -992, 16)
	require.ErrorContains(t, effects.Draw(ebiten.NewImage(16, 16), player), "call Effects.Upload first")
	require.NoError(t, effects.Upload(set))
	sprite := newClip(t, flat("other", green))
	gather := func() {
		batch.Add(sprite, nil)
		require.NoError(t, effects.AddTo(&batch, image.Rectangle{Max: size}, player))
	}
	gather()
	picture := paint(size, none, batch.Flush)
	assert.Equal(t, green, picture.RGBAAt(1, 1))
	assert.Equal(t, red, picture.RGBAAt(11, 11))
	assert.Equal(t, ebitenvfx.Stats{Sprites: 2, DrawCalls: 1}, batch.Stats())

	require.NoError(t, effects.Replace(set, setOf(t, flat("dot", blue))))
	effects.Release(set)
	gather()
	assert.Equal(t, blue, paint(size, none, batch.Flush).RGBAAt(11, 11))
	player.Update(time.Second)
	gather()
	_, held := effects.Clip("fx", "dot")
	assert.False(t, held)
}

func TestEveryPlayerInABatchKeepsItsRamps(t *testing.T) {
	set, err := effect.NewSet("set", []byte(`{"effects": {"e": {"emitters": [{"clip": "fx/dot", "life": 1, "recolor": true}]}}}`), load(t, flat("dot", red)))
	require.NoError(t, err)
	var effects ebitenvfx.Effects
	var batch ebitenvfx.Batch
	require.NoError(t, effects.Upload(set))
	const count = 100
	size := image.Pt(16*count, 16)
	for frame := range 4 { // more ramps in all than there is room for
		for i := range count {
			c := color.NRGBA{uint8(2 * i), uint8(60 * frame), 0, 255}
			ramp, err := effect.NewRamp(c, c)
			require.NoError(t, err)
			player := effect.NewPlayer(effect.Options{})
			player.Play(set.Effects()[0], effect.PlayOptions{Pose: effect.Pose{Position: effect.Vec3{X: float32(16*i + 8), Y: 8}}, Ramp: ramp})
			require.NoError(t, effects.AddTo(&batch, image.Rectangle{Max: size}, player))
		}
		picture := paint(size, none, batch.Flush)
		for i := range count {
			require.Equal(t, color.RGBA{uint8(2 * i), uint8(60 * frame), 0, 255}, picture.RGBAAt(16*i+8, 8))
		}
	}
}
