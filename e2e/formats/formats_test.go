package formats

import (
	"fmt"
	"image"
	"image/png"
	"os"
	"path"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Each holds the three frames of testdata/art as the clip "puff".
var stored = []string{
	"png-grid/fx.manifest.json", "stamped-grid/fx.manifest.json", "png-packed/fx.manifest.json", "v2-codecs/fx.manifest.json",
	"json/atlas.json", "csv/atlas.csv", "xml/atlas.xml", "kurot/atlas.json", "texturepacker/atlas.json",
	"phaser/atlas.json", "libgdx/atlas.atlas", "starling/atlas.xml", "aseprite/puff.json",
}

// canvas puts a frame back as it was drawn.
func canvas(clip *atlasformat.Clip, f atlasformat.Frame, layer loader.Layer) []byte {
	m := image.NewNRGBA(image.Rect(0, 0, clip.Width, clip.Height))
	width, _ := layer.Size()
	for y := range f.H {
		for x := range f.W {
			to := map[atlasformat.Rotation]image.Point{
				atlasformat.Upright: {x, y}, atlasformat.Clockwise: {y, f.W - 1 - x}, atlasformat.CounterClockwise: {f.H - 1 - y, x},
			}[f.Rotation]
			copy(m.Pix[m.PixOffset(f.OffsetX+to.X, f.OffsetY+to.Y):][:4], layer.Pixels[4*((f.Y+y)*width+f.X+x):])
		}
	}
	return m.Pix
}

func TestEveryStoredFormatOpensWhole(t *testing.T) {
	for _, name := range stored {
		t.Run(path.Dir(name), func(t *testing.T) {
			atlas, err := loader.LoadFile(t.Context(), loader.FS(os.DirFS("testdata")), name)
			require.NoError(t, err)
			clip, ok := atlas.Clip("puff")
			require.True(t, ok)
			require.Len(t, clip.Frames, 3)
			for i, frame := range clip.Frames {
				file, err := os.Open(fmt.Sprintf("testdata/art/puff%d.png", i+1))
				require.NoError(t, err)
				art, err := png.Decode(file)
				require.NoError(t, err)
				require.NoError(t, file.Close())
				assert.Equal(t, fixture.Pixels(art), canvas(clip, frame, atlas.Layers[frame.Layer]), "frame %d", i)
			}
		})
	}
}

func TestStoredMotionVectorsOpenWhole(t *testing.T) {
	for _, name := range []string{"v2-motion-grid/fx.manifest.json", "v2-motion-packed/fx.manifest.json"} {
		atlas, err := loader.LoadFile(t.Context(), loader.FS(os.DirFS("testdata")), name)
		require.NoError(t, err)
		motion := atlas.Clips[0].Motion
		require.Len(t, motion.Fields, 3, name)
		// A ball goes 3 px right and 2 px up in each frame. It is at 16,16 between the first two.
		field := motion.Fields[0]
		layer, at := atlas.Motion.Layers[field.Layer], field.StoredAt(image.Pt(16, 16).Div(atlasformat.MotionScale))
		width, _ := layer.Size()
		for i, want := range []float64{3, -2, 3, -2} {
			assert.InDelta(t, want, (float64(layer.Pixels[4*(at.Y*width+at.X)+i])-128)/127*motion.Range, 0.4, name)
		}
	}
}

func TestVersion3OpensWhole(t *testing.T) {
	load := func(folder string, options ...loader.Option) (atlas *loader.Atlas, fire, tile *atlasformat.Clip) {
		atlas, err := loader.Load(t.Context(), loader.FS(os.DirFS("testdata/"+folder)), "fx", options...)
		require.NoError(t, err)
		assert.InDelta(t, 8, atlas.Clips[0].Peak, 0)
		return atlas, &atlas.Clips[0], &atlas.Clips[1]
	}
	grid, fire, tile := load("v3-grid")
	assert.Equal(t, atlasformat.Ship{Quality: 40, MinScale: 0.5}, grid.Manifest.Layers[0].Ship)
	packed, packedFire, packedTile := load("v3-packed")
	assert.Equal(t, canvas(fire, fire.Frames[0], grid.Layers[0]), canvas(packedFire, packedFire.Frames[0], packed.Layers[0]))

	art, texels := canvas(tile, tile.Frames[0], grid.Layers[1]), canvas(packedTile, packedTile.Frames[0], packed.Layers[0])
	require.Equal(t, atlasformat.Point{X: 4, Y: 4}, packedTile.TexelSize)
	for i := range tile.Width * tile.Height {
		at := packedTile.InTexels(atlasformat.Point{X: float64(i%tile.Width) + 0.5, Y: float64(i/tile.Width) + 0.5})
		require.Equal(t, art[4*i:][:4], texels[4*(int(at.Y)*tile.Width+int(at.X)):][:4], i)
	}
	blocks, _, _ := load("v3-packed", loader.Codecs(atlasformat.BC7))
	assert.Equal(t, atlasformat.BC7, blocks.Codec)
}

func TestBlocksForSRGBOnlyStayFromALinearRenderer(t *testing.T) {
	for want, host := range map[atlasformat.Codec]loader.Preparation{atlasformat.BC7: {}, "": {Linear: true, ConvertsBlocks: true}} {
		atlas, err := loader.Load(t.Context(), loader.FS(os.DirFS("testdata/v2-srgb-only")), "fx", loader.Codecs(atlasformat.BC7), loader.Prepare(host))
		require.NoError(t, err)
		assert.Equal(t, want, atlas.Codec)
		assert.Len(t, atlas.Clips[0].Frames, 2)
	}
}
