// Package panel is a small immediate-mode widget kit.
//
// A program describes its whole window in one function. [UI.Frame] runs that
// function once for each event, so that none is lost however slow a frame is,
// and once more to collect the shapes that a [Painter] then draws. Only the
// painter needs GL.
package panel

import (
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
)

// UI holds what widgets remember from frame to frame. Each is known by an id,
// which must be unique in the window.
type UI struct {
	Window  Rect
	Scale   float32 // framebuffer pixels for each layout pixel
	Pointer Point
	// Controls is what the pointer could reach in the last frame, as much of each as shows, by the widget's id.
	// A label of a [UI.Choice] or a [UI.Menu] is named by the id, a space and the label.
	Controls map[string]Rect
	// Clipboard supplies pasted text, if set.
	Clipboard func() string
	// IsShortcut, if set, tells the keys that the program acts on. A field hands in its text before one does.
	IsShortcut func(key string) bool

	now     time.Duration
	event   input.Event
	drawing bool
	inert   bool // a dialog covers what is being described
	clip    Rect

	held      string // the widget that a button went down on
	presses   int
	heldBy    input.Button
	moved     Point // by this event
	contact   contact
	gliding   bool // an area scrolls on by itself
	focus     string
	focusRect Rect
	focusable []string
	reveal    bool // scroll the focus into view
	editor    editor
	picked    hsv // in the colour picker
	scrolls   map[string]*scroll
	tip       tooltip

	glyphs *glyphs
	quads  []quad
	layers []layer
}

var nowhere = Point{-1e6, -1e6}

// New returns a UI with nothing focused.
func New() *UI {
	return &UI{Pointer: nowhere, Controls: map[string]Rect{}, scrolls: map[string]*scroll{}}
}

// Frame runs describe for the frame's events and then for its picture. It
// returns how long the picture stays right if nothing happens.
func (u *UI) Frame(f input.Frame, describe func()) time.Duration {
	if u.Typing() && float32(f.Width)/f.Scale != u.Window.W { // the field may have no place in the new layout
		u.drawing = false
		u.handIn(describe)
	}
	u.now, u.Scale = f.Now, f.Scale
	u.Window = Rect{W: float32(f.Width) / f.Scale, H: float32(f.Height) / f.Scale}
	if u.glyphs == nil || u.glyphs.scale != f.Scale || u.glyphs.full {
		u.glyphs = newGlyphs(f.Scale)
	}
	u.quads, u.layers, u.drawing = u.quads[:0], u.layers[:0], false
	for _, event := range f.Events {
		if event.Kind == input.Press && u.Typing() && !u.focusRect.Contains(u.Pointer) {
			u.handIn(describe) // before the press can give the field another subject
		}
		u.pass(event, describe)
		u.pass(input.Event{}, describe) // lets a change of focus or layout settle before the next
	}
	u.drawing, u.gliding = true, false
	clear(u.Controls)
	u.pass(input.Event{}, describe)
	wait := u.paintTooltip()
	u.endLayer(0, nil)
	if u.gliding {
		return 0
	}
	return wait
}

// handIn has the field that is being typed in report its text.
func (u *UI) handIn(describe func()) {
	u.focus = ""
	u.pass(input.Event{}, describe)
}

func (u *UI) pass(event input.Event, describe func()) {
	u.event, u.moved, u.clip, u.inert = event, Point{}, u.Window, false
	u.contact.vertical = false
	switch event.Kind {
	case input.Move, input.Pinch:
		to := Point{event.X / u.Scale, event.Y / u.Scale}
		u.moved, u.Pointer = Point{to.X - u.Pointer.X, to.Y - u.Pointer.Y}, to
		u.contact.moveTo(to)
	case input.Abort:
		u.held, u.contact = "", contact{}
	case input.Leave:
		if u.held == "" {
			u.Pointer = nowhere
		}
	case input.Press:
		u.presses++
		u.tip.dismissed, u.contact = true, contact{down: event.Finger, from: u.Pointer}
		if !u.focusRect.Contains(u.Pointer) {
			u.focus = ""
		}
	case input.Key:
		u.moveFocus()
	}
	u.focusable, u.tip.wanted = u.focusable[:0], false
	describe()
	if event.Kind == input.Release && event.Button == u.heldBy {
		u.held = ""
	}
	if event.Kind == input.Release {
		u.contact = contact{}
	}
	if event.Kind == input.None && !slices.Contains(u.focusable, u.focus) {
		u.focus = ""
	}
	if u.editor.id != "" && !slices.Contains(u.focusable, u.editor.id) {
		u.editor = editor{}
	}
}

