package panel

import (
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
)

// Field describes a line of text to edit.
type Field struct {
	Text string
	Hint string // shown while it is empty
	Icon Icon
	Tip  Tip
	// Live reports every keystroke. Otherwise a change is reported on Enter or on
	// leaving the field, and Esc takes it back.
	Live bool
	// IsPath shows the end of text that does not fit, and not its start.
	IsPath bool
}

// editor is the state of the one field that has the keyboard.
type editor struct {
	id       string
	text     []rune
	caret    int
	selected bool // all of it, so that typing replaces it
	offset   float32
}

// Field returns the new text, if the user has changed it.
func (u *UI) Field(id string, r Rect, f Field) (text string, changed bool) {
	u.Tip(r, f.Tip)
	t, e := u.Touch(id, r), &u.editor
	pointed := t.Pressed
	if u.Finger() {
		pointed = t.Clicked // a swipe that starts here must not bring up a keyboard
	}
	if pointed {
		u.focus = id
	}
	inner := r.Inset(8, 0)
	icon := Rect{}
	if f.Icon != NoIcon {
		icon = inner.Left(iconSize)
		inner.Left(Gap)
	}
	focused := u.focused(id, r)
	switch {
	case focused && e.id == "": // not before the last field has handed in its text
		*e = editor{id: id, text: []rune(printable(f.Text)), selected: true}
		e.caret = len(e.text)
	case e.id == id && f.Live && string(e.text) != printable(f.Text):
		e.text = []rune(printable(f.Text)) // the program changed it
		e.caret = len(e.text)
	case e.id == id && pointed:
		before := string(e.text)[:u.fitting(string(e.text), Body, u.Pointer.X-inner.X+e.offset+3)]
		e.caret, e.selected = len([]rune(before)), false
	}
	text = f.Text
	if e.id == id {
		text, changed = u.edit(f, focused)
	}

	u.Fill(r, Sunken, Radius)
	switch {
	case e.id == id:
		u.Outline(r, Accent, Radius, 1)
		u.Clip(inner.Inset(-1, 0), func() { u.paintEditor(inner) })
	case t.Hover:
		u.Outline(r, Disabled, Radius, 1)
	default:
		u.Outline(r, Border, Radius, 1)
	}
	if f.Icon != NoIcon {
		u.Icon(icon, f.Icon, Muted)
	}
	if e.id != id && f.IsPath {
		u.Text(inner, u.ending(text, Body, inner.W), Body, Ink, Start)
	} else if e.id != id {
		u.Text(inner, text, Body, Ink, Start)
	}
	if e.id != id && text == "" || e.id == id && len(e.text) == 0 {
		u.Text(inner, f.Hint, Body, Disabled, Start)
	}
	return text, changed
}

var textKeys = []string{"Left", "Right", "Home", "End", "Backspace", "Delete"}

// edit gives the current event to the editor.
func (u *UI) edit(f Field, focused bool) (text string, changed bool) {
	// Whoever selects or rubs out text with Shift or Ctrl down does not mean the shortcut on those keys.
	if key := u.event.Name[strings.LastIndex(u.event.Name, "+")+1:]; focused && u.event.Kind == input.Key && slices.Contains(textKeys, key) {
		u.event.Name = key
	}
	e, event := &u.editor, u.event
	// A shortcut such as Ctrl+S, or closing, must see what was typed.
	leaving := !focused || event.Kind == input.Close || event.Kind == input.Key && (event.Name == "Ctrl+S" || event.Name == "Ctrl+Enter" && !f.Live)
	switch {
	case leaving:
	case event.Kind == input.Text:
		e.insert(event.Name)
		u.event = input.Event{}
	case event.Kind == input.Rewrite:
		e.selected = true
		e.insert(event.After)
		e.caret = 0
		e.insert(event.Name)
	case u.Key("Ctrl+V") && u.Clipboard != nil:
		e.insert(strings.TrimSpace(u.Clipboard()))
	case u.Key("Ctrl+A"):
		e.selected = true
	case u.Key("Backspace"):
		e.remove(e.caret - 1)
	case u.Key("Delete"):
		e.remove(e.caret)
	case u.Key("Left", "Right", "Home", "End"):
		to := map[string]int{"Left": e.caret - 1, "Right": e.caret + 1, "End": len(e.text)}[event.Name]
		e.caret, e.selected = min(max(to, 0), len(e.text)), false
	case event.Kind == input.Key && (event.Name == "Enter" || event.Name == "Esc"):
		leaving = true
		if !f.Live { // around a live field, a dialog or a list may want the key too
			u.event = input.Event{}
		}
	case string(e.text) != printable(f.Text) && u.Key("Ctrl+Z"):
		e.text, e.selected = []rune(printable(f.Text)), true
		e.caret = len(e.text)
	case event.Kind == input.Key && !f.Live && u.IsShortcut != nil:
		leaving = u.IsShortcut(event.Name) // it may bring up another thing's value in this field
	}
	text = string(e.text)
	if leaving {
		*e = (editor{})
		if focused {
			u.focus = ""
		}
	}
	if text != printable(f.Text) && (f.Live || leaving && event.Name != "Esc") {
		return text, true
	}
	return f.Text, false
}

func (e *editor) insert(text string) {
	if e.selected {
		e.remove(0)
	}
	const longest = 4096
	if letters := []rune(printable(text)); len(e.text)+len(letters) <= longest {
		e.text = slices.Insert(e.text, e.caret, letters...)
		e.caret += len(letters)
	}
}

// remove deletes the selection, or else the letter at i.
func (e *editor) remove(i int) {
	if e.selected {
		e.text, e.caret, e.selected = nil, 0, false
	} else if i >= 0 && i < len(e.text) {
		e.text, e.caret = slices.Delete(e.text, i, i+1), i
	}
}

func (u *UI) paintEditor(r Rect) {
	e := &u.editor
	width, caret := u.Width(string(e.text), Body), u.Width(string(e.text[:e.caret]), Body)
	e.offset = max(min(e.offset, caret, width-r.W), caret-r.W, 0)
	line := Rect{r.X - e.offset, r.Y, width + 1, r.H}
	if e.selected && width > 0 {
		u.Fill(line.Inset(0, 5), Accent.Faded(0.35), 0)
	} else {
		u.Fill(Rect{line.X + caret, r.Y + 6, 1, r.H - 12}, Ink, 0) // it does not blink, so an idle window sleeps
	}
	u.Text(line, string(e.text), Body, Ink, Start)
}
