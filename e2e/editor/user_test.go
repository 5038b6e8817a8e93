package editor

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	cdpbrowser "github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/browser"
)

// user is someone at the editor. Each action waits for the page to settle.
type user struct {
	*testing.T
	tab context.Context
}

type point struct{ X, Y float64 }

func (p point) plus(x, y float64) point { return point{p.X + x, p.Y + y} }

// open loads the editor from under a prefix, as a static host might serve it,
// and fails the test on any request after that.
func open(t *testing.T) user { return openWith(t, "") }

// openWith adds a script to the end of Go's own, which the worker runs.
func openWith(t *testing.T, script string) user {
	var loaded atomic.Bool
	proxy := http.StripPrefix("/some/prefix", httputil.NewSingleHostReverseProxy(serve(t)))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		assert.False(t, loaded.Load(), "%s was requested after loading", r.URL)
		if script == "" || !strings.HasSuffix(r.URL.Path, "/wasm_exec.js") {
			proxy.ServeHTTP(w, r)
			return
		}
		original := httptest.NewRecorder()
		proxy.ServeHTTP(original, r)
		w.Header().Set("Content-Type", "text/javascript")
		_, _ = w.Write(append(original.Body.Bytes(), script...))
	}))
	t.Cleanup(host.Close)
	u := user{t, browser.Open(t, host.URL+"/some/prefix/pack/")}
	u.settle()
	loaded.Store(true)
	return u
}

func (u user) step(name string, do func(u user)) {
	if !u.Run(name, func(t *testing.T) { do(user{t, u.tab}) }) {
		u.FailNow() // the later steps build on this one
	}
}

func call[P, R any](u user, command cdp.Command[P, R], params P) {
	u.Helper()
	_, err := chromedp.Call(u.tab, command, params)
	require.NoError(u, err)
}

func (u user) do(actions ...chromedp.Action[chromedp.Void]) {
	u.Helper()
	require.NoError(u, chromedp.Do(u.tab, actions...))
	u.settle()
}

func (u user) until(condition string) {
	u.Helper()
	require.True(u, browser.Eval[bool](u, u.tab, `(async () => {
		for (const end = Date.now() + 30000; Date.now() < end;) {
			await new Promise(r => setTimeout(r, 2));
			if (`+condition+`) return true;
		}
		return false;
	})()`), condition)
}

func (u user) settle() { u.until(`document.body.ariaBusy === "false"`) }

func (u user) get(selector, property string) string {
	return browser.Eval[string](u, u.tab, fmt.Sprintf(`String(document.querySelector(%q).%s)`, selector, property))
}

// text is what an element shows, which is nothing if it is hidden.
func (u user) text(selector string) string {
	if u.get(selector, "checkVisibility()") == "false" {
		return ""
	}
	return u.get(selector, "textContent")
}

func (u user) names() []string {
	return browser.Eval[[]string](u, u.tab, `[...document.querySelectorAll("#list span")].map(e => e.textContent)`)
}

func row(i int) string { return fmt.Sprintf("#list li:nth-child(%d)", i+1) }

// place is the rectangle that the list gives for a sprite.
func (u user) place(name string) string {
	return browser.Eval[string](u, u.tab, fmt.Sprintf(`[...document.querySelectorAll("#list li")].map(e => e.title.split("\n")).find(t => t[0] === %q)[1]`, name))
}

// middle scrolls an element into view, and returns where it is.
func (u user) middle(selector string) point {
	return browser.Eval[point](u, u.tab, fmt.Sprintf(`{
		const e = document.querySelector(%q);
		e.scrollIntoView({block: "nearest"});
		const r = e.getBoundingClientRect();
		({X: r.x + r.width / 2, Y: r.y + r.height / 2});
	}`, selector))
}

// pixel returns where a pixel of the page is in the window.
func (u user) pixel(x, y float64) point {
	return browser.Eval[point](u, u.tab, fmt.Sprintf(`{
		const e = document.querySelector("#picture"), r = e.getBoundingClientRect(), zoom = r.width / e.width;
		({X: r.x + %v * zoom, Y: r.y + %v * zoom});
	}`, x, y))
}

func (u user) mouse(kind input.DispatchMouseEventType, at point, buttons int64) {
	button := input.MouseButtonLeft
	if kind == chromedp.MouseMoved && buttons == 0 {
		button = input.MouseButtonNone
	}
	call(u, input.DispatchMouseEvent, input.DispatchMouseEventParams{Type: kind, X: at.X, Y: at.Y, Button: button, Buttons: buttons, ClickCount: 1})
	u.settle()
}

func (u user) clickAt(at point)      { u.do(chromedp.MouseClickXY(at.X, at.Y)) }
func (u user) click(selector string) { u.clickAt(u.middle(selector)) }

