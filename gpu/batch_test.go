package gpu

import (
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

func TestALongRunFromOneAtlasGetsItsOwnCall(t *testing.T) {
	s := newStage(t, 8, Options{})
	squares := []Sprite{s.square(red), s.square(green), s.square(blue)}
	m := s.material("", "f.texel * f.custom")
	for _, c := range []struct {
		runs  []int
		calls int
	}{
		{[]int{511, 511, 511}, 1}, {[]int{512, 1, 1}, 2}, {[]int{3, 512, 1}, 3}, {[]int{300, 300, 700}, 2}, {[]int{600, 600, 600}, 3},
	} {
		for _, material := range []*Material{nil, m} {
			var sprites []Sprite
			for i, run := range c.runs {
				sprite := shaded(squares[i], material)
				sprite.X, sprite.Custom[i], sprite.Custom[3] = float32(4+i), 1, 1
				sprites = append(sprites, slices.Repeat([]Sprite{sprite}, run)...)
			}
			picture := s.picture(sprites...)
			require.Equal(t, []color.RGBA{red, green, blue}, []color.RGBA{picture.RGBAAt(0, 0), picture.RGBAAt(1, 0), picture.RGBAAt(2, 0)}, c)
			require.Equal(t, c.calls, s.Stats().DrawCalls, c)
		}
	}
}

// The tests mostly run on llvmpipe, which has a way of its own to pick an atlas.
func TestEachSpriteReadsItsOwnAtlasOnAnyDevice(t *testing.T) {
	gl := gltest.Context(t)
	for _, missing := range [][]string{nil, {"gpu_shader5"}} {
		for _, options := range []Options{{}, {Mipmaps: true}} {
			s := stageOn(t, &device{API: lacking{gl, missing}}, 8, options)
			var sprites []Sprite
			var want []color.RGBA
			for i := range mostAtlases {
				want = append(want, color.RGBA{uint8(30 * i), 255, 0, 255})
				sprites = append(sprites, s.square(want[i]))
				sprites[i].X = float32(4 + i)
				picture := s.picture(sprites...)
				for x := range want {
					require.Equal(t, want[x], picture.RGBAAt(x, 0), "atlas %d of %d, without %q", x, len(want), missing)
				}
				require.Equal(t, 1, s.Stats().DrawCalls)
			}
		}
	}
}
