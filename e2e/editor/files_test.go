package editor

import (
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/browser"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

func TestDownloadsEqualTheCommand(t *testing.T) {
	u, src := open(t), t.TempDir()
	sprites(t, src, 12)
	writeEachKind(t, src)
	writePNG(t, filepath.Join(src, "more", "twin.png"), sprite(0, 8, 8))
	writeFile(t, filepath.Join(src, "notes.txt"), []byte("not an image"))
	u.click(preset("kurot"))
	u.get("body", `ownerDocument.defaultView.addEventListener("drop", () => window.whileListing = document.body.ariaBusy + " " + document.querySelector("#state").textContent)`)
	u.drop(src)
	assert.Equal(t, "true Reading files…", browser.Eval[string](t, u.tab, "whileListing"))
	assert.Equal(t, "Automatic layout, unsaved", u.text("#state"))
	require.Len(t, u.names(), 17)
	assert.Empty(t, u.text("#skipped"))

	packed := func(u user, flags string) map[string][]byte {
		dir := u.TempDir()
		output(u.T, exec.Command(site.command, append([]string{"pack", src, "-o", dir}, strings.Fields(flags)...)...))
		return readFolder(u.T, dir)
	}
	for _, c := range []struct {
		flags string
		set   func(u user)
	}{
		{"--preset kurot", func(user) {}},
		{"--preset tight", func(u user) { u.click("#undo"); u.click(preset("tight")); u.drop(src) }},
		{"--format libgdx --rotate", func(u user) { u.pick(option("Format"), "l"); u.click(option("Rotate")) }},
		{"--preset exact --format libgdx", func(u user) { u.click(preset("exact")) }},
		{"--preset exact --list-order --format csv --file atlas.tga", func(u user) {
			u.click(option("ListOrder"))
			u.pick(option("Format"), "c")
			u.pick("#page-type", "t")
		}},
	} {
		u.step(c.flags, func(u user) {
			c.set(u)
			assert.Equal(u, packed(u, c.flags+" --zip"), u.download("zip", 1))
		})
	}
	u.step("loose pages and metadata", func(u user) {
		u.click("#reset")
		u.pick(option("Format"), "t")
		u.typeIn(option("MaxWidth"), "64")
		u.typeIn(option("MaxHeight"), "64")
		want := packed(u, "--preset exact --format texturepacker --file atlas.tga --max-size 64")
		require.Greater(u, len(want), 2)
		got := u.download("pages", len(want)/2)
		maps.Copy(got, u.download("metadata", len(want)/2))
		assert.Equal(u, want, got)
	})
	u.step("every option and format has a labelled control", func(u user) {
		for _, field := range reflect.VisibleFields(reflect.TypeFor[pngpack.Options]()) {
			if !field.Anonymous {
				assert.Equal(u, "1", u.get(option(field.Name), "labels.length"))
			}
		}
		assert.ElementsMatch(u, sheet.Writable(), browser.Eval[[]sheet.Format](u, u.tab, `[...document.querySelectorAll("[name=Format] option")].map(o => o.value)`))
	})
}

func TestManyFilesAndBadOnes(t *testing.T) {
	const markup = "<img src=x onerror=console.error(1)>"
	u, dir := open(t), t.TempDir()
	files := sprites(t, dir, 256)
	whole, err := os.ReadFile(files[0])
	require.NoError(t, err)
	u.get("body", `onchange = () => requestAnimationFrame(() => window.drewWhileBusy = document.body.ariaBusy)`)
	u.choose(append(files, writeFile(t, filepath.Join(dir, "cut.png"), whole[:len(whole)/2]), writeFile(t, filepath.Join(dir, markup+".txt"), []byte("words")))...)
	assert.Equal(t, "true", browser.Eval[string](t, u.tab, "drewWhileBusy"), "the page is drawn while the worker packs")
	require.Len(t, u.names(), 256)
	assert.Contains(t, u.text("#skipped"), "cut.png: ")
	assert.Contains(t, u.text("#skipped"), markup+".txt is not a PNG")

	u.drop(writePNG(t, filepath.Join(dir, markup+".png"), sprite(999, 9, 9)))
	u.click(row(256))
	u.hover("#selected")
	u.typeIn("#x", "-5")
	for _, selector := range []string{row(256), "#name", "#refusal"} {
		assert.Contains(t, u.text(selector), markup)
	}
	assert.Contains(t, u.get("#tip", "textContent"), markup)
	assert.Equal(t, "0", u.get("body", `querySelectorAll("img").length`))
	u.screenshot("messages")
	u.click("#skipped button")
	assert.Empty(t, u.text("#skipped"))
}
