// Package browser gives tests a tab in headless Chromium, with WebGL2.
package browser

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
)

// patience bounds a tab's life, so that a wait that never ends fails its own test.
const patience = 3 * time.Minute

// Open starts a browser, loads url, and returns the tab for chromedp's actions.
// The test is skipped under -short or without Chromium. It fails on any console
// error or uncaught exception, but for those that an expected function accepts.
func Open(tb testing.TB, url string, expected ...func(chromedp.ConsoleMessage) bool) context.Context {
	tb.Helper()
	corpus.Long(tb)
	// Not the test's context, which ends before the console has been read out.
	ctx, cancel := context.WithTimeout(context.WithoutCancel(tb.Context()), patience)
	tb.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options(tb)...)
	tb.Cleanup(cancel)
	tab, cancel := chromedp.NewContext(ctx)
	tb.Cleanup(cancel)
	watchConsole(tab, tb, expected)
	require.NoError(tb, chromedp.Do(tab, chromedp.Navigate(url)))
	return tab
}

// Eval returns the value of a JavaScript expression, awaited if it is a promise.
func Eval[T any](tb testing.TB, tab context.Context, expression string) T { //nolint:revive // the test comes first, as in every helper
	tb.Helper()
	value, err := chromedp.Run(tab, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	require.NoError(tb, err, expression)
	return value
}

func options(tb testing.TB) []chromedp.ExecAllocatorOption {
	opts := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.ExecPath(find(tb)),
		chromedp.WindowSize(1280, 800),
		chromedp.Flag("use-angle", "swiftshader"),
		chromedp.Flag("enable-unsafe-swiftshader", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true),
	)
	if os.Geteuid() == 0 { // Chromium will not start its sandbox as root
		opts = append(opts, chromedp.NoSandbox)
	}
	return opts
}

func find(tb testing.TB) string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if file, err := exec.LookPath(name); err == nil {
			return file
		}
	}
	corpus.Skip(tb, errors.New("there is no chromium on PATH; install it to run the browser tests"))
	return ""
}

func watchConsole(tab context.Context, tb testing.TB, expected []func(chromedp.ConsoleMessage) bool) {
	const last = "the test is over"
	messages, done := chromedp.Console(tab), make(chan struct{})
	go func() {
		defer close(done)
		for m, err := range messages {
			if err != nil || m.Text == last {
				return
			}
			accepts := func(accept func(chromedp.ConsoleMessage) bool) bool { return accept(m) }
			if (m.Type == chromedp.ConsoleError || m.IsException()) && !slices.ContainsFunc(expected, accepts) {
				tb.Errorf("browser console: %v (%s:%d)", m, m.URL, m.Line+1)
			}
		}
	}()
	// Messages keep their order, so all have been seen once this one has.
	tb.Cleanup(func() {
		if _, err := chromedp.Run(tab, chromedp.Evaluate[bool](`console.debug("`+last+`"), true`)); err != nil {
			tb.Errorf("the tab no longer answers: %v", errors.Join(err, chromedp.Cancel(tab)))
		}
		<-done
	})
}
