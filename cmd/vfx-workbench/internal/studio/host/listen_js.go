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
	"Enter": "Enter", "Escape": "Esc", "Tab": "Tab", "Backspace": "Backspace", "Delete": "Delete", "F1": "F1", "F2": "F2",
}

// ownChords are the letters that the workbench takes with Ctrl. The rest, such
// as reloading and pasting, stay the browser's.
var ownChords = strings.Fields("A B D E F O S Y Z .")

func (c *canvas) on(target js.Value, name string, handle func(event js.Value)) {
	target.Call("addEventListener", name, js.FuncOf(func(_ js.Value, args []js.Value) any {
		handle(args[0])
		c.Wake()
		return nil
	}), map[string]any{"passive": false})
}

func (c *canvas) add(events ...input.Event) {
	for _, e := range events {
		if n := len(c.events); n > 0 && e.Kind == input.Move && c.events[n-1].Kind == input.Move {
			c.events = c.events[:n-1]
		}
		c.events = append(c.events, e)
	}
}

// listen turns DOM events into the program's.
func (c *canvas) listen() {
	window, on, add := js.Global(), c.on, c.add
	c.listenToPointers()
	c.listenToKeys()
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

func (c *canvas) listenToKeys() {
	taken := false // the last key, whose letter must not reach the input element as well
	c.on(js.Global(), "keypress", func(e js.Value) {
		if taken {
			e.Call("preventDefault")
		}
	})
	c.on(js.Global(), "keydown", func(e js.Value) {
		const forInputMethod = 229
		taken = false
		if e.Get("isComposing").Truthy() || e.Get("keyCode").Equal(js.ValueOf(forInputMethod)) {
			return
		}
		if event := keyEvent(e); event.Kind != input.None {
			e.Call("preventDefault")
			c.add(event)
			taken = true
			if !e.Get("repeat").Truthy() {
				signal(c.gesture)
			}
		}
	})
	c.on(js.Global(), "paste", func(e js.Value) {
		e.Call("preventDefault")
		c.add(input.Event{Kind: input.Text, Name: strings.TrimSpace(e.Get("clipboardData").Call("getData", "text").String())})
	})
	c.on(c.keyboard.Value, "input", func(js.Value) {
		before, after := c.keyboard.text()
		c.add(input.Event{Kind: input.Rewrite, Name: before, After: after})
	})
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
