package host

import (
	"context"
	"errors"
	"math"
	"syscall/js"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
)

// ErrNoWebGL2 reports a browser that cannot run the workbench.
var ErrNoWebGL2 = errors.New("this browser has no WebGL2, which the workbench needs; turn on hardware acceleration, or use a current Chrome, Edge, Firefox or Safari")

// Headless reports that a page has only its canvas to draw with.
func Headless() (release func(), err error) { return nil, errors.ErrUnsupported }

// canvas is the page's one canvas element as a window. Listeners only note what
// happened; the program runs on the goroutine that called Run, where it may wait.
type canvas struct {
	element  js.Value
	events   []input.Event
	fingers  input.Fingers
	keyboard *keyboard
	wake     chan struct{}
	gesture  chan struct{} // a click, tap or key is being dispatched
	unsaved  bool
	lost     bool
	restored bool
}

// Run runs a program on the page's canvas until ctx ends. The page sets the size.
func Run(ctx context.Context, _ Options, start Start) error {
	document := js.Global().Get("document")
	c := &canvas{element: document.Call("querySelector", "canvas"), wake: make(chan struct{}, 1), gesture: make(chan struct{}, 1)}
	gl := c.element.Call("getContext", "webgl2", map[string]any{"alpha": false, "antialias": false, "depth": false})
	if !gl.Truthy() {
		return ErrNoWebGL2
	}
	if err := glapi.MakeCurrent(gl); err != nil {
		return err
	}
	program, err := start(c)
	if err != nil {
		return err
	}
	defer program.Release()
	c.keyboard = newKeyboard(c.element)
	c.listen()

	paint := make(chan struct{}, 1)
	onFrame := js.FuncOf(func(js.Value, []js.Value) any { signal(paint); return nil })
	var reply input.Reply
	for opened := time.Now(); ctx.Err() == nil; {
		gesture := c.awaitFrame(ctx, reply.Wait, onFrame, paint)
		if c.restored {
			c.lost, c.restored = false, false
			if err := errors.Join(glapi.MakeCurrent(gl), program.Attach()); err != nil && !gl.Call("isContextLost").Bool() {
				return err
			}
		}
		reply = input.Reply{Wait: time.Hour}
		if !c.lost && !gl.Call("isContextLost").Bool() {
			reply, err = program.Frame(c.frame(time.Since(opened)))
			if err != nil {
				return err
			}
			c.unsaved = reply.Unsaved
			if document.Get("title").String() != reply.Title {
				document.Set("title", reply.Title)
			}
			if !c.fingers.Touching() { // a tap from one field to the next keeps the keyboard up
				c.keyboard.follow(reply.Typing, gesture)
			}
		}
	}
	return nil
}

// awaitFrame returns when a frame is due, and reports whether a gesture asked for it.
// WebKit opens a file chooser or a keyboard only while the user's own event is being
// dispatched, so that frame cannot wait for the screen. It does run within the event,
// because Go returns from a listener only when every goroutine has come to rest.
func (c *canvas) awaitFrame(ctx context.Context, wait time.Duration, onFrame js.Func, paint <-chan struct{}) bool {
	if wait > 0 {
		select {
		case <-c.gesture:
			return true
		case <-c.wake:
		case <-time.After(wait):
		case <-ctx.Done():
		}
	}
	request := js.Global().Call("requestAnimationFrame", onFrame)
	select {
	case <-c.gesture:
		js.Global().Call("cancelAnimationFrame", request)
		return true
	case <-paint:
		return false
	}
}

// frame gives the canvas a pixel for each of the screen's, and takes the events.
func (c *canvas) frame(now time.Duration) input.Frame {
	f := input.Frame{Now: now, Scale: float32(density()), Events: c.events}
	c.events = nil
	resize := func(pixels, layout string) int {
		size := max(int(math.Round(c.element.Get(layout).Float()*density())), 1)
		if c.element.Get(pixels).Int() != size {
			c.element.Set(pixels, size)
		}
		return size
	}
	f.Width, f.Height = resize("width", "clientWidth"), resize("height", "clientHeight")
	return f
}

func density() float64 { return js.Global().Get("devicePixelRatio").Float() }

func (c *canvas) Wake() { signal(c.wake) }

func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// Clipboard is empty: a page may not ask, and pasted text arrives as typing.
func (c *canvas) Clipboard() string { return "" }
