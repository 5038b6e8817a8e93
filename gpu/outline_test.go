package gpu

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// blobs returns a few half-transparent boxes, so that a pixel drawn twice would show.
func blobs(random *rand.Rand, side, border int) *image.NRGBA {
	m := image.NewNRGBA(image.Rect(0, 0, side, side))
	for range 3 {
		at := image.Pt(border+random.IntN(side-2*border), border+random.IntN(side-2*border))
		fill(m, image.Rectangle{Min: at, Max: at}.Inset(-1-random.IntN(side/4)).Intersect(m.Rect.Inset(border)), color.RGBA{255, 255, 255, 128})
	}
	return m
}

func TestOctagonsDrawWhatWholeTilesDo(t *testing.T) {
	withAndWithoutMipmaps(t, 160, func(t *testing.T, s *stage) {
		random, octagons := rand.New(rand.NewPCG(1, 2)), 0
		whole := s.material("", "f.texel * f.tint")
		whole.WholeCanvas = true
		for i := range 40 {
			side := 24 << (i % 5)
			frame := atlasformat.Frame{W: side, H: side, Rotation: atlasformat.Rotation(i%4 - 1)}
			clip := atlasformat.Clip{ID: "c", Width: side, Height: side, Pivot: atlasformat.Point{X: float64(side / 2), Y: float64(side / 2)}, Frames: []atlasformat.Frame{frame}}
			// A turned canvas's own edge is aliased, and any change of vertices moves its steps.
			texture := s.upload(sheet(blobs(random, side, i%3*side/16), clip))
			sprite := scaled(clipOf(t, texture, "c").Sprite(80.3, 79.6), 150/float32(side), float32(i%3)*random.Float32())
			got := s.picture(sprite)
			if s.device.vertices == 8 {
				octagons++
			}
			requireAlike(t, s.picture(shaded(sprite, whole)), got, 2, i)
			s.picture(scaled(sprite, 20/float32(side), 0))
			require.Equal(t, int32(4), s.device.vertices, "a small sprite is a box")
			texture.Release()
		}
		require.Greater(t, octagons, 20)
	})
}

func TestEmptyCornersAreNotShaded(t *testing.T) {
	s := newStage(t, 128, Options{})
	cross := image.NewNRGBA(image.Rect(0, 0, 32, 32))
	fill(cross, image.Rect(12, 0, 20, 32), white)
	fill(cross, image.Rect(0, 12, 32, 20), white)
	fill(cross, image.Rect(31, 0, 32, 1), white)
	m := s.picture(shaded(scaled(s.clip(load(t, still(cross, nil))).Sprite(64, 64), 4, 0), s.material("", "vec4(1)")))
	require.Equal(t, []color.RGBA{black, white, black, black}, []color.RGBA{m.RGBAAt(16, 16), m.RGBAAt(111, 16), m.RGBAAt(111, 111), m.RGBAAt(16, 111)})
}
