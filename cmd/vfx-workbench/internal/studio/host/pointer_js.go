package host

import (
	"syscall/js"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
)

var buttons = map[int]input.Button{0: input.Left, 1: input.Middle, 2: input.Right}

// pointer is what a pointer event says, with its place in framebuffer pixels.
type pointer struct {
	id     int
	x, y   float32
	button input.Button
}

// onPointer handles an event of the canvas, one way for a finger and another for a mouse or a pen.
func (c *canvas) onPointer(name string, finger, mouse func(pointer) []input.Event) {
	c.on(c.element, name, func(e js.Value) {
		at := func(axis string) float32 { return float32(e.Get(axis).Float() * density()) }
		p := pointer{e.Get("pointerId").Int(), at("offsetX"), at("offsetY"), buttons[e.Get("button").Int()]}
		if e.Get("pointerType").String() == "touch" {
			c.add(finger(p)...)
		} else {
			c.add(mouse(p)...)
		}
	})
}

func (c *canvas) listenToPointers() {
	type events = []input.Event
	c.onPointer("pointerdown",
		func(p pointer) events { return c.fingers.Down(p.id, p.x, p.y) },
		func(p pointer) events {
			c.element.Call("setPointerCapture", p.id)
			return events{{Kind: input.Move, X: p.x, Y: p.y}, {Kind: input.Press, Button: p.button}}
		})
	c.onPointer("pointermove",
		func(p pointer) events { return c.fingers.Move(p.id, p.x, p.y) },
		func(p pointer) events { return events{{Kind: input.Move, X: p.x, Y: p.y}} })
	c.onPointer("pointerup",
		func(p pointer) events { return c.fingers.Up(p.id, false) },
		func(p pointer) events { return events{{Kind: input.Release, Button: p.button}} })
	c.onPointer("pointercancel",
		func(p pointer) events { return c.fingers.Up(p.id, true) },
		func(pointer) events { return events{{Kind: input.Abort}} })
	c.onPointer("pointerleave",
		func(pointer) events { return nil },
		func(pointer) events { return events{{Kind: input.Leave}} })
	c.on(c.element, "mouseup", func(js.Value) { signal(c.gesture) })
	c.on(c.element, "touchend", func(e js.Value) {
		if e.Get("cancelable").Bool() {
			e.Call("preventDefault") // or a mouse click follows, and takes the focus from the keyboard
		}
		signal(c.gesture)
	})
	c.on(c.element, "wheel", func(e js.Value) {
		e.Call("preventDefault")
		perNotch := []float64{100, 3, 1}[e.Get("deltaMode").Int()] // pixels, lines, pages
		notches := func(delta string) float32 { return float32(-e.Get(delta).Float() / perNotch) }
		c.add(input.Event{Kind: input.Scroll, X: notches("deltaX"), Y: notches("deltaY")})
	})
	c.on(c.element, "contextmenu", func(e js.Value) { e.Call("preventDefault") })
}
