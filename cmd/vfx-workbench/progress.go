package main

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
)

// showProgress returns a callback that draws a bar on w if w is a terminal, and
// a function that wipes the bar. Call that before printing anything else.
func showProgress(w io.Writer, title string) (report func(done, total int), wipe func()) {
	if file, ok := w.(*os.File); !ok || !term.IsTerminal(int(file.Fd())) {
		return func(int, int) {}, func() {}
	}
	const steps = 1000
	bar := progressbar.NewOptions(steps,
		progressbar.OptionSetWriter(w), progressbar.OptionSetDescription(wording.Printable(title)), progressbar.OptionSetWidth(24),
		progressbar.OptionThrottle(50*time.Millisecond), progressbar.OptionSetRenderBlankState(true))
	// A bar that cannot be drawn is no reason to stop the work.
	return func(done, total int) { _ = bar.Set(min(steps*done/max(total, 1), steps-1)) }, func() { _ = bar.Clear() }
}
