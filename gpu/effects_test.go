package gpu

import (
	"fmt"
	"image/color"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

// setOf has one effect, which shows a colour for a second.
func setOf(t *testing.T, c color.RGBA, fields string) *effect.Set {
	files := fixture.Atlas("fx", strip("dot", nil, c))
	files["set.effects.json"] = &fstest.MapFile{Data: fmt.Appendf(nil, `{"effects": {"e": {"emitters": [{"clip": "fx/dot", "life": 1%s}]}}}`, fields)}
	set, err := effect.Load(t.Context(), loader.FS(files), "set")
	require.NoError(t, err)
	return set
}

func playAt(player *effect.Player, e *effect.Effect, x, y float32) {
	player.Play(e, effect.PlayOptions{Pose: effect.Pose{Position: effect.Vec3{X: x, Y: y}}})
}

// effectPixel returns what a player makes of the pixel at 4, 4.
func (s *stage) effectPixel(effects *Effects, player *effect.Player) color.RGBA {
	s.t.Helper()
	s.clear()
	s.Begin(s.view)
	effects.Draw(player)
	require.NoError(s.t, s.End())
	return s.target.Read().RGBAAt(4, 4)
}

func TestSetsShareAnAtlasUntilTheLastEffectHasFinished(t *testing.T) {
	s := newStage(t, 8, Options{})
	effects, player := NewEffects(s.Renderer), effect.NewPlayer(effect.Options{})
	first, second := setOf(t, red, ""), setOf(t, red, `, "size": 2`)
	require.NoError(t, effects.Upload(first))
	require.NoError(t, effects.Upload(second))
	assert.Len(t, s.textures, 1)
	playAt(player, first.Effects()[0], 4, 4)
	effects.Release(first)
	effects.Release(second)
	assert.Equal(t, red, s.effectPixel(effects, player))
	player.Update(time.Second)
	assert.Equal(t, black, s.effectPixel(effects, player))
	assert.Empty(t, s.textures)

	playAt(player, first.Effects()[0], 4, 4)
	s.Begin(s.view)
	effects.Draw(player)
	assert.ErrorContains(t, s.End(), "fx/dot, whose set has not been uploaded")
}

func TestASetIsUploadedInStepsAndReplacedWhileItPlays(t *testing.T) {
	s := newStage(t, 8, Options{})
	effects, player := NewEffects(s.Renderer), effect.NewPlayer(effect.Options{})
	set, newer := setOf(t, red, ""), setOf(t, blue, "")
	require.NoError(t, effects.Upload(set))
	playAt(player, set.Effects()[0], 4, 4)
	steps := 0
	for done := false; !done; steps++ {
		var err error
		done, err = effects.UploadStep(newer, 64)
		require.NoError(t, err)
		require.Equal(t, red, s.effectPixel(effects, player))
	}
	assert.GreaterOrEqual(t, steps, 4)
	require.NoError(t, effects.Replace(set, newer))
	assert.Equal(t, blue, s.effectPixel(effects, player))
	assert.Len(t, s.textures, 1)

	s.device.fullOnAllocate = true
	require.Error(t, effects.Replace(set, setOf(t, green, "")))
	require.ErrorContains(t, effects.Replace(set, nil), "the Set is nil")
	assert.Equal(t, blue, s.effectPixel(effects, player))
}

func TestAnEffectsColourIsLightOnALinearRenderer(t *testing.T) {
	s := newStage(t, 8, Options{Linear: true})
	effects, player, set := NewEffects(s.Renderer), effect.NewPlayer(effect.Options{}), setOf(t, white, `, "color": "#ff8000"`)
	require.NoError(t, effects.Upload(set))
	playAt(player, set.Effects()[0], 4, 4)
	requireColor(t, color.RGBA{255, 55, 0, 255}, s.effectPixel(effects, player))
}

func TestEffectsNeverRunOutOfRamps(t *testing.T) {
	s := newStage(t, 8, Options{})
	effects, player, set := NewEffects(s.Renderer), effect.NewPlayer(effect.Options{}), setOf(t, white, `, "recolor": true`)
	require.NoError(t, effects.Upload(set))
	for i := range 300 {
		c := color.NRGBA{uint8(i), uint8(i / 2), 9, 255}
		ramp, err := effect.NewRamp(c, c)
		require.NoError(t, err)
		player.Clear()
		player.Play(set.Effects()[0], effect.PlayOptions{Ramp: ramp, Pose: effect.Pose{Position: effect.Vec3{X: 4, Y: 4}}})
		requireColor(t, color.RGBA(c), s.effectPixel(effects, player))
	}
}

func TestAllSampleEffectsAndASpriteShareOneDrawCall(t *testing.T) {
	s := newStage(t, 64, Options{Mipmaps: true})
	set, err := effect.Load(t.Context(), loader.FS(samples.FS), "samples")
	require.NoError(t, err)
	effects, player := NewEffects(s.Renderer), effect.NewPlayer(effect.Options{})
	require.NoError(t, effects.Upload(set))
	require.NoError(t, s.SetDepth(Depth{Texture: depthTexture(64, 64, 1)}))
	for _, e := range set.Effects() {
		if e.ID() != "explosion" { // whose vectors leave room for four atlases, and the samples have five
			playAt(player, e, 32, 32)
		}
	}
	player.Update(100 * time.Millisecond)
	lightning, _ := effects.Clip("body", "lightning")
	gather := func() {
		s.Begin(s.view)
		s.Draw(lightning.Sprite(32, 32))
		effects.Draw(player)
	}
	gather()
	require.NoError(t, s.End())
	assert.Greater(t, s.Stats().Sprites, 50)
	assert.Equal(t, 1, s.Stats().DrawCalls)
	assert.Zero(t, testing.AllocsPerRun(5, func() {
		gather()
		require.NoError(t, s.Renderer.scene.reset())
	}))
}
