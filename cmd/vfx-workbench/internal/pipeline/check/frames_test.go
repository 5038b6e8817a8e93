package check

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestBlankFrames(t *testing.T) {
	got := only(t, whateverTheEnd(inEveryFormat(t, effect(nil, nothing, ball(6), nothing, nothing, ball(9)))), "blank-frame", "frames 2-3;")
	assert.Equal(t, new(2), got.Frame)
	only(t, inEveryFormat(t, effect(nil, ball(6), ball(9), nothing)), "blank-frame", "after 2 frames", "--frames 2")
	only(t, inEveryFormat(t, effect(nil, nothing, nothing)), "blank-frame", "every frame")
	only(t, inGrid(t, effect(nil, nothing)), "blank-frame", "every frame")
	only(t, inEveryFormat(t, effect(fields{"blend": "additive"}, ball(6), drawing(nothing).with(onBlack), ball(9))), "blank-frame", "frame 1;")
	hidden := ball(7).with(func(c color.NRGBA) color.NRGBA { c.A = 0; return c })
	only(t, inEveryFormat(t, effect(nil, ball(6), hidden, ball(9))), "blank-frame", "frame 1;")

	for _, direction := range []string{"forward", "reverse", "pingpong"} {
		assert.Empty(t, inGrid(t, effect(fields{"direction": direction}, nothing, ball(6), ball(9))), direction)
	}
	barely := ball(7).with(func(c color.NRGBA) color.NRGBA { c.A /= 255; return c })
	assert.Empty(t, inEveryFormat(t, effect(fields{"blend": "additive"}, ball(6), barely)))
	assert.Empty(t, asSprites(t, effect(nil, ball(6), nothing)), "a spacer")
}

func TestRepeatedFrames(t *testing.T) {
	got := only(t, whateverTheEnd(inEveryFormat(t, effect(nil, ball(6), ball(8), ball(8), ball(9)))), "repeated-frame", "frame 2;")
	assert.Equal(t, new(2), got.Frame)
	loop := fields{"loopMode": "loop"}
	only(t, inEveryFormat(t, effect(loop, ball(6), ball(8), ball(6))), "repeated-frame", "same as the first")
	only(t, inEveryFormat(t, effect(loop, ball(6), ball(6), ball(6))), "repeated-frame", "frames 1-2;")

	withSpeck := func(x, y float64) color.NRGBA {
		if x == 2.5 && y == 2.5 {
			return color.NRGBA{A: 1}
		}
		return ball(8)(x, y)
	}
	for name, layer := range map[string]fixture.Layer{
		"one pixel":     effect(nil, ball(8), withSpeck, ball(8)),
		"moved":         effect(nil, disc(10, 10, 5, 2), disc(11, 10, 5, 2)),
		"pingpong":      effect(fields{"loopMode": "loop", "direction": "pingpong"}, ball(6), ball(8), ball(9)),
		"parameterized": effect(fields{"loopMode": "parameterized"}, ball(8), ball(8), ball(9)),
	} {
		assert.Empty(t, inEveryFormat(t, layer), name)
	}
	assert.Empty(t, asSprites(t, effect(nil, ball(8), ball(8))))
}

func TestUnplayedArt(t *testing.T) {
	two := fields{"frameCount": 2}
	got := only(t, inGrid(t, effect(two, ball(6), ball(7), nothing, ball(9), nothing)), "unplayed-art", "cell 3 ", "set it to 4")
	assert.Equal(t, new(3), got.Frame)
	soot := disc(16, 16, 9, 0.01).with(func(c color.NRGBA) color.NRGBA { return color.NRGBA{A: c.A} })
	only(t, inGrid(t, effect(two, ball(6), ball(7), soot)), "unplayed-art", "cell 2 ")

	assert.Empty(t, inGrid(t, effect(two, ball(6), ball(7), nothing)))
	grain := func(x, _ float64) color.NRGBA { return color.NRGBA{uint8(x) % 3, 0, 0, 255} }
	for _, blend := range []string{"alpha", "additive"} {
		assert.Empty(t, inGrid(t, effect(fields{"frameCount": 2, "blend": blend}, ball(6), ball(7), grain)), blend)
	}
}