func (u user) tap(at point) {
	browser.Touching(u, u.tab).Tap(browser.Point(at))
	u.nextFrame() // the click follows the touch
	u.settle()
}

func (u user) nextFrame() {
	browser.Eval[float64](u, u.tab, `new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))`)
}

// carry presses and moves the mouse, and returns the release.
func (u user) carry(from, to point) (release func()) {
	u.mouse(chromedp.MousePressed, from, 1)
	u.mouse(chromedp.MouseMoved, to, 1)
	return func() { u.mouse(chromedp.MouseReleased, to, 0) }
}

// swipe moves a finger, after holding it still until the condition is true.
func (u user) swipe(from, to point, held string) {
	var when input.TimeSinceEpoch
	if held == "" { // quick, however slow the machine is
		when = input.TimeSinceEpoch(float64(time.Now().UnixMilli()) / 1000)
	}
	touch := func(kind input.DispatchTouchEventType, points ...*input.TouchPoint) {
		call(u, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, Timestamp: when, TouchPoints: append([]*input.TouchPoint{}, points...)})
	}
	touch("touchStart", &input.TouchPoint{X: from.X, Y: from.Y})
	if held != "" {
		u.until(held)
	}
	for _, share := range []float64{0.5, 1} {
		touch("touchMove", &input.TouchPoint{X: from.X + (to.X-from.X)*share, Y: from.Y + (to.Y-from.Y)*share})
	}
	touch("touchEnd")
	u.settle()
}

func (u user) press(keys string, modifiers ...chromedp.Modifier) {
	u.do(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// pressAtWithCtrl presses the key in a place of the keyboard, which types key.
func (u user) pressAtWithCtrl(code, key string) {
	const ctrl = 2
	call(u, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: "keyDown", Code: code, Key: key, Modifiers: ctrl})
	u.settle()
}

func (u user) typeIn(selector, text string) { u.typeOver(selector, text+kb.Enter) }

func (u user) typeOver(selector, keys string) {
	u.get(selector, "focus()")
	u.get(selector, "select()")
	u.press(kb.Backspace + keys)
}

// pick chooses from a closed menu by its first letters.
func (u user) pick(selector, letters string) {
	u.get(selector, "focus()")
	u.press(letters)
}

func option(name string) string { return "[name=" + name + "]" }
func preset(name string) string { return "[name=preset][value=" + name + "]" }

func (u user) choose(files ...string) {
	u.do(chromedp.SetUploadFiles("#chooser", files))
}

func (u user) drop(files ...string) {
	before := u.get("body", "innerText")
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		data := &input.DragData{Items: []*input.DragDataItem{}, Files: files, DragOperationsMask: 1}
		call(u, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 300, Y: 300, Data: data})
	}
	u.until(fmt.Sprintf(`document.body.innerText !== %q`, before)) // listing a folder takes a while
	u.settle()
}

// download presses a button, and returns the n files that come of it.
func (u user) download(kind string, n int) map[string][]byte {
	dir := u.TempDir()
	call(u, cdpbrowser.SetDownloadBehavior, cdpbrowser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: dir})
	u.click("#downloads [value=" + kind + "]")
	require.Empty(u, u.text("#refusal p"))
	require.Eventually(u, func() bool {
		entries, _ := os.ReadDir(dir)
		done := 0
		for _, entry := range entries {
			if info, err := entry.Info(); err == nil && info.Size() > 0 && strings.HasPrefix(entry.Name(), "atlas") && !strings.HasSuffix(entry.Name(), ".crdownload") {
				done++
			}
		}
		return done == n && len(entries) == n
	}, 20*time.Second, 10*time.Millisecond)
	return readFolder(u.T, dir)
}

// leave goes to a blank page, and reports whether it was asked first. Then it stays.
func (u user) leave() (asked bool) {
	ctx, cancel := context.WithCancel(u.tab)
	defer cancel()
	dialogs, answered := chromedp.Events(ctx, page.JavascriptDialogOpening), make(chan bool, 1)
	go func() {
		for dialog, err := range dialogs {
			if err == nil {
				answered <- dialog.Type == "beforeunload"
				_, err = chromedp.Call(u.tab, page.HandleJavaScriptDialog, page.HandleJavaScriptDialogParams{})
				assert.NoError(u, err)
			}
			return
		}
	}()
	call(u, page.Navigate, page.NavigateParams{URL: "about:blank"})
	return len(answered) > 0 && <-answered
}

func (u user) usePhone() {
	browser.AsPhone(u, u.tab)
	u.nextFrame() // for the zoom to follow
}

func (u user) prefer(scheme string) {
	call(u, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
}

func (u user) hover(selector string) { u.mouse(chromedp.MouseMoved, u.middle(selector), 0) }
