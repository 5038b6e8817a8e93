package gpu

import (
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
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
