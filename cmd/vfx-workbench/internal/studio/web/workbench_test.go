package web

import (
	"archive/zip"
	"bytes"
	"context"
	"image"
	"image/color"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	chromium "github.com/vfxatlas/vfxatlas/internal/testsupport/browser"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

var red, green, blue = color.NRGBA{200, 30, 30, 255}, color.NRGBA{30, 200, 30, 255}, color.NRGBA{30, 30, 200, 255}

// twoFrames is an atlas whose one clip shows a colour, and then grey.
func twoFrames(category string, c color.NRGBA) fstest.MapFS {
	sheet := fixture.Box(32, 16, image.Rect(0, 0, 32, 16), color.NRGBA{99, 99, 99, 255})
	for i := range 16 * 16 {
		sheet.Set(i%16, i/16, c)
	}
	return fixture.Atlas(category, fixture.Layer{ID: "spin", Tile: 16, Cols: 2, Rows: 1, Image: sheet})
}

type tab struct {
	t   *testing.T
	ctx context.Context
}

func visit(t *testing.T, address string, expected ...func(chromedp.ConsoleMessage) bool) tab {
	b := tab{t, chromium.Open(t, address, expected...)}
	b.do(chromedp.EmulateViewport(1280, 720))
	b.awaitTitle("fx/spin")
	b.do(chromedp.KeyEvent(" "), chromedp.KeyEvent(kb.Home))
	return b
}

func (b tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	require.NoError(b.t, chromedp.Do(b.ctx, steps...))
}

func (b tab) await(what string, done func() bool) {
	b.t.Helper()
	for start := time.Now(); !done(); time.Sleep(50 * time.Millisecond) {
		require.Less(b.t, time.Since(start), time.Minute, "waiting for "+what)
	}
}

func (b tab) awaitTitle(start string) {
	b.t.Helper()
	b.await("the title "+start, func() bool { return strings.HasPrefix(chromium.Eval[string](b.t, b.ctx, "document.title"), start) })
}

func (b tab) awaitColor(what string, want color.NRGBA) {
	b.t.Helper()
	b.await(what, func() bool {
		m := chromium.Screenshot(b.t, b.ctx)
		return color.NRGBAModel.Convert(m.At(560*m.Bounds().Dx()/1280, 300*m.Bounds().Dy()/720)) == want
	})
}

func (b tab) asksBeforeLeaving() bool {
	return !chromium.Eval[bool](b.t, b.ctx, `dispatchEvent(new Event("beforeunload", {cancelable: true}))`)
}

func (b tab) keep(name string) { chromium.Keep(b.t, b.ctx, name) }

func (b tab) drop(path string) {
	data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
	for _, step := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		_, err := chromedp.Call(b.ctx, input.DispatchDragEvent, input.DispatchDragEventParams{Type: step, X: 600, Y: 300, Data: data})
		require.NoError(b.t, err)
	}
}

