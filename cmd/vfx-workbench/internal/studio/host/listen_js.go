package host

import (
	"cmp"
	"slices"
	"strings"
	"syscall/js"
	"unicode/utf8"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
)

var keyNames = map[string]string{
	"ArrowLeft": "Left", "ArrowRight": "Right", "ArrowUp": "Up", "ArrowDown": "Down",
	"Home": "Home", "End": "End", "PageUp": "PageUp", "PageDown": "PageDown",
	"Enter": "Enter", "Escape": "Esc", "Tab": "Tab", "Backspace": "Backspace", "Delete": "Delete", "F1": "F1",
}

// ownChords are the letters that the workbench takes with Ctrl. The rest, such
// as reloading and pasting, stay the browser's.
var ownChords = strings.Fields("A B D E F O S Y Z")

var buttons = map[int]input.Button{0: input.Left, 1: input.Middle, 2: input.Right}

// listen turns DOM events into the program's.
func (c *canvas) listen() {
	window := js.Global()
	on := func(target js.Value, name string, handle func(event js.Value)) {
		target.Call("addEventListener", name, js.FuncOf(func(_ js.Value, args []js.Value) any {
			handle(args[0])
			c.Wake()
			return nil
		}), map[string]any{"passive": false})
	}
	add := func(e input.Event) { c.events = append(c.events, e) }
	move := func(e js.Value) {
		if n := len(c.events); n > 0 && c.events[n-1].Kind == input.Move {
			c.events = c.events[:n-1]
		}
		add(input.Event{Kind: input.Move, X: float32(e.Get("offsetX").Float() * density()), Y: float32(e.Get("offsetY").Float() * density())})
	}
	on(c.element, "pointermove", move)
	on(c.element, "pointerleave", func(js.Value) { add(input.Event{Kind: input.Leave}) })
	on(c.element, "pointerdown", func(e js.Value) {
		c.element.Call("setPointerCapture", e.Get("pointerId"))
		move(e)
		add(input.Event{Kind: input.Press, Button: buttons[e.Get("button").Int()]})
	})
	for _, name := range []string{"pointerup", "pointercancel"} {
		on(c.element, name, func(e js.Value) { add(input.Event{Kind: input.Release, Button: buttons[e.Get("button").Int()]}) })
	}
	on(c.element, "wheel", func(e js.Value) {
		e.Call("preventDefault")
		perNotch := []float64{100, 3, 1}[e.Get("deltaMode").Int()] // pixels, lines, pages
		add(input.Event{Kind: input.Scroll, X: float32(-e.Get("deltaX").Float() / perNotch), Y: float32(-e.Get("deltaY").Float() / perNotch)})
	})
	on(c.element, "contextmenu", func(e js.Value) { e.Call("preventDefault") })
	on(window, "keydown", func(e js.Value) {
		if event := keyEvent(e); event.Kind != input.None {
			e.Call("preventDefault")
			add(event)
		}
	})
	on(window, "paste", func(e js.Value) {
		add(input.Event{Kind: input.Text, Name: strings.TrimSpace(e.Get("clipboardData").Call("getData", "text").String())})
	})
	// The page's script reads dropped files, and then names them with this event.
	on(c.element, "filesread", func(e js.Value) { add(input.Event{Kind: input.Drop, Paths: []string{e.Get("detail").String()}}) })
	on(window, "resize", func(js.Value) {})
	on(window, "beforeunload", func(e js.Value) {
		if c.unsaved {
			e.Call("preventDefault")
		}
	})
	on(c.element, "webglcontextlost", func(e js.Value) {
		e.Call("preventDefault") // or it is never restored
		c.lost, c.restored = true, false
	})
	on(c.element, "webglcontextrestored", func(js.Value) { c.restored = true })
}

func keyEvent(e js.Value) input.Event {
	key, shift, alt := e.Get("key").String(), e.Get("shiftKey").Bool(), e.Get("altKey").Bool()
	ctrl := (e.Get("ctrlKey").Bool() || e.Get("metaKey").Bool()) && !alt // with Alt it is AltGr, which types
	name, usKey := keyNames[key], usKeyOf(key, e.Get("code").String())
	switch letter := strings.ToUpper(cmp.Or(usKey, key)); {
	case ctrl && slices.Contains(ownChords, letter):
		name = letter
	case !ctrl && (utf8.RuneCountInString(key) == 1 || usKey != ""):
		return input.Event{Kind: input.Text, Name: key, Shift: shift, USKey: usKey}
	case name == "" || alt:
		return input.Event{}
	}
	return input.Chord(name, ctrl, shift)
}

var usPunctuation = map[string]string{
	"BracketLeft": "[", "BracketRight": "]", "Comma": ",", "Period": ".", "Slash": "/", "Minus": "-", "Equal": "=",
}

// usKeyOf returns what a key types on a US keyboard, if here it types another script.
// A page is not told the layout, so it goes by the letter alone.
func usKeyOf(key, code string) string {
	first, _ := utf8.DecodeRuneInString(key) // an Arabic key may type two
	if !input.NonLatin(string(first)) {
		return ""
	}
	if letter, ok := strings.CutPrefix(code, "Key"); ok {
		return letter
	}
	return usPunctuation[code]
}
