package texel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func toLight(code byte) float64 {
	c := float64(code) / 255
	if c <= 0.04045 {
		return c / 12.92
	}
	return math.Pow((c+0.055)/1.055, 2.4)
}

// toCode does not round.
func toCode(light float64) float64 {
	if light <= 0.0031308 {
		return light * 12.92 * 255
	}
	return (1.055*math.Pow(light, 1/2.4) - 0.055) * 255
}

func TestPremultiplyGivesTheNearestValueForEveryPair(t *testing.T) {
	var straight []byte
	for pair := range 1 << 16 {
		c := byte(pair)
		straight = append(straight, c, ^c, c+85, byte(pair>>8))
	}
	for _, linear := range []bool{false, true} {
		pix, wrong := slices.Clone(straight), 0
		Premultiply(pix, linear)
		for i, got := range pix {
			alpha := float64(straight[i|3]) / 255
			want := float64(straight[i]) * alpha
			if i%4 == 3 {
				want = float64(straight[i])
			} else if linear {
				want = toCode(toLight(straight[i]) * alpha)
			}
			if math.Abs(float64(got)-want) > 0.5 {
				wrong++
			}
		}
		assert.Zero(t, wrong, "linear %v", linear)
	}
}

func TestPremultiplySkipsRunsWithoutChangingTheResult(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 4000 {
		var pix []byte
		for range 3 {
			pixel := [][]byte{{0, 0, 0, 0}, {9, 80, 200, 0}, {9, 80, 200, 255}, {9, 80, 200, 127}}[random.IntN(4)]
			pix = append(pix, slices.Repeat(pixel, random.IntN(7))...)
		}
		want, linear := slices.Clone(pix), round%2 == 0
		for pixel := range slices.Chunk(want, 4) {
			Premultiply(pixel, linear)
		}
		Premultiply(pix, linear)
		require.Equal(t, want, pix)
	}
}

func TestStraightenedColorMultipliesBack(t *testing.T) {
	var pix []byte
	for alpha := range 256 {
		for color := range alpha + 1 {
			pix = append(pix, byte(color), 0, byte(alpha-color), byte(alpha))
		}
	}
	again := slices.Clone(pix)
	Straighten(again, false)
	Premultiply(again, false)
	require.Equal(t, pix, again)
}
