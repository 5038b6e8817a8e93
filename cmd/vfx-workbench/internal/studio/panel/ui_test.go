package panel

import (
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

// send runs one frame at double scale, so that layout and framebuffer pixels
// cannot be mixed up unnoticed.
func send(u *UI, describe func(), events ...[]input.Event) time.Duration {
	f := input.Frame{Now: u.now + time.Millisecond, Width: 400, Height: 200, Scale: 2}
	for _, some := range events {
		f.Events = append(f.Events, some...)
	}
	return u.Frame(f, describe)
}

func move(x, y float32) []input.Event { return []input.Event{{Kind: input.Move, X: 2 * x, Y: 2 * y}} }

var press, release = []input.Event{{Kind: input.Press}}, []input.Event{{Kind: input.Release}}

func click(x, y float32) []input.Event { return append(move(x, y), press[0], release[0]) }

func keys(names ...string) (events []input.Event) {
	for _, name := range names {
		kind := input.Key
		if len([]rune(name)) == 1 {
			kind = input.Text
		}
		events = append(events, input.Event{Kind: kind, Name: name})
	}
	return events
}

func TestButtonCountsEveryClickOfASlowFrame(t *testing.T) {
	u, clicks, inert := New(), 0, false
	describe := func() {
		u.Inert(inert, func() {
			if u.Button("b", Rect{10, 10, 50, 20}, Button{Label: "Go"}) {
				clicks++
			}
		})
	}
	send(u, describe, click(20, 20), click(20, 20), click(100, 20), move(20, 20), press, move(100, 20), release)
	assert.Equal(t, 2, clicks)
	send(u, describe, keys("Tab", "Enter", "Esc", "Enter"))
	assert.Equal(t, 3, clicks)
	inert = true
	send(u, describe, click(20, 20))
	assert.Equal(t, 3, clicks)
}

func TestSliderFollowsADragBeyondItsEnds(t *testing.T) {
	u, value := New(), float32(0)
	describe := func() { value, _ = u.Slider("s", Rect{0, 0, 114, 20}, value, 10, Tip{}) }
	send(u, describe, move(32, 10), press)
	assert.InDelta(t, 0.25, value, 1e-6)
	send(u, describe, move(190, 90), release, move(7, 10))
	assert.EqualValues(t, 1, value)
}

func TestFieldsCommitOnEnterOrLeavingAndNotOnEsc(t *testing.T) {
	u, texts := New(), []string{"one", "two"}
	u.Clipboard = func() string { return "pasted\n" }
	describe := func() {
		for i, id := range []string{"a", "b"} {
			texts[i], _ = u.Field(id, Rect{0, 30 * float32(i), 150, 28}, Field{Text: texts[i]})
		}
	}
	send(u, describe, click(20, 10), keys("é", "x", "y", "Left", "Backspace"))
	assert.Equal(t, "one", texts[0])
	send(u, describe, keys("Tab", "2", "Shift+Tab"))
	assert.Equal(t, []string{"éy", "2"}, texts)
	send(u, describe, keys("z", "Esc"), click(20, 40), keys("Ctrl+V", "Enter"))
	assert.Equal(t, []string{"éy", "pasted"}, texts)
	assert.False(t, u.Typing())
}

func TestScrollStaysWithinItsContent(t *testing.T) {
	u, top := New(), float32(0)
	describe := func() { u.Scroll("s", Rect{0, 0, 100, 100}, func(room *Rect) { top = room.Top(300).Y }) }
	send(u, describe, move(20, 20), []input.Event{{Kind: input.Scroll, Y: -50}})
	assert.EqualValues(t, -200, top)
	send(u, describe, move(95, 90), press, move(95, -50), release)
	assert.Zero(t, top)
}

func TestTooltipAsksForOneFrame(t *testing.T) {
	u := New()
	describe := func() { u.Tip(Rect{0, 0, 50, 20}, Tip{Text: "Hello"}) }
	assert.Equal(t, tooltipDelay, send(u, describe, move(5, 5)))
	assert.Empty(t, u.quads)
	u.now += tooltipDelay
	assert.Equal(t, time.Hour, send(u, describe))
	assert.NotEmpty(t, u.quads)
}

func TestWrapKeepsEveryWordWithinTheWidth(t *testing.T) {
	u := New()
	send(u, func() {})
	text := "a few words and averyveryverylongwordthatcannotfit\nnext"
	lines := u.Wrap(text, Body, 80, 20)
	for _, line := range lines {
		assert.LessOrEqual(t, u.Width(line, Body), float32(80))
	}
	assert.Equal(t, strings.Join(strings.Fields(text), ""), strings.ReplaceAll(strings.Join(lines, ""), " ", ""))
	assert.Len(t, u.Wrap(text, Body, 80, 2), 2)
}

func TestPainterDrawsClippedShapesAndSmoothAccentedText(t *testing.T) {
	gl := gltest.Context(t)
	painter, err := NewPainter(gl)
	require.NoError(t, err)
	defer painter.Release()
	target, err := glapi.NewTarget(gl, glapi.RGBA8, 400, 200)
	require.NoError(t, err)
	u := New()
	paint := func(text string) []byte {
		send(u, func() {
			u.Fill(u.Window, 0x000000ff, 0)
			u.Clip(Rect{0, 50, 20, 50}, func() { u.Fill(u.Window, 0xff0000ff, 0) })
			u.Text(Rect{0, 0, 100, 30}, text, Body, 0xffffffff, Start)
		})
		require.NoError(t, painter.Paint(u))
		return target.Read().Pix
	}
	plain, composed := paint("e"), paint("é")
	assert.NotEqual(t, plain, composed)
	assert.Equal(t, composed, paint("e\u0301"))
	assert.NotEqual(t, paint("\U0010fffd"), paint("ử"), "a letter that the built-in font lacks is no empty box")
	greys := map[byte]bool{}
	for _, v := range composed {
		greys[v] = true
	}
	assert.Greater(t, len(greys), 20)
	assert.Equal(t, color.RGBA{255, 0, 0, 255}, target.Read().At(39, 100))
	assert.Equal(t, color.RGBA{0, 0, 0, 255}, target.Read().At(40, 100))
}
