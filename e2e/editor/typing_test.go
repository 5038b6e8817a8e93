package editor

import (
	"bytes"
	"image"
	"image/png"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTypedValues(t *testing.T) {
	u, dir := open(t), t.TempDir()
	art := sprite(1, 20, 20).(*image.NRGBA)
	u.step("a first download has every value", func(u user) {
		u.choose(writePNG(u.T, filepath.Join(dir, "+1.png"), art))
		page, err := png.Decode(bytes.NewReader(u.download("pages", 1)["atlas.png"]))
		require.NoError(u, err)
		require.Zero(u, art.NRGBAAt(11, 2).A)
		for i := range 20 * 20 {
			require.Equal(u, art.At(i%20, i/20), page.At(1+i%20, 1+i/20))
		}
	})
	u.step("a name that CSV refuses can be changed", func(u user) {
		u.choose(writePNG(u.T, filepath.Join(dir, "b.png"), sprite(2, 20, 20)), writePNG(u.T, filepath.Join(dir, "c.png"), sprite(3, 20, 20)))
		u.pick(option("Format"), "c")
		u.click("#downloads [value=metadata]")
		assert.Contains(u, u.text("#refusal p"), "press Rename")
		u.click(row(0))
		u.press(kb.F2 + "b" + kb.Enter)
		assert.Contains(u, u.text("#refusal p"), "used twice")
		u.screenshot("rename")
		u.press(kb.Backspace + "a" + kb.Enter)
		assert.Equal(u, []string{"a", "b", "c"}, u.names())
		assert.Contains(u, string(u.download("metadata", 1)["atlas.csv"]), "\na,0,")
	})
	u.step("X and Y are tried together", func(u user) {
		u.click(preset("exact"))
		for i, keys := range []string{"20" + kb.Tab + "100", "100" + kb.Tab + "0", "0" + kb.Tab + "0"} {
			u.click(row(2 - i))
			u.typeIn("#x", keys)
		}
		// Either half of the way from 0,0 to 100,100 ends on a sprite.
		u.click(row(2))
		u.typeIn("#x", "0")
		u.click(row(0))
		u.typeOver("#x", "100"+kb.Tab+"100")
		assert.Empty(u, u.text("#refusal p"))
		u.click("#move")
		assert.Equal(u, "100, 100 · 20×20", u.place("a"))

		u.typeIn("#x", "0")
		assert.Equal(u, `a: it would overlap "c"`, u.text("#refusal p"))
		u.typeIn("#y", "0")
		assert.Equal(u, "0, 0 · 20×20", u.place("a"), "the X that was refused was kept")
		u.press(kb.ArrowUp)
		assert.Equal(u, "0, 1 · 20×20", u.place("a"), "a field's own arrows act at once")
		u.typeOver("#x", "7")
		u.pick("#page", "N")
		assert.Equal(u, []string{"7, 1 · 20×20", "1"}, []string{u.place("a"), u.get("#page", "value")})
		u.click("#undo")
	})
	u.step("a refused option holds up the download", func(u user) {
		u.typeOver(option("MaxWidth"), "5")
		for range 2 {
			u.click("#downloads [value=zip]")
			assert.Regexp(u, "^Nothing was downloaded, since Max width.*does not fit", u.text("#refusal p"))
			assert.Equal(u, "A typed value was refused", u.text("#state"))
		}
		u.screenshot("refused")
		u.press(kb.Escape)
		assert.Equal(u, []string{"4096", "Manual layout, unsaved"}, []string{u.get(option("MaxWidth"), "value"), u.text("#state")})
		u.download("zip", 1)
	})
	u.step("a preset says what it drops", func(u user) {
		u.click(preset("tight"))
		assert.Regexp(u, "clears the colour under alpha 0.*hand layout was dropped", u.text("#notice p"))
		assert.Equal(u, "csv", u.get(option("Format"), "value"))
	})
}

func TestATapOnAPhoneReachesOnlyItsOwnSprite(t *testing.T) {
	u := open(t)
	u.choose(sprites(t, t.TempDir(), 30)...)
	u.usePhone()
	before := u.place("s2")
	u.screenshot("phone-unselected")
	for _, side := range []float64{120, -120} {
		at := u.middle(row(2))
		u.tap(at.plus(side, 0))
		assert.Equal(t, at, u.middle(row(2)), "nothing moves under the finger")
		u.tap(at.plus(side, 0))
		assert.Equal(t, []string{"s2", "30", before}, []string{u.text("#name"), u.text("#count"), u.place("s2")})
		u.tap(u.middle("#deselect"))
	}

	other := u.place("s1")
	u.tap(u.middle(row(2)))
	u.typeOver("#x", "300")
	u.tap(u.middle(row(1)))
	assert.Equal(t, []string{"s1", other}, []string{u.text("#name"), u.place("s1")})
	assert.Regexp(t, "^300, ", u.place("s2"))
	assert.Contains(t, other, u.get("#x", "value")+", "+u.get("#y", "value"))
}

func TestAPressThatEndsTyping(t *testing.T) {
	u := open(t)
	u.choose(sprites(t, t.TempDir(), 4)...)
	u.step("selects what was under it, though the page then shrinks to fit", func(u user) {
		u.click(row(3))
		at := u.middle("#selected")
		u.click(row(0))
		u.typeOver("#x", "900")
		u.carry(at, at)()
		assert.Regexp(u, "^900, ", u.place("s0"))
		assert.Equal(u, "s3", u.text("#name"))
	})
	u.usePhone()
	u.step("acts on the sprite that it has renamed", func(u user) {
		u.tap(u.middle(row(1)))
		u.tap(u.middle("#rename"))
		u.press("foe")
		u.tap(u.middle("#remove"))
		assert.Empty(u, u.text("#refusal p"))
		assert.Equal(u, []string{"s0", "s2", "s3"}, u.names())
	})
	u.step("on Undo, takes back only the value that is refused", func(u user) {
		u.tap(u.middle(row(0)))
		for field, typed := range map[string]string{option("MaxWidth"): "5", "#x": "-5"} {
			before := u.get(field, "value")
			u.typeOver(field, typed)
			u.tap(u.middle("#undo"))
			assert.Equal(u, []string{before, "Manual layout, unsaved", ""}, []string{u.get(field, "value"), u.text("#state"), u.text("#refusal p")})
			assert.Equal(u, []string{"s0", "s2", "s3"}, u.names())
		}
		u.tap(u.middle("#undo"))
		assert.Equal(u, []string{"s0", "foe", "s2", "s3"}, u.names())
	})
}
