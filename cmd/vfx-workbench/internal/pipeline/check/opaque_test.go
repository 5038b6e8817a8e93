package check

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestOpaque(t *testing.T) {
	small, large := ball(6).with(onBlack), ball(9).with(onBlack)
	water := func(shade uint8) drawing {
		return func(x, _ float64) color.NRGBA { return color.NRGBA{0, shade, 100 + uint8(x), 255} }
	}
	padded := func(x, y float64) color.NRGBA {
		if y < 4 || y > 28 {
			return color.NRGBA{}
		}
		return small(x, y)
	}
	only(t, inEveryFormat(t, effect(nil, small, large)), "opaque", `"blend": "additive"`)
	only(t, inEveryFormat(t, effect(nil, water(1), water(2))), "opaque")
	only(t, inGrid(t, effect(nil, padded)), "opaque")

	assert.Empty(t, inEveryFormat(t, effect(fields{"blend": "additive"}, small, large)))
	assert.Empty(t, inEveryFormat(t, effect(nil, disc(16, 16, 6, 0.01), disc(16, 16, 9, 0.01))), "pixel art")
	assert.Empty(t, inEveryFormat(t, effect(nil, water(1))), "a solid tile")
	assert.Empty(t, asSprites(t, effect(nil, water(1), small)))
}
