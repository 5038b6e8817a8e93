package gpu

import (
	"image"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

func TestHeldClipsFollowTheirIDs(t *testing.T) {
	s := newStage(t, 8, Options{})
	first := load(t, strip("kept", nil, red, red, red), strip("dropped", nil, white))
	texture := s.upload(first)
	kept, dropped := clipOf(t, texture, "kept").Sprite(4, 4), clipOf(t, texture, "dropped").Sprite(4, 4)
	kept.Age = 2 * frameTime

	require.NoError(t, texture.Replace(load(t, strip("new", nil, green), strip("kept", nil, blue))))
	require.Equal(t, blue, s.pixel(kept, dropped))
	require.Equal(t, green, s.pixel(clipOf(t, texture, "new").Sprite(4, 4)))
	require.True(t, dropped.Done())
	_, ok := texture.Clip("dropped")
	require.False(t, ok)

	require.NoError(t, texture.Replace(load(t)))
	require.Equal(t, black, s.pixel(kept, dropped))

	require.NoError(t, texture.Replace(first))
	require.Equal(t, white, s.pixel(dropped))
	require.False(t, dropped.Done())
}

func TestFailedReplaceKeepsTheOldAtlas(t *testing.T) {
	s := newStage(t, 8, Options{Mipmaps: true})
	texture := s.upload(load(t, strip("c", nil, white)))
	require.NoError(t, texture.Replace(load(t, strip("c", nil, red)))) // the first also compiles shaders
	sprite, objects := clipOf(t, texture, "c").Sprite(4, 4), s.device.objects
	fails := func(atlas *loader.Atlas, want string) {
		t.Helper()
		require.ErrorContains(t, texture.Replace(atlas), want)
		require.Equal(t, red, s.pixel(sprite))
		require.Equal(t, objects, s.device.objects)
	}
	broken := func(change func(*loader.Atlas)) *loader.Atlas {
		atlas := withoutBounds(t, load(t, strip("c", nil, blue)), s.options)
		change(atlas)
		return atlas
	}
	fails(nil, "nil")
	fails(broken(func(a *loader.Atlas) { a.Layers[0].Pixels = []byte{1} }), "Pixels has 1 bytes")
	fails(broken(func(a *loader.Atlas) { a.Clips[0].Frames[0].Layer = 3 }), "Frames[0]")
	fails(broken(func(a *loader.Atlas) { a.Clips[0].Width = 1 << 16 }), "canvas of 65536x8")
	fails(broken(func(a *loader.Atlas) { a.Layers[0].Mipmaps[0] = nil }), "Mipmaps[0]")
	fails(broken(func(a *loader.Atlas) { a.Layers[0].Mipmaps[0] = image.NewRGBA(image.Rect(0, 0, 2, 2)) }), "Mipmaps[0]")

	good := load(t, strip("c", nil, blue))
	s.device.fullOnCopy = true
	fails(good, "out of memory")
	s.device.fullOnAllocate = true
	fails(good, "out of memory")
}

func TestDeviceLimitsAreCheckedBeforeAllocating(t *testing.T) {
	s := newStage(t, 8, Options{})
	s.device.limits = map[uint32]int32{glapi.MaxTextureSize: 16, glapi.MaxArrayTextureLayers: 2}
	_, err := s.Upload(load(t, strip("wide", nil, red, red, red)))
	require.ErrorContains(t, err, "24x8 px and 1 layer is past this device's limit of 16x16 px and 2 layers")
	_, err = s.Upload(load(t, strip("deep", fields{"layerIndex": 2}, red)))
	require.ErrorContains(t, err, "8x8 px and 3 layers is past")
	require.Zero(t, s.device.allocations)
	require.Equal(t, red, s.pixel(s.clip(load(t, strip("fits", fields{"layerIndex": 1}, red, red))).Sprite(4, 4)))
}

func TestQueuedSpritesOutliveReplaceAndRelease(t *testing.T) {
	s := newStage(t, 24, Options{})
	texture := s.upload(load(t, strip("c", nil, red)))
	clip := clipOf(t, texture, "c")
	s.clear()
	s.Begin(s.view)
	s.Draw(clip.Sprite(4, 4))
	require.NoError(t, texture.Replace(load(t, strip("c", nil, blue))))
	s.Draw(clip.Sprite(12, 4))
	require.NoError(t, texture.Replace(load(t, strip("c", nil, white))))
	s.Draw(clip.Sprite(20, 4))
	texture.Release()
	objects := s.device.objects
	require.NoError(t, s.End())
	require.Equal(t, tiles(8, 8, red, blue, white).Pix, s.target.Read().Pix[:24*8*4])
	require.Equal(t, objects-3, s.device.objects)
}

func TestPartialAtlasDrawsWhatLoaded(t *testing.T) {
	s := newStage(t, 8, Options{Mipmaps: true})
	files := fixture.Atlas("test", strip("lost", nil, green, green), strip("c", nil, red))
	delete(files, "test/lost.png")
	atlas, err := loader.Load(t.Context(), loader.FS(files), "test", loader.Partial())
	require.NoError(t, err)
	texture := s.upload(atlas)
	_, ok := texture.Clip("lost")
	require.False(t, ok)
	require.Equal(t, red, s.pixel(clipOf(t, texture, "c").Sprite(4, 4)))
}

func TestATextureListsWhatItHolds(t *testing.T) {
	s := newStage(t, 8, Options{Mipmaps: true})
	texture := s.upload(load(t, strip("b", nil, red, red), strip("a", nil, blue)))
	require.Equal(t, []Clip{clipOf(t, texture, "b"), clipOf(t, texture, "a")}, texture.Clips())
	require.Equal(t, int64(4*2*(16*8+8*4+4*2+2)), texture.Bytes())
	require.True(t, s.device.AttachSlice(texture.ID(), 0, 1))
	require.Equal(t, blue, glapi.ReadImage(s.device, 8, 8).RGBAAt(4, 4))

	require.NoError(t, texture.Replace(load(t, strip("a", nil, red))))
	require.Len(t, texture.Clips(), 1)
	texture.Release()
	require.Equal(t, []any{0, int64(0), uint32(0)}, []any{len(texture.Clips()), texture.Bytes(), texture.ID()})
}
