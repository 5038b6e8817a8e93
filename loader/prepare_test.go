package loader

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func prepared(t *testing.T, atlas *Atlas, p Preparation) *Atlas {
	result, err := atlas.Prepare(p)
	require.NoError(t, err)
	return result
}

// onePage returns an atlas of one image, with a clip for each frame.
func onePage(m *image.NRGBA, frames ...atlasformat.Frame) *Atlas {
	atlas := &Atlas{Layers: []Layer{{TileSize: 1, GridCols: m.Rect.Dx(), GridRows: m.Rect.Dy(), Pixels: m.Pix}}}
	for _, frame := range frames {
		atlas.Clips = append(atlas.Clips, atlasformat.Clip{Width: 32, Height: 32, Frames: []atlasformat.Frame{frame}})
	}
	return atlas
}

func TestPrepareOnLoadingEqualsPrepareAfter(t *testing.T) {
	for _, p := range []Preparation{{}, {Linear: true}, {Mipmaps: true}, {Linear: true, Mipmaps: true}} {
		plain, early := mustLoad(t, FS(sample())), mustLoad(t, FS(sample()), Prepare(p))
		assert.Equal(t, early.Layers, prepared(t, plain, p).Layers)
		assert.Equal(t, early.Layers, prepared(t, prepared(t, plain, Preparation{Linear: p.Linear}), p).Layers)
		assertHolds(t, plain, spark, smoke)
		assert.Equal(t, &p, early.Layers[1].Prepared)
		assert.Equal(t, p.Mipmaps, len(early.Layers[1].Mipmaps) > 0)
		assert.Same(t, early, prepared(t, early, p))

		_, err := early.Prepare(Preparation{Linear: !p.Linear})
		assert.ErrorContains(t, err, "was prepared with Linear")
	}
}

func TestOnlyStraightFramesAreMultiplied(t *testing.T) {
	m := fixture.Box(2, 1, image.Rect(0, 0, 2, 1), color.NRGBA{255, 100, 0, 128})
	atlas := onePage(m, atlasformat.Frame{W: 1, H: 1}, atlasformat.Frame{X: 1, W: 1, H: 1})
	assert.Equal(t, []byte{128, 50, 0, 128, 128, 50, 0, 128}, prepared(t, atlas, Preparation{}).Layers[0].Pixels)
	assert.EqualValues(t, 188, prepared(t, atlas, Preparation{Linear: true}).Layers[0].Pixels[0])
	atlas.Clips[1].Alpha = atlasformat.Premultiplied
	assert.Equal(t, []byte{128, 50, 0, 128, 255, 100, 0, 128}, prepared(t, atlas, Preparation{}).Layers[0].Pixels)
	atlas.Clips[0].Alpha = atlasformat.Premultiplied
	assert.Equal(t, m.Pix, prepared(t, atlas, Preparation{}).Layers[0].Pixels)
}

func TestBoundsFollowAlphaAndBlend(t *testing.T) {
	box, frame := image.Rect(1, 2, 3, 5), atlasformat.Frame{W: 8, H: 8}
	for name, c := range map[string]struct {
		colour        color.NRGBA
		alpha         atlasformat.Alpha
		covers, glows image.Rectangle
	}{
		"colour":                      {color.NRGBA{9, 0, 0, 255}, atlasformat.Straight, box, box},
		"black":                       {color.NRGBA{0, 0, 0, 255}, atlasformat.Straight, box, image.Rectangle{}},
		"straight under alpha 0":      {color.NRGBA{9, 0, 0, 0}, atlasformat.Straight, image.Rectangle{}, image.Rectangle{}},
		"premultiplied under alpha 0": {color.NRGBA{9, 0, 0, 0}, atlasformat.Premultiplied, box, box},
	} {
		atlas := onePage(fixture.Box(8, 8, box, c.colour), frame)
		atlas.Clips[0].Alpha = c.alpha
		assert.Equal(t, frame.Placed(), atlas.Layers[0].Bounds(frame, atlasformat.BlendAlpha), name)
		layer := prepared(t, atlas, Preparation{}).Layers[0]
		assert.Equal(t, c.covers, layer.Bounds(frame, atlasformat.BlendAlpha), name)
		assert.Equal(t, c.glows, layer.Bounds(frame, atlasformat.BlendAdditive), name)
	}
}

func TestBoundsAreOnTheCanvas(t *testing.T) {
	// Two texels, side by side, at the top left of a frame stored 4 wide and 6 tall.
	m := fixture.Box(8, 8, image.Rect(1, 2, 3, 3), color.NRGBA{255, 255, 255, 255})
	for rotation, want := range map[atlasformat.Rotation]image.Rectangle{
		atlasformat.Upright:          image.Rect(10, 20, 12, 21),
		atlasformat.Clockwise:        image.Rect(10, 22, 11, 24), // from the bottom left
		atlasformat.CounterClockwise: image.Rect(15, 20, 16, 22), // from the top right
	} {
		frame := atlasformat.Frame{X: 1, Y: 2, W: 4, H: 6, Rotation: rotation, OffsetX: 10, OffsetY: 20}
		assert.Equal(t, want, prepared(t, onePage(m, frame), Preparation{}).Layers[0].Bounds(frame, atlasformat.BlendAlpha))
	}
}
