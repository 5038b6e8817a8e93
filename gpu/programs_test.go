package gpu

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestABusySceneLinksFewProgramsAndNoneWhileItPlays(t *testing.T) {
	s, atlas := newStage(t, 8, Options{}), load(t, fixture.Sliding("box"))
	assert.Zero(t, s.device.waits, "New does not wait for its links")
	var textures []*Texture
	var sprites []Sprite
	for range 4 {
		textures = append(textures, s.upload(atlas))
		sprites = append(sprites, fading(clipOf(t, textures[len(textures)-1], "box"), 50))
	}
	sprites[0].Ramp, sprites[1].Softness, sprites[2].Erode = s.ramp(Color{}, Color{1, 1, 1, 1}), 1, 0.5
	require.NoError(t, s.SetDepth(Depth{Texture: depthTexture(8, 8, 1)}))
	assert.LessOrEqual(t, s.device.links, 12)

	s.device.links, s.device.waits = 0, 0
	require.NoError(t, s.scene(sprites...))
	assert.Equal(t, 1, s.Stats().DrawCalls)
	require.NoError(t, textures[0].Replace(atlas))
	require.NoError(t, s.scene(sprites...))
	assert.Zero(t, s.device.links+s.device.waits)
}

func TestStepWaitsForNoShader(t *testing.T) {
	s := newStage(t, 8, Options{})
	first := s.square(red)
	s.device.linking, s.device.waits = true, 0
	transfer, err := s.StartUpload(load(t, strip("c", nil, blue)))
	require.NoError(t, err)
	for range 3 {
		done, err := transfer.Step(math.MaxInt)
		require.NoError(t, err)
		require.False(t, done)
		require.Equal(t, red, s.pixel(first))
	}
	require.Zero(t, s.device.waits)
	s.device.linking = false
	done, err := transfer.Step(0)
	require.NoError(t, err)
	require.True(t, done)
	require.Equal(t, blue, s.pixel(first, clipOf(t, transfer.Texture(), "c").Sprite(4, 4)))
}

func TestATransferAsksForErrorsOnce(t *testing.T) {
	s := newStage(t, 8, Options{Mipmaps: true})
	transfer, err := s.StartUpload(shipped(t, fixture.Shipping{Pages: 2}))
	require.NoError(t, err)
	s.device.errorChecks = 0
	for done := false; !done; {
		done, err = transfer.Step(1000)
		require.NoError(t, err)
	}
	assert.Equal(t, 1, s.device.errorChecks)
}
