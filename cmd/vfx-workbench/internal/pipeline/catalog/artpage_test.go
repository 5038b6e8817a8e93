package catalog

import (
	"image"
	"path/filepath"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestVideoAndAnimatedPNGPlayAtTheirRate(t *testing.T) {
	frames := []image.Image{fixture.Noise(6, 4, 1), fixture.Noise(6, 4, 2), fixture.Noise(6, 4, 3)}
	for name, options := range map[string]string{"a.MOV": "-c:v png", "a.png": "-f apng"} {
		file := filepath.Join(t.TempDir(), name)
		fixture.Video(t, file, frames, "24", options)
		_, atlas := openArt(t, file)
		require.Len(t, atlas.Clips[0].Frames, 3)
		assert.Equal(t, 24.0, atlas.Clips[0].FPS)
		assert.Equal(t, fixture.Pixels(frames[2]), framePixels(atlas, 2))
		assert.Empty(t, Warnings(atlas))
	}
}

func TestEXRsPlayPremultipliedAndPassesAreNotJoined(t *testing.T) {
	fixture.NeedFFmpeg(t)
	glow := &fstest.MapFile{Data: fixture.FlatEXR(1, 1, 0.5, 0.25, 0, 0).Bytes()}
	dir := fixture.Write(t, t.TempDir(), fstest.MapFS{"color.1.exr": glow, "color.2.exr": glow})
	entry, atlas := openArt(t, dir)
	assert.Equal(t, atlasformat.Premultiplied, atlas.Clips[0].Alpha)
	assert.Equal(t, []byte{188, 137, 0, 0}, framePixels(atlas, 1))

	_, atlas = openArt(t, filepath.Join(dir, "color.1.exr"))
	assert.True(t, IsBare(atlas))
	assert.Equal(t, []byte{255, 186, 0, 188}, framePixels(atlas, 0), "which draws the same over black")

	fixture.Write(t, dir, fstest.MapFS{"mv.1.exr": glow, "mv.2.exr": glow})
	_, err := entry.Load(t.Context())
	assert.ErrorContains(t, err, "color, mv share")
}

func TestAVideoTooLargeToHoldIsShownSmaller(t *testing.T) {
	wide := image.NewNRGBA(image.Rect(0, 0, rawSide+1, 2))
	copy(wide.Pix, []byte{200, 100, 0, 255, 9, 9, 9, 0})
	file := filepath.Join(t.TempDir(), "wide.mov")
	fixture.Video(t, file, []image.Image{wide, wide}, "24", "-c:v png")
	_, atlas := openArt(t, file)
	clip := atlas.Clips[0]
	assert.Equal(t, rawSide+1, clip.Width)
	assert.Equal(t, image.Pt(rawSide/2+1, 1), clip.Texels())
	assert.Equal(t, []byte{50, 25, 0, 64}, framePixels(atlas, 1)[:4])
	require.Len(t, Warnings(atlas), 1)
	assert.Contains(t, Warnings(atlas)[0].String(), "1/2 of its resolution")
}
