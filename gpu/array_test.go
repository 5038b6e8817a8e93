package gpu

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

// requireHolds reads every layer back from GL.
func requireHolds(t *testing.T, gl glapi.API, array *TextureArray, atlas *loader.Atlas) {
	t.Helper()
	framebuffer := gl.CreateFramebuffer()
	defer gl.DeleteFramebuffer(framebuffer)
	gl.BindFramebuffer(framebuffer)
	require.NotEmpty(t, atlas.Layers)
	for _, layer := range atlas.Layers {
		require.True(t, gl.AttachSlice(array.ID(), 0, int32(layer.Index)))
		width, height := layer.Size()
		pixels := make([]byte, 4*width*height)
		gl.ReadPixels(int32(width), int32(height), pixels)
		require.True(t, bytes.Equal(layer.Pixels, pixels), "%s differs", layer.File)
	}
}

func mixedGrids(t *testing.T) *loader.Atlas {
	return load(t,
		fixture.Layer{ID: "small", Tile: 3, Fields: fields{"layerIndex": 4}},
		fixture.Layer{ID: "wide", Tile: 7, Cols: 5, Fields: fields{"layerIndex": 0}},
		fixture.Layer{ID: "tall", Tile: 5, Cols: 1, Rows: 3, Fields: fields{"layerIndex": 2}},
	)
}

func TestArrayHoldsEveryLayer(t *testing.T) {
	check := func(t *testing.T, atlases ...*loader.Atlas) {
		gl := newDevice(t)
		array := NewTextureArray(Context{gl: gl})
		defer array.Release()
		for _, atlas := range atlases {
			require.NoError(t, loader.Upload(array, atlas))
			requireHolds(t, gl, array, atlas)
			require.Equal(t, 1, gl.objects, "the earlier storage is freed")
		}
	}
	t.Run("fixtures", func(t *testing.T) {
		check(t, load(t, fixture.Layer{ID: "a"}, fixture.Layer{ID: "b"}), mixedGrids(t))
	})
	t.Run("real", func(t *testing.T) { check(t, realAtlases(t)...) })
}

func TestArrayRefusesMisuse(t *testing.T) {
	gl := newDevice(t)
	array, pixels := NewTextureArray(Context{gl: gl}), make([]byte, 64)
	require.ErrorContains(t, new(TextureArray).CreateEmptyAtlas(4, 1, 1, 1), "gpu.Current")
	require.ErrorContains(t, new(TextureArray).UploadLayer(0, 4, 1, 1, pixels), "CreateEmptyAtlas first")
	require.ErrorContains(t, array.CreateEmptyAtlas(0, 1, 1, 1), "1x1 tiles of 0 px")
	require.ErrorContains(t, array.CreateEmptyAtlas(math.MaxInt, math.MaxInt, 1, 1), "fit the device")
	require.ErrorContains(t, array.CreateEmptyAtlas(4, 1, 1, 0), "layerCount is 0")
	require.ErrorContains(t, array.CreateEmptyAtlas(1<<20, 1, 1, 1), "1048576x1048576 px and 1 layer is past this device's limit")
	require.Zero(t, gl.allocations)

	require.NoError(t, array.CreateEmptyAtlas(4, 1, 1, 2))
	require.ErrorContains(t, array.UploadLayer(2, 4, 1, 1, pixels), "layerIndex is 2")
	require.ErrorContains(t, array.UploadLayer(-1, 4, 1, 1, pixels), "layerIndex is -1")
	require.ErrorContains(t, array.UploadLayer(0, 1, 16, 1, pixels), "16x1 px do not fit a slice of 4x4")
	require.ErrorContains(t, array.UploadLayer(0, 4, 1, 1, nil), "pixels has 0 bytes")
	require.Zero(t, gl.copied)

	array.Release()
	array.Release()
	require.Zero(t, array.ID())
	require.Zero(t, gl.objects)
	require.ErrorContains(t, array.UploadLayer(0, 4, 1, 1, pixels), "after Release")
}

func TestAnArrayKeepsMipmapsAndSRGB(t *testing.T) {
	s := newStage(t, 8, Options{})
	program, err := glapi.CreateProgram(s.device.API,
		"void main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0, 0, 1); }",
		"uniform sampler2DArray array; out vec4 color; void main() { color = textureLod(array, vec3(0.5, 0.5, 0), 2.0); }")
	require.NoError(t, err)
	s.device.UseProgram(program)
	s.device.BindVertexArray(s.device.API.CreateVertexArray())
	art := tiles(8, 8, black)
	fill(art, image.Rect(0, 0, 1, 8), white) // only a reduced level has any of this at its middle
	fill(art, image.Rect(7, 0, 8, 8), white)
	source := loader.FS(fixture.Atlas("fx", still(art, nil)))
	for _, linear := range []bool{false, true} { // an sRGB texture gives back the light that was averaged
		for _, lazily := range []loader.Option{nil, loader.PageByPage()} {
			atlas, err := loader.Load(t.Context(), source, "fx", loader.Prepare(loader.Preparation{Linear: linear, Mipmaps: true}), lazily)
			require.NoError(t, err)
			array := NewTextureArray(Context{gl: s.device})
			require.NoError(t, loader.Upload(array, atlas))
			s.device.BindTexture(array.ID())
			s.device.DrawStrips(4, 1)
			requireColor(t, color.RGBA{64, 64, 64, 255}, s.target.Read().RGBAAt(4, 4), linear)
			array.Release()
		}
	}
}