func TestWorkbenchInABrowser(t *testing.T) {
	corpus.Long(t)
	pages, err := LoadPages(t.Context(), func() {})
	require.NoError(t, err)
	t.Cleanup(func() {
		dir, _ := cacheFolder()
		os.RemoveAll(dir)
	})

	t.Run("plays, reloads, saves and survives a lost context", func(t *testing.T) {
		dir, downloads := fixture.Write(t, t.TempDir(), twoFrames("fx", red)), t.TempDir()
		b := visit(t, serve(t, pages, dir))
		b.awaitColor("the first frame", red)
		b.do(chromedp.EmulateViewport(1280, 720, chromedp.EmulateScale(2)), chromedp.MouseClickXY(700, 671))
		b.awaitColor("the scrubbed frame, at double scale", color.NRGBA{99, 99, 99, 255})
		b.do(chromedp.EmulateViewport(1280, 720), chromedp.KeyEvent(kb.ArrowLeft))
		fixture.Write(t, dir, twoFrames("fx", green))
		b.awaitColor("the reload", green)

		for range 2 {
			chromium.Eval[bool](t, b.ctx, `new Promise((restored) => {
				const canvas = document.querySelector("canvas"), lose = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
				canvas.addEventListener("webglcontextlost", () => setTimeout(() => lose.restoreContext(), 100), {once: true});
				canvas.addEventListener("webglcontextrestored", () => restored(true), {once: true});
				lose.loseContext();
			})`)
			b.awaitColor("the picture after a lost context", green)
		}

		_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
		require.NoError(t, err)
		b.do(chromedp.KeyEvent("e"), chromedp.KeyEvent("24"), chromedp.KeyEvent(kb.Enter))
		b.awaitTitle("* ")
		assert.True(t, b.asksBeforeLeaving())
		b.do(chromedp.MouseClickXY(1177, 22))
		b.awaitTitle("fx/spin")
		assert.True(t, b.asksBeforeLeaving(), "the edit is only in a download")
		b.await("the download", func() bool {
			data, _ := os.ReadFile(filepath.Join(downloads, "fx.manifest.json"))
			m, err := atlasformat.Parse(data)
			return err == nil && m.Layers[0].FPS == 24
		})
		b.keep("downloaded")
		require.NoError(t, os.Rename(filepath.Join(downloads, "fx.manifest.json"), filepath.Join(dir, "fx.manifest.json")))
		b.await("the download to be seen in place", func() bool { return !b.asksBeforeLeaving() })
		b.do(chromedp.KeyEvent("z", chromedp.KeyModifiers(kb.ModifierCtrl)))
		b.awaitTitle("* ")
	})

	t.Run("plays, edits and saves an effect", func(t *testing.T) {
		files, downloads := twoFrames("fx", color.NRGBA{255, 255, 255, 255}), t.TempDir()
		text := `{"effects": {"dot": {"emitters": [{"clip": "fx/spin", "color": "#c81e1e"}]}}}`
		files["game.effects.json"] = &fstest.MapFile{Data: []byte(text)}
		dir := fixture.Write(t, t.TempDir(), files)
		b := visit(t, serve(t, pages, dir), func(m chromedp.ConsoleMessage) bool { return strings.HasSuffix(m.URL, "spin.png") })
		b.await("the effect", func() bool { return shown(b.covered(red)) })
		b.do(chromedp.KeyEvent(kb.ArrowDown), chromedp.KeyEvent("2"))
		b.awaitColor("the effect on the stage", red)
		_, err := chromedp.CallBrowser(b.ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: downloads})
		require.NoError(t, err)
		b.do(chromedp.KeyEvent("I"), chromedp.KeyEvent("core"), chromedp.KeyEvent(kb.Enter))
		b.awaitTitle("* game/dot")

		text = strings.Replace(text, "#c81e1e", "#1ec81e", 1)
		fixture.Write(t, dir, fstest.MapFS{"game.effects.json": {Data: []byte(text)}})
		b.awaitColor("the reload", green)
		b.do(chromedp.KeyEvent("s", chromedp.KeyModifiers(kb.ModifierCtrl)), chromedp.KeyEvent(kb.Enter))
		b.await("a download with both changes", func() bool {
			data, _ := os.ReadFile(filepath.Join(downloads, "game.effects.json"))
			return bytes.Contains(data, []byte(`"core"`)) && bytes.Contains(data, []byte("#1ec81e"))
		})

		b.do(chromedp.KeyEvent(kb.F2), chromedp.KeyEvent("spot"), chromedp.KeyEvent(kb.Enter))
		b.awaitTitle("* game/spot")

		require.NoError(t, os.Remove(filepath.Join(dir, "fx", "spin.png")))
		b.do(chromedp.KeyEvent(kb.ArrowUp))
		b.await("the error", func() bool { return shown(b.covered(danger)) })
		b.keep("deleted")
	})

	t.Run("compares with an atlas that is dropped", func(t *testing.T) {
		b := visit(t, serve(t, pages, fixture.Write(t, t.TempDir(), twoFrames("fx", red))))
		b.do(chromedp.KeyEvent("O"))
		b.drop(fixture.Write(t, t.TempDir(), twoFrames("other", green)))
		b.awaitBox("the reference, on the left", green, func(r image.Rectangle) bool { return shown(r) && r.Max.X < 620 })
		assert.Greater(t, b.covered(red).Max.X, 620)
	})

	t.Run("keeps its size when a phone is turned", func(t *testing.T) {
		b := visit(t, serve(t, pages, fixture.Write(t, t.TempDir(), twoFrames("fx", red))))
		b.do(chromedp.EmulateViewport(844, 390, chromedp.EmulateMobile, chromedp.EmulateTouch), chromedp.KeyEvent("e"))
		b.await("the keyboard", b.typing)
		b.do(chromedp.KeyEvent("24"), chromedp.KeyEvent(kb.Enter), chromedp.EmulateViewport(390, 844, chromedp.EmulateMobile, chromedp.EmulateTouch))
		b.awaitTitle("* ")
		b.keep("phone-upright")
		assert.Equal(t, []float64{1, 390}, chromium.Eval[[]float64](t, b.ctx, "[visualViewport.scale, document.documentElement.scrollWidth]"))
	})

	t.Run("shows a sheet whose page is not a PNG", func(t *testing.T) {
		sheet := func(page string, c color.NRGBA) fstest.MapFS {
			tga := append([]byte{2: 2, 12: 16, 14: 16, 16: 24, 17: 0}, bytes.Repeat([]byte{c.B, c.G, c.R}, 16*16)...)
			return fstest.MapFS{"fx.atlas": {Data: []byte(page + "\nspin\nbounds:0,0,16,16")}, page: {Data: tga}}
		}
		b := visit(t, serve(t, pages, fixture.Write(t, t.TempDir(), sheet("fx.tga", red))))
		b.awaitColor("the served page", red)
		b.drop(fixture.Write(t, t.TempDir(), sheet("pages/fx.tga", blue)))
		b.awaitColor("the dropped page", blue)

		b.drop(filepath.Join(fixture.Write(t, t.TempDir(), sheet("lost.tga", red)), "fx.atlas"))
		b.await("the refusal", func() bool { return shown(b.covered(danger)) })
		b.keep("refused")
		b.awaitColor("the atlas that was open", blue)
		b.do(chromedp.KeyEvent("e", chromedp.KeyModifiers(kb.ModifierCtrl)))
		b.drop(fixture.Write(t, t.TempDir(), sheet("fx.tga", green)))
		b.awaitColor("what was dropped on a dialog", green)
		assert.Empty(t, b.covered(danger), "the old error is gone")

		chromium.Eval[bool](t, b.ctx, `{ const take = page.takeFiles; page.takeFiles = () => (window.taken = take()); true }`)
		b.drop(fixture.Write(t, t.TempDir(), fstest.MapFS{
			"fx.plist": {Data: []byte("<plist><dict><key>frames</key></dict></plist>")}, "fx.png": {Data: fixture.PNG(fixture.Noise(16, 16, 1))},
			"fx.ktx2": {}, "fx.psd": {},
		}))
		b.await("the refusal of a kind of sheet that is not read", func() bool { return shown(b.covered(danger)) })
		assert.ElementsMatch(t, []string{"fx.plist", "fx.png", "fx.ktx2"},
			chromium.Eval[[]string](t, b.ctx, `taken.map(({path}) => path.split("/").pop())`), "the checker looks for compressed pages")
	})

	t.Run("an export works from any host, and opens what is dropped", func(t *testing.T) {
		site := t.TempDir()
		require.NoError(t, Export(t.Context(), pages, shelfOf(t, fixture.Write(t, t.TempDir(), twoFrames("fx", red))), filepath.Join(site, "preview")))
		licences, err := os.ReadFile(filepath.Join(site, "preview", "LICENSES.txt"))
		require.NoError(t, err)
		for _, owner := range []string{module, "==== Go", "Bigelow & Holmes"} {
			require.Contains(t, string(licences), owner)
		}
		host := httptest.NewServer(http.FileServer(http.Dir(site)))
		t.Cleanup(host.Close)
		b := visit(t, host.URL+"/preview/")
		b.awaitColor("the exported atlas", red)

		b.drop(fixture.Write(t, t.TempDir(), twoFrames("folder", green)))
		b.awaitColor("the dropped folder", green)

		var archive bytes.Buffer
		w := zip.NewWriter(&archive)
		require.NoError(t, w.AddFS(twoFrames("zipped", blue)))
		require.NoError(t, w.Close())
		b.drop(filepath.Join(fixture.Write(t, t.TempDir(), fstest.MapFS{"vfx.zip": {Data: archive.Bytes()}}), "vfx.zip"))
		b.awaitColor("the dropped ZIP", blue)

		for _, file := range []string{"index.html", "pack/index.html"} {
			address := url.URL{Scheme: "file", Path: path.Join("/", filepath.ToSlash(site), "preview", file)}
			fromDisk := chromium.Open(t, address.String(), func(chromedp.ConsoleMessage) bool { return true })
			assert.Contains(t, chromium.Eval[string](t, fromDisk, "document.body.innerText"), "must be served", file)
		}
	})

	t.Run("takes fingers and an on-screen keyboard", func(t *testing.T) { testOnAPhone(t, pages) })
	t.Run("opens the chooser within the gesture", func(t *testing.T) { testChooser(t, pages) })
	t.Run("draws and types Japanese", func(t *testing.T) { testJapanese(t, pages) })

	t.Run("takes shortcuts on a Russian layout", func(t *testing.T) {
		b := visit(t, serve(t, pages, fixture.Write(t, t.TempDir(), twoFrames("fx", red))))
		const ctrl, shift = 2, 8
		for _, step := range []struct {
			press input.DispatchKeyEventParams
			title string
		}{
			{input.DispatchKeyEventParams{Key: "И", Code: "KeyB", Modifiers: shift}, "* "},
			{input.DispatchKeyEventParams{Key: "я", Code: "KeyZ", Modifiers: ctrl}, "fx/spin"},
		} {
			step.press.Type = "keyDown"
			_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, step.press)
			require.NoError(t, err)
			b.awaitTitle(step.title)
		}
	})

	t.Run("says so without WebGL2", func(t *testing.T) {
		b := tab{t, chromium.Open(t, "about:blank")}
		_, err := chromedp.Call(b.ctx, page.AddScriptToEvaluateOnNewDocument,
			page.AddScriptToEvaluateOnNewDocumentParams{Source: "HTMLCanvasElement.prototype.getContext = () => null"})
		require.NoError(t, err)
		b.do(chromedp.Navigate(serve(t, pages, "")))
		b.await("the message", func() bool {
			return strings.Contains(chromium.Eval[string](t, b.ctx, "document.body.innerText"), "no WebGL2")
		})
	})
}
