package panel

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
)

func TestASwipeScrollsAndGlidesButPressesNothing(t *testing.T) {
	var f input.Fingers
	u, top, clicks, value := New(), float32(0), 0, float32(0.5)
	describe := func() {
		u.Scroll("s", Rect{0, 0, 200, 100}, func(room *Rect) {
			r := room.Top(1e5)
			if top = r.Y; u.Button("b", r.Left(50), Button{Label: "Go"}) {
				clicks++
			}
			u.Field("f", r.Left(50), Field{})
			value, _ = u.Slider("v", r.Left(80), value, 10, Tip{})
		})
	}
	send(u, describe)
	for _, x := range []float32{50, 150, 220} {
		before := top
		send(u, describe, f.Down(0, x, 180), f.Move(0, x, 100))
		assert.Equal(t, before-40, top, "it follows the finger")
		assert.Zero(t, send(u, describe, f.Up(0, false)), "a glide needs frames")
		u.now += 50 * time.Millisecond
		send(u, describe)
		assert.Less(t, top, before-45)

		send(u, describe, f.Down(0, x, 100), f.Up(0, false))
		assert.Equal(t, time.Hour, send(u, describe), "a tap stops it")
	}
	assert.Equal(t, []any{0, false, float32(0.5)}, []any{clicks, u.Typing(), value})

	send(u, describe, f.Down(0, 50, 100), f.Move(0, 54, 106), f.Up(0, false), f.Down(0, 150, 100), f.Up(0, false))
	assert.Equal(t, []any{1, true}, []any{clicks, u.Typing()})
}

func TestASecondFingerPinchesAndClicksNothing(t *testing.T) {
	var f input.Fingers
	u, zoom, slid := New(), float32(1), float32(0)
	describe := func() {
		touch := u.Touch("stage", u.Window)
		assert.False(t, touch.Clicked)
		if touch.Pinch != 0 {
			zoom, slid = zoom*touch.Pinch, slid+touch.Slide.X
		}
	}
	send(u, describe, f.Down(7, 100, 100), f.Down(9, 140, 100), f.Move(9, 220, 100), f.Up(7, false), f.Move(9, 230, 100), f.Up(9, false))
	assert.Equal(t, []float32{3, 20 + 5}, []float32{zoom, slid})
	send(u, describe, f.Down(1, 100, 100), f.Up(1, true))
}

func TestAnOnScreenKeyboardRewritesTheField(t *testing.T) {
	u, text := New(), "old"
	describe := func() { text, _ = u.Field("f", Rect{10, 0, 150, 28}, Field{Text: text}) }
	send(u, describe, click(20, 10), []input.Event{{Kind: input.Rewrite, Name: "炎", After: "b"}}, keys("a"))
	assert.Equal(t, &input.Typing{X: 10, W: 150, H: 28, Before: "炎a", After: "b"}, u.TypedField())
	send(u, describe, keys("Enter"))
	assert.Equal(t, "炎ab", text)
	assert.Nil(t, u.TypedField())
}
