package web

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	chromium "github.com/vfxatlas/vfxatlas/internal/testsupport/browser"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

type point = chromium.Point

func at(x, y float64) point { return point{X: x, Y: y} }

var danger = color.NRGBA{uint8(panel.Danger >> 24), uint8(panel.Danger >> 16 & 0xff), uint8(panel.Danger >> 8 & 0xff), 255}

// covered returns the box around the pixels that are close to a colour.
func covered(m image.Image, c color.NRGBA) (box image.Rectangle) {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) < 12 }
	for y := range m.Bounds().Dy() {
		for x := range m.Bounds().Dx() {
			if p := color.NRGBAModel.Convert(m.At(x, y)).(color.NRGBA); near(p.R, c.R) && near(p.G, c.G) && near(p.B, c.B) {
				box = box.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return box
}

func (b tab) covered(c color.NRGBA) image.Rectangle {
	return covered(chromium.Screenshot(b.t, b.ctx), c)
}

func (b tab) awaitBox(what string, c color.NRGBA, done func(image.Rectangle) bool) (box image.Rectangle) {
	b.t.Helper()
	b.await(what, func() bool { box = b.covered(c); return done(box) })
	return box
}

func shown(box image.Rectangle) bool { return !box.Empty() }

func middle(box image.Rectangle) point {
	return at(float64(box.Min.X+box.Max.X)/2, float64(box.Min.Y+box.Max.Y)/2)
}

// still is a clip with a square of one colour in the middle of its canvas.
func still(id string, c color.NRGBA) fixture.Layer {
	return fixture.Layer{ID: id, Tile: 64, Cols: 1, Rows: 1, Image: fixture.Box(64, 64, image.Rect(24, 24, 40, 40), c)}
}

func (b tab) typing() bool {
	return chromium.Eval[bool](b.t, b.ctx, `document.activeElement.matches("input[type=text], input:not([type])")`)
}

// compose enters text as an on-screen keyboard or an input method does, with no key events.
func (b tab) compose(drafts ...string) {
	for _, draft := range drafts[:len(drafts)-1] {
		n := int64(len([]rune(draft)))
		_, err := chromedp.Call(b.ctx, input.ImeSetComposition, input.ImeSetCompositionParams{Text: draft, SelectionStart: n, SelectionEnd: n})
		require.NoError(b.t, err)
		chromium.Eval[bool](b.t, b.ctx, "new Promise((drawn) => requestAnimationFrame(() => drawn(true)))")
	}
	_, err := chromedp.Call(b.ctx, input.InsertText, input.InsertTextParams{Text: drafts[len(drafts)-1]})
	require.NoError(b.t, err)
}

// noteGestures has the page record which event is being dispatched when a method of
// an input element is called. WebKit heeds click and focus only within the user's own.
func (b tab) noteGestures(method string) (events func() []string) {
	chromium.Eval[bool](b.t, b.ctx, fmt.Sprintf(`window.during = [];
		HTMLInputElement.prototype.%[1]s = function () {
			during.push(window.event?.isTrusted ? window.event.type : "none");
			if (this.type !== "file") HTMLElement.prototype.%[1]s.call(this);
		}; true`, method))
	return func() []string { return chromium.Eval[[]string](b.t, b.ctx, "during.splice(0)") }
}

func testOnAPhone(t *testing.T, pages Pages) {
	layers := []fixture.Layer{still("spin", red)}
	for i := range 25 {
		layers = append(layers, still(fmt.Sprint("filler", i), green))
	}
	b := visit(t, serve(t, pages, fixture.Write(t, t.TempDir(), fixture.Atlas("fx", append(layers, still("last", blue))...))))
	phone := chromium.AsPhone(t, b.ctx)
	b.awaitBox("the narrow gallery", red, func(r image.Rectangle) bool { return shown(r) && r.Max.X < 130 })
	require.Empty(t, b.covered(blue))
	phone.Swipe(at(200, 700), at(200, 60))
	last := b.awaitBox("the end of the gallery", blue, shown)
	b.keep("phone-gallery")
	b.awaitTitle("fx/spin")
	b.awaitBox("the glide to end", blue, func(r image.Rectangle) bool { rests := r == last; last = r; return rests })
	phone.Tap(middle(last))
	b.awaitTitle("fx/last")
	phone.Tap(middle(last))
	fitted := b.awaitBox("the Clip view", blue, func(r image.Rectangle) bool { return r.Dx() > 90 })

	c := middle(fitted)
	phone.Slide([]point{at(c.X-40, c.Y), at(c.X+40, c.Y)}, []point{at(c.X-80, c.Y), at(c.X+80, c.Y)})
	b.awaitBox("twice the size", blue, func(r image.Rectangle) bool { return max(r.Dx()-2*fitted.Dx(), 2*fitted.Dx()-r.Dx()) <= 4 })
	phone.Swipe(c, at(c.X+60, c.Y+100))
	c = middle(b.awaitBox("the pan", blue, func(r image.Rectangle) bool { return middle(r).Y > c.Y+97 }))
	b.awaitTitle("fx/last")
	phone.Tap(c)
	b.keep("phone-pivot")
	phone.Swipe(c, at(c.X-60, c.Y))
	b.awaitTitle("* fx/last")

	phone.Tap(at(26, 22))
	b.awaitBox("the list", green, shown)
	require.Empty(t, b.covered(red))
	phone.Swipe(at(120, 100), at(120, 800))
	b.awaitBox("the top of the list", red, shown)
	assert.False(t, b.typing())
	focused := b.noteGestures("focus")
	phone.Tap(at(120, 70))
	b.await("the keyboard", b.typing)
	assert.Contains(t, focused(), "touchend")
	b.compose("f", "fil", "filler12")
	b.awaitTitle("* fx/filler12")
	b.keep("phone-typing")
	b.do(chromedp.KeyEvent(kb.Backspace), chromedp.KeyEvent("3"), chromedp.KeyEvent(kb.Enter))
	b.awaitTitle("* fx/filler13")
	assert.False(t, b.typing())
}

func testChooser(t *testing.T, pages Pages) {
	b := visit(t, serve(t, pages, fixture.Write(t, t.TempDir(), twoFrames("fx", red))))
	clicked := b.noteGestures("click")
	b.do(chromedp.KeyEvent(" "), chromedp.KeyEvent("o", chromedp.KeyModifiers(kb.ModifierCtrl)), chromedp.KeyEvent(kb.Enter))
	assert.Equal(t, []string{"keydown"}, clicked())
	b.do(chromedp.MouseClickXY(830, 404))
	assert.Equal(t, []string{"mouseup"}, clicked())
}

func testJapanese(t *testing.T, pages Pages) {
	files := fixture.Atlas("fx", still("spin", red), still("炎炎炎", red), still("煙煙煙", red))
	b := visit(t, serve(t, pages, fixture.Write(t, t.TempDir(), files)))
	if chromium.Eval[bool](t, b.ctx, `new Set([..."炎煙"].map((letter) => {
		const canvas = document.createElement("canvas");
		canvas.getContext("2d").fillText(letter, 0, 20);
		return canvas.toDataURL();
	})).size === 1`) {
		corpus.Skip(t, errors.New("the browser has no Japanese font; install one, such as fonts-ipafont-gothic"))
	}
	b.awaitBox("the clips", red, shown)
	b.keep("japanese")
	shot := chromium.Screenshot(t, b.ctx)
	name := func(row int) string {
		var pixels strings.Builder
		for i := range 40 * 16 {
			fmt.Fprint(&pixels, shot.At(60+i%40, 125+48*row+i/40))
		}
		return pixels.String()
	}
	assert.True(t, name(1) != name(2), "the names are not both boxes")

	b.do(chromedp.KeyEvent("/"))
	b.await("the field", b.typing)
	b.compose("け", "けむり", "煙")
	b.awaitTitle("fx/煙煙煙")
}
