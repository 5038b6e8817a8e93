//go:build cgo

package host

import (
	"strings"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
)

var keyNames = map[glfw.Key]string{
	glfw.KeyLeft: "Left", glfw.KeyRight: "Right", glfw.KeyUp: "Up", glfw.KeyDown: "Down",
	glfw.KeyHome: "Home", glfw.KeyEnd: "End", glfw.KeyPageUp: "PageUp", glfw.KeyPageDown: "PageDown",
	glfw.KeyEnter: "Enter", glfw.KeyKPEnter: "Enter", glfw.KeyEscape: "Esc", glfw.KeyTab: "Tab",
	glfw.KeyBackspace: "Backspace", glfw.KeyDelete: "Delete", glfw.KeyF1: "F1", glfw.KeyF2: "F2", glfw.KeyF5: "F5",
}

var buttons = map[glfw.MouseButton]input.Button{
	glfw.MouseButtonLeft: input.Left, glfw.MouseButtonRight: input.Right, glfw.MouseButtonMiddle: input.Middle,
}

// listen turns GLFW's callbacks into events.
func (w *window) listen() {
	add := func(e input.Event) { w.events = append(w.events, e) }
	move := func(_ *glfw.Window, x, y float64) {
		if n := len(w.events); n > 0 && w.events[n-1].Kind == input.Move {
			w.events = w.events[:n-1]
		}
		add(input.Event{Kind: input.Move, X: float32(x) * w.density(), Y: float32(y) * w.density()})
	}
	w.SetCursorPosCallback(move)
	w.SetCursorEnterCallback(func(_ *glfw.Window, entered bool) {
		if !entered {
			add(input.Event{Kind: input.Leave})
		}
	})
	w.SetMouseButtonCallback(func(_ *glfw.Window, b glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		if button, ok := buttons[b]; ok && action == glfw.Press {
			add(input.Event{Kind: input.Press, Button: button})
		} else if ok {
			add(input.Event{Kind: input.Release, Button: button})
		}
	})
	w.SetScrollCallback(func(_ *glfw.Window, x, y float64) {
		add(input.Event{Kind: input.Scroll, X: float32(x), Y: float32(y)})
	})
	shift, usKey := false, "" // as of the key press that comes before each letter
	w.SetCharCallback(func(_ *glfw.Window, r rune) {
		e := input.Event{Kind: input.Text, Name: string(r), Shift: shift}
		// Such a layout has punctuation of its own, which counts as it is typed.
		if input.NonLatin(e.Name) || usKey >= "A" && usKey <= "Z" && !latinLayout() {
			e.USKey = usKey
		}
		add(e)
	})
	w.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
		shift, usKey = mods&glfw.ModShift != 0, ""
		if key > glfw.KeySpace && key <= glfw.KeyGraveAccent && action != glfw.Release {
			usKey = string(rune(key))
		}
		// Windows reports AltGr, which types, as Ctrl with Alt.
		ctrl := mods&(glfw.ModControl|glfw.ModSuper) != 0 && mods&glfw.ModAlt == 0
		if name := keyName(key, scancode, ctrl); name != "" && action != glfw.Release {
			add(input.Chord(name, ctrl, shift))
		}
	})
	w.SetDropCallback(func(_ *glfw.Window, paths []string) { add(input.Event{Kind: input.Drop, Paths: paths}) })
	w.SetCloseCallback(func(*glfw.Window) {
		w.SetShouldClose(false) // the program decides
		add(input.Event{Kind: input.Close})
	})
}

// keyName names a key, or returns "" for one that arrives as text.
func keyName(key glfw.Key, scancode int, ctrl bool) string {
	name := keyNames[key]
	if name == "" && ctrl && key >= glfw.KeySpace && key <= glfw.KeyGraveAccent {
		// The letter printed on the key, or the US one where that is not Latin.
		if name = strings.ToUpper(glfw.GetKeyName(key, scancode)); len(name) != 1 || !latinLayout() {
			name = string(rune(key))
		}
	}
	return name
}

// latinLayout judges the layout in use by a key that holds a letter on all of them.
func latinLayout() bool { return !input.NonLatin(glfw.GetKeyName(glfw.KeyD, 0)) }
