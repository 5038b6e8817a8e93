package host

import (
	"fmt"
	"syscall/js"
	"unicode/utf16"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
)

// keyboard is an unseen input element that stands in for the program's text field.
// Only a real element brings up an on-screen keyboard, or an input method.
type keyboard struct {
	js.Value
	canvas js.Value
	shown  input.Typing
}

func newKeyboard(canvas js.Value) *keyboard {
	k := &keyboard{Value: js.Global().Get("document").Call("createElement", "input"), canvas: canvas}
	for name, value := range map[string]string{
		"aria-label": "The workbench's text field", "tabindex": "-1", "enterkeyhint": "done",
		"autocomplete": "off", "autocapitalize": "off", "autocorrect": "off", "spellcheck": "false",
	} {
		k.Call("setAttribute", name, value)
	}
	k.place()
	js.Global().Get("document").Get("body").Call("append", k.Value)
	return k
}

// place lays the element over the field, for the browser to keep clear of the
// keyboard. With letters under 16 px, iOS would zoom the page. It stays within
// the window when a phone is turned, or the page would shrink to hold it.
func (k *keyboard) place() {
	k.Get("style").Set("cssText", fmt.Sprintf("position: absolute; opacity: 0; pointer-events: none; font-size: 16px; "+
		"box-sizing: border-box; max-width: 100%%; left: clamp(0px, 100%% - %[3]gpx, %[1]gpx); top: clamp(0px, 100%% - %[4]gpx, %[2]gpx); width: %[3]gpx; height: %[4]gpx",
		k.shown.X, k.shown.Y, k.shown.W, k.shown.H))
}

// follow gives the element the field's text and the focus, or takes the focus back.
// A tap asks for the keyboard again, since the user may have put it away.
func (k *keyboard) follow(field *input.Typing, tapped bool) {
	focused := js.Global().Get("document").Get("activeElement").Equal(k.Value)
	if field == nil {
		k.shown = (input.Typing{})
		if focused {
			k.canvas.Call("focus")
		}
		return
	}
	if *field != k.shown {
		k.shown = *field
		k.place()
	}
	// Setting what is there already would break off a word that is being composed.
	if before, after := k.text(); before+after != field.Before+field.After {
		k.Set("value", field.Before+field.After)
	}
	if !focused || tapped {
		k.Call("focus")
	}
	start, end := units(field.Before), units(field.Before)
	if field.Selected {
		start, end = 0, units(field.Before+field.After)
	}
	if k.Get("selectionStart").Int() != start || k.Get("selectionEnd").Int() != end {
		k.Call("setSelectionRange", start, end)
	}
}

// text returns the element's text on each side of its caret.
func (k *keyboard) text() (before, after string) {
	all := utf16.Encode([]rune(k.Get("value").String()))
	caret := min(k.Get("selectionEnd").Int(), len(all))
	return string(utf16.Decode(all[:caret])), string(utf16.Decode(all[caret:]))
}

// units returns the length of text as JavaScript counts it.
func units(text string) int { return len(utf16.Encode([]rune(text))) }
