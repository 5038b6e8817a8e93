//go:build cgo

package host

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
)

// shortestFrame paces drawing where the driver does not wait for the screen.
const shortestFrame = time.Second / 120

type window struct {
	*glfw.Window
	events []input.Event

	mu     sync.Mutex
	closed bool
}

// Run opens a window and runs a program in it, until that quits or ctx ends. It
// must be called from the main goroutine.
func Run(ctx context.Context, options Options, start Start) error {
	native, err := openWindow(options.Width, options.Height)
	if err != nil {
		return err
	}
	w := &window{Window: native}
	defer w.close()
	scale := func() float32 {
		monitor, _ := w.GetContentScale()
		return cmp.Or(options.Scale, monitor, 1)
	}
	w.fit(options, scale())
	w.listen()
	w.Show()
	glfw.SwapInterval(1)
	program, err := start(w)
	if err != nil {
		return err
	}
	defer program.Release()
	defer context.AfterFunc(ctx, w.Wake)()

	opened, title := time.Now(), ""
	for ctx.Err() == nil {
		frame := input.Frame{Now: time.Since(opened), Scale: scale(), Events: w.events}
		frame.Width, frame.Height = w.GetFramebufferSize()
		w.events = nil
		reply, err := program.Frame(frame)
		if err != nil || reply.Quit {
			return err
		}
		if reply.Title != title {
			title = reply.Title
			w.SetTitle(title)
		}
		w.SwapBuffers()
		time.Sleep(frame.Now + shortestFrame - time.Since(opened))
		if w.GetAttrib(glfw.Iconified) == glfw.True {
			reply.Wait = time.Hour
		}
		if reply.Wait > 0 && len(w.events) == 0 {
			glfw.WaitEventsTimeout(reply.Wait.Seconds())
		} else {
			glfw.PollEvents()
		}
	}
	return nil
}

// fit sizes the window for a scale, within the screen.
func (w *window) fit(options Options, scale float32) {
	units := func(layout int) int { return int(float32(layout) * scale / w.density()) }
	width, height := units(options.Width), units(options.Height)
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		if _, _, most, tallest := monitor.GetWorkarea(); most > 0 && tallest > 0 {
			width, height = min(width, most), min(height, tallest)
		}
	}
	w.SetSizeLimits(min(units(480), width), min(units(360), height), glfw.DontCare, glfw.DontCare)
	w.SetSize(width, height)
}

// density returns the framebuffer pixels in each unit of the window's own
// coordinates: 2 on a Retina screen, and always 1 on X11 and Windows.
func (w *window) density() float32 {
	pixels, _ := w.GetFramebufferSize()
	units, _ := w.GetSize()
	if pixels == 0 || units == 0 {
		return 1
	}
	return float32(pixels) / float32(units)
}

func (w *window) Wake() {
	w.mu.Lock()
	defer w.mu.Unlock()
	if !w.closed {
		glfw.PostEmptyEvent()
	}
}

func (w *window) Clipboard() string { return glfw.GetClipboardString() }

func (w *window) close() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.closed = true
	glfw.Terminate()
}
