//go:build cgo

package host

import (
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
	options Options
	events  []input.Event

	program input.Program
	opened  time.Time
	drawn   input.Frame // the last frame
	title   string
	over    bool // the program has quit or failed
	err     error

	mu     sync.Mutex
	closed bool
}

// Run opens a window and runs a program in it, until that quits or ctx ends. It
// must be called from the main goroutine.
func Run(ctx context.Context, options Options, start Start) error {
	native, err := openWindow(options.Width, options.Height, options.Scale == 0)
	if err != nil {
		return err
	}
	w := &window{Window: native, options: options}
	defer w.close()
	w.fit()
	w.listen()
	w.SetContentScaleCallback(func(*glfw.Window, float32, float32) { w.limitSize() })
	w.Show()
	glfw.SwapInterval(1)
	if w.program, err = start(w); err != nil {
		return err
	}
	defer w.program.Release()
	defer context.AfterFunc(ctx, w.Wake)()

	for w.opened = time.Now(); ctx.Err() == nil && !w.over; {
		frame := w.frame()
		frame.Events, w.events = w.events, nil
		if wait := w.draw(frame); !w.over {
			time.Sleep(frame.Now + shortestFrame - time.Since(w.opened))
			w.await(wait)
		}
	}
	return w.err
}

func (w *window) frame() input.Frame {
	frame := input.Frame{Now: time.Since(w.opened), Scale: w.scale()}
	frame.Width, frame.Height = w.GetFramebufferSize()
	return frame
}

// draw shows a frame, and returns how long the next may be put off.
func (w *window) draw(frame input.Frame) time.Duration {
	reply, err := w.program.Frame(frame)
	w.over, w.err = err != nil || reply.Quit, err
	if w.over {
		return 0
	}
	if reply.Title != w.title {
		w.title = reply.Title
		w.SetTitle(w.title)
	}
	w.SwapBuffers()
	w.drawn = frame
	return reply.Wait
}

// await takes events. Windows and macOS do not return from that while an edge of the
// window is dragged, but call back. The callback is set only here, since the program's
// own dialogs take events too, in the middle of a frame.
func (w *window) await(wait time.Duration) {
	w.SetRefreshCallback(func(*glfw.Window) {
		if now := w.frame(); !w.over && (now.Width != w.drawn.Width || now.Height != w.drawn.Height || now.Scale != w.drawn.Scale) {
			w.draw(now)
		}
	})
	if w.GetAttrib(glfw.Iconified) == glfw.True {
		wait = time.Hour
	}
	if wait > 0 && len(w.events) == 0 {
		glfw.WaitEventsTimeout(wait.Seconds())
	} else {
		glfw.PollEvents()
	}
	w.SetRefreshCallback(nil)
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
