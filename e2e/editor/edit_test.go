package editor

import (
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

// lineUp adds a, b and c, and types them into a row with space between.
func lineUp(u user) {
	dir := u.TempDir()
	u.click(preset("exact"))
	u.choose(writePNG(u.T, filepath.Join(dir, "c.png"), sprite(3, 20, 10)), writePNG(u.T, filepath.Join(dir, "a.png"), sprite(1, 20, 20)), writePNG(u.T, filepath.Join(dir, "b.png"), sprite(2, 20, 20)))
	for _, move := range []struct {
		row         int
		field, text string
	}{{2, "#x", "80"}, {2, "#y", "0"}, {1, "#x", "40"}, {1, "#y", "0"}, {0, "#x", "0"}, {0, "#y", "0"}} {
		u.click(row(move.row))
		u.typeIn(move.field, move.text)
	}
	assert.Equal(u, []string{"0, 0 · 20×20", "40, 0 · 20×20", "80, 0 · 20×10"}, []string{u.place("a"), u.place("b"), u.place("c")})
}

func TestMouseAndKeys(t *testing.T) {
	u := open(t)
	u.step("exact positions", lineUp)
	u.step("zoom", func(u user) {
		u.click("#zoom")
		assert.Equal(u, "100", u.get("#sheet", "offsetWidth"))
		at := u.pixel(5, 5)
		call(u, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: chromedp.MouseWheel, X: at.X, Y: at.Y, DeltaX: 1, DeltaY: -240, Modifiers: int64(kb.ModifierCtrl)})
		u.until(`document.querySelector("#zoom").textContent === "200%"`)
		u.click("#fit")
		assert.Equal(u, "700%", u.text("#zoom"))
		u.click("#zoom-in")
		u.click("#zoom-out")
		assert.Equal(u, "400", u.get("#sheet", "offsetWidth"))
	})
	u.step("hover and select", func(u user) {
		u.mouse(chromedp.MouseMoved, u.pixel(45, 5), 0)
		assert.Equal(u, "b\n40, 0 · 20×20", u.text("#tip"))
		u.clickAt(u.pixel(45, 5))
		assert.Equal(u, "b", u.text("#name"))
		assert.Equal(u, "true", u.get(row(1), "ariaSelected"))
		u.press(kb.Escape)
		assert.Empty(u, u.text("#panel"))
	})
	u.step("a drag moves, and the page grows", func(u user) {
		u.carry(u.pixel(45, 5), u.pixel(47, 45))()
		assert.Equal(u, "42, 40 · 20×20", u.place("b"))
		assert.Equal(u, "Page 0100×60 · 16.7% full", u.text("#tabs"))
		assert.Equal(u, "2,0,90,255", u.get("#picture", `getContext("2d").getImageData(42, 40, 1, 1).data`))
	})
	u.step("a drop on another swaps", func(u user) {
		release := u.carry(u.pixel(5, 5), u.pixel(45, 45))
		assert.Equal(u, "Swap with b", u.text("#tip"))
		release()
		assert.Equal(u, []string{"42, 40 · 20×20", "0, 0 · 20×20"}, []string{u.place("a"), u.place("b")})
	})
	u.step("a refused drag says why", func(u user) {
		release := u.carry(u.pixel(45, 45), u.pixel(21, 10))
		assert.Contains(u, u.text("#tip"), `it would overlap "b"`)
		release()
		assert.Equal(u, `a: it would overlap "b"`, u.text("#refusal p"))
		assert.Equal(u, "42, 40 · 20×20", u.place("a"))
	})
	u.step("Escape ends a drag", func(u user) {
		release := u.carry(u.pixel(45, 45), u.pixel(65, 65))
		u.press(kb.Escape)
		release()
		assert.Equal(u, "42, 40 · 20×20", u.place("a"))
	})
	u.step("so does letting go outside the preview", func(u user) {
		release := u.carry(u.pixel(45, 45), u.middle("#options"))
		assert.Equal(u, "Let go to cancel", u.text("#tip"))
		release()
		assert.Equal(u, "42, 40 · 20×20", u.place("a"))
	})
	u.step("arrows nudge", func(u user) {
		u.press(kb.ArrowRight + kb.ArrowRight + kb.ArrowUp)
		assert.Equal(u, "44, 39 · 20×20", u.place("a"))
		assert.Empty(u, u.text("#refusal p"))
		u.click("#about")
		u.press(kb.ArrowLeft+kb.ArrowDown, kb.ModifierShift)
		assert.Equal(u, "36, 47 · 20×20", u.place("a"))
	})
	u.step("a bad position stays to be corrected", func(u user) {
		for text, reason := range map[string]string{"": "whole number", "1.5": "whole number", "5000": "maximum page size"} {
			u.typeIn("#x", text)
			assert.Contains(u, u.text("#refusal p"), reason)
			assert.Equal(u, []string{text, "36, 47 · 20×20"}, []string{u.get("#x", "value"), u.place("a")})
		}
		u.press(kb.Escape)
		assert.Equal(u, "36", u.get("#x", "value"))
	})
	u.step("rotate and change page", func(u user) {
		u.click(row(2))
		u.click("#rotate")
		assert.Equal(u, "80, 0 · 10×20 · rotated", u.place("c"))
		u.pick("#page", "N")
		assert.Equal(u, "Page 110×20 · 100.0% full", u.text("#tabs [aria-selected=true]"))
		u.click("#tabs button")
		assert.Equal(u, "56", u.get("#picture", "width"))
		u.press(kb.ArrowRight)
		assert.Equal(u, "10", u.get("#picture", "width"))
	})
	u.step("remove, undo and redo", func(u user) {
		u.clickAt(u.pixel(5, 5))
		for i, step := range []func(){
			func() { u.press(kb.Delete) },
			func() { u.press("z", kb.ModifierCtrl) },
			func() { u.press("y", kb.ModifierCtrl) },
			func() { u.press("z", kb.ModifierMeta) },
			func() { u.press("Z", kb.ModifierCtrl, kb.ModifierShift) },
			func() { u.pressAtWithCtrl("KeyZ", "я") }, // on a Russian layout
			func() { u.pressAtWithCtrl("KeyY", "н") },
			func() { u.click("#undo") },
			func() { u.click("#redo") },
			func() { u.click("#undo") },
			func() { u.click(row(2)); u.click("#remove") },
			func() { u.click("#undo") },
		} {
			step()
			assert.Equal(u, []string{"a", "b", "c"}[:2+i%2], u.names(), "step %d", i)
		}
	})
	u.step("Delete in the list selects the next row, or the last", func(u user) {
		u.click(row(1))
		for _, next := range []string{"c", "a"} {
			u.press(kb.Delete)
			assert.Equal(u, next, u.text("#name"))
		}
		u.press("zz", kb.ModifierCtrl)
	})
	u.step("reorder", func(u user) {
		u.carry(u.middle(row(0)), u.middle(row(2)))()
		assert.Equal(u, []string{"b", "c", "a"}, u.names())
		assert.Equal(u, "a", u.text("#name"), "the row that was dragged is selected")
		assert.Contains(u, u.text("#notice p"), "The layout is manual")
		u.carry(u.middle(row(0)), u.middle(row(2)).plus(300, 0))()
		assert.Equal(u, []string{"b", "c", "a"}, u.names(), "it was let go outside the list")
		u.click(row(0))
		u.press(kb.ArrowDown)
		u.press(kb.ArrowUp+kb.ArrowUp, kb.ModifierAlt)
		assert.Equal(u, []string{"c", "b", "a"}, u.names())
		u.press(kb.ArrowDown, kb.ModifierAlt)
		assert.Equal(u, []string{"b", "c", "a"}, u.names())
	})
	u.step("auto-pack in list order", func(u user) {
		u.click(option("ListOrder"))
		assert.Contains(u, u.text("#state"), "Manual")
		u.click("#auto-pack")
		assert.Contains(u, u.text("#state"), "Automatic")
		assert.Equal(u, "0, 0 · 20×20", u.place("b"))
	})
	u.step("a bad option is named", func(u user) {
		u.typeIn(option("Padding"), "2000")
		assert.Equal(u, "Padding: 2000 is out of range; use 0 to 1024", u.text("#refusal p"))
		assert.Equal(u, "2000", u.get(option("Padding"), "value"))
		u.click("#reset")
		assert.Equal(u, "0", u.get(option("Padding"), "value"))
		assert.Equal(u, "false", u.get(option("ListOrder"), "checked"))
	})
	u.step("leaving asks until the work is saved", func(u user) {
		assert.True(u, u.leave())
		u.download("zip", 1)
		assert.False(u, u.leave())
	})
}