func (u *UI) moveFocus() {
	n, at := len(u.focusable), slices.Index(u.focusable, u.focus)
	switch {
	case n > 0 && u.event.Name == "Tab":
		u.Focus(u.focusable[(at+1)%n])
	case n > 0 && u.event.Name == "Shift+Tab":
		u.Focus(u.focusable[(max(at, 0)+n-1)%n])
	default:
		return
	}
	u.event = input.Event{}
}

// Focus sends the keyboard to a widget, or to none for "".
func (u *UI) Focus(id string) { u.focus, u.focusRect, u.reveal = id, Rect{}, true }

// Typing reports whether a text field has the keyboard.
func (u *UI) Typing() bool { return u.editor.id != "" }

// TypedField returns the text field that has the keyboard, or nil.
func (u *UI) TypedField() *input.Typing {
	if !u.Typing() {
		return nil
	}
	e, r := &u.editor, u.focusRect
	return &input.Typing{
		X: r.X, Y: r.Y, W: r.W, H: r.H, Before: string(e.text[:e.caret]), After: string(e.text[e.caret:]), Selected: e.selected,
	}
}

// Gesture returns a number that stays the same from a press to its release, and is 0 otherwise.
func (u *UI) Gesture() int {
	if u.held == "" && u.event.Kind != input.Press {
		return 0
	}
	return u.presses
}

// Finger reports whether the pointer is a finger that is down.
func (u *UI) Finger() bool { return u.contact.down }

// Inert describes body, but deaf to pointer and keyboard if inert is set.
func (u *UI) Inert(inert bool, body func()) {
	outer := u.inert
	u.inert = outer || inert
	body()
	u.inert = outer
}

// Event returns the current event, unless a widget has used it.
func (u *UI) Event() input.Event { return u.event }

// Key uses up the current event if it is one of these keys or typed letters.
func (u *UI) Key(names ...string) bool {
	if u.inert || u.event.Kind != input.Key && u.event.Kind != input.Text || !slices.Contains(names, u.event.Name) {
		return false
	}
	u.event = input.Event{}
	return true
}

// Hover reports whether the pointer is free and over r.
func (u *UI) Hover(r Rect) bool {
	return !u.inert && u.held == "" && u.clip.Intersect(r).Contains(u.Pointer)
}

// Touch is what the pointer is doing to an area.
type Touch struct {
	Hover    bool
	Pressed  bool // by this event
	Held     bool // from the press to the release
	Released bool // by this event
	Clicked  bool // released over the area, by a finger only if it tapped
	Button   input.Button
	Drag     Point   // while held
	Wheel    float32 // notches away from the user
	Pinch    float32 // the factor that fingers spread by, or 0
	Slide    Point   // how far their middle moved
}

// Touch follows the pointer over r. Once pressed, the area keeps the pointer
// until the release.
func (u *UI) Touch(id string, r Rect) Touch {
	u.Mark(id, r)
	t := Touch{Hover: u.Hover(r)}
	if t.Hover && u.event.Kind == input.Press {
		t.Pressed, u.held, u.heldBy, u.event = true, id, u.event.Button, input.Event{}
	}
	if t.Hover && u.event.Kind == input.Scroll {
		t.Wheel = u.event.Y
	}
	if t.Hover && u.event.Kind == input.Pinch {
		t.Pinch, t.Slide = u.event.Zoom, u.moved
	}
	if u.held == id && !u.inert {
		t.Held, t.Button, t.Drag = true, u.heldBy, u.moved
		t.Released = u.event.Kind == input.Release && u.event.Button == u.heldBy
		t.Clicked = t.Released && t.Button == input.Left && !u.contact.strayed && u.clip.Intersect(r).Contains(u.Pointer)
	}
	return t
}

// Mark lists an area among the Controls. Touch does so by itself.
func (u *UI) Mark(id string, r Rect) {
	if u.drawing && !u.inert && u.Visible(r) {
		u.Controls[id] = u.clip.Intersect(r)
	}
}

// focused enters a widget in the Tab order, and reports whether it has the
// keyboard.
func (u *UI) focused(id string, r Rect) bool {
	if u.inert {
		return false
	}
	u.focusable = append(u.focusable, id)
	if u.focus == id {
		u.focusRect = r
	}
	return u.focus == id
}

// control is focused for widgets that are not text: it shows the focus, and
// gives it up on Esc.
func (u *UI) control(id string, r Rect) bool {
	if u.focused(id, r) && u.Key("Esc") {
		u.focus = ""
	}
	if u.focus == id && !u.inert {
		u.Outline(r.Inset(-2, -2), Accent, Radius+2, 1)
		return true
	}
	return false
}