func TestTouchOnAPhone(t *testing.T) {
	const carrying = `!document.querySelector("#ghost").hidden`
	u := open(t)
	lineUp(u)
	u.usePhone()
	u.middle("header")
	assert.Equal(u, "412", u.get("html", "scrollWidth"))

	at := u.pixel(45, 5)
	u.do(chromedp.TapXY(at.X, at.Y))
	assert.Equal(u, "b", u.text("#name"))
	u.swipe(u.pixel(45, 5), u.pixel(45, 45), carrying)
	assert.Equal(u, "40, 40 · 20×20", u.place("b"))
	u.swipe(u.pixel(45, 45), u.pixel(5, 5), carrying)
	assert.Equal(u, []string{"40, 40 · 20×20", "0, 0 · 20×20"}, []string{u.place("a"), u.place("b")})

	to := u.middle(row(2))
	u.swipe(u.middle(row(0)), to, `document.querySelector(".lifted")`)
	assert.Equal(u, []string{"b", "c", "a"}, u.names())

	u.middle("header")
	u.swipe(u.pixel(45, 45), u.pixel(45, 45).plus(0, -100), "")
	u.until("scrollY > 0")
	assert.Equal(u, "40, 40 · 20×20", u.place("a"), "without a hold, a finger only scrolls")
}
