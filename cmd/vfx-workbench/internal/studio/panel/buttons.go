package panel

import (
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
)

// Button describes a push button, with a label or else an icon.
type Button struct {
	Label    string
	Icon     Icon
	Tip      Tip
	Primary  bool // the thing most likely wanted
	Quiet    bool // no face until hovered
	On       bool // it toggles something that is on
	Disabled bool
}

// ButtonWidth returns the room that a label needs as a button.
func (u *UI) ButtonWidth(label string) float32 { return round(u.Width(label, Strong)) + 2*Margin }

// Button reports whether it was clicked, or pressed by key.
func (u *UI) Button(id string, r Rect, b Button) (pressed bool) {
	u.Tip(r, b.Tip)
	var t Touch
	if !b.Disabled {
		t = u.Touch(id, r)
		pressed = u.control(id, r) && u.Key("Enter", " ") || t.Clicked
	}
	face, ink, font, lit := Raised, Ink, Body, t.Hover || t.Held
	switch {
	case b.Disabled && b.Quiet:
		face, ink = 0, Disabled
	case b.Disabled:
		face, ink = Raised.Faded(0.5), Disabled
	case b.Primary && lit:
		face, ink, font = 0xffb873ff, Sunken, Strong
	case b.Primary:
		face, ink, font = Accent, Sunken, Strong
	case b.On && lit:
		face, ink = Accent.Faded(0.28), Accent
	case b.On:
		face, ink = Accent.Faded(0.16), Accent
	case t.Held:
		face = Chosen
	case lit:
		face = Hovered
	case b.Quiet:
		face, ink = 0, Muted
	}
	u.Fill(r, face, Radius)
	if b.Label == "" {
		u.Icon(r, b.Icon, ink)
	} else {
		u.Text(r.Inset(4, 0), b.Label, font, ink, Middle)
	}
	return pressed
}

// Checkbox reports whether it was toggled.
func (u *UI) Checkbox(id string, r Rect, label string, on bool, tip Tip) bool {
	u.Tip(r, tip)
	t := u.Touch(id, r)
	toggled := u.control(id, r) && u.Key("Enter", " ") || t.Clicked
	box := Around(r.Left(16).Center(), 16, 16)
	edge, ink := Disabled, Muted
	if t.Hover || t.Held {
		edge, ink = Muted, Ink
	}
	if on {
		ink = Ink
		u.Fill(box, Accent, 4)
		u.Icon(box, Check, Sunken)
	} else {
		u.Fill(box, Sunken, 4)
		u.Outline(box, edge, 4, 1)
	}
	r.Left(8)
	u.Text(r, label, Body, ink, Start)
	return toggled
}

// Choice shows a few labels side by side, and returns the one now chosen.
func (u *UI) Choice(id string, r Rect, labels []string, chosen int, tip Tip) int {
	u.Tip(r, tip)
	was := chosen
	if u.control(id, r) {
		if u.Key("Left") {
			chosen = max(chosen-1, 0)
		} else if u.Key("Right") {
			chosen = min(chosen+1, len(labels)-1)
		}
	}
	u.Fill(r, Sunken, Radius+1)
	r = r.Inset(2, 2)
	spare := r.W
	for _, label := range labels {
		spare -= u.Width(label, Body)
	}
	for i, label := range labels {
		cell := r.Left(u.Width(label, Body) + spare/float32(len(labels)))
		t, ink := u.Touch(id+" "+label, cell), Muted
		if i == was {
			ink = Ink
			u.Fill(cell, Chosen, Radius-1)
		} else if t.Hover || t.Held {
			ink = Ink
			u.Fill(cell, Raised, Radius-1)
		}
		u.Text(cell, label, Body, ink, Middle)
		if t.Clicked {
			chosen = i
		}
	}
	return chosen
}

// Slider shows a value from 0 to 1 on a track marked into that many steps. It
// reports whether the user set the value.
func (u *UI) Slider(id string, r Rect, value float32, steps int, tip Tip) (float32, bool) {
	u.Tip(r, tip)
	t, set := u.Touch(id, r), false
	track := r.Inset(Knob/2, r.H/2-2)
	undecided := u.contact.down && !u.contact.strayed && !t.Released // the finger may be about to scroll
	if t.Held && !undecided && t.Button == input.Left && track.W > 0 {
		value, set = (u.Pointer.X-track.X)/track.W, true
	}
	if u.control(id, r) {
		if step := 1 / float32(max(steps, 1)); u.Key("Left") {
			value, set = value-step, true
		} else if u.Key("Right") {
			value, set = value+step, true
		}
	}
	value = min(max(value, 0), 1)
	u.Fill(track, Hovered, 2)
	u.Fill(Rect{track.X, track.Y, track.W * value, track.H}, Accent, 2)
	for i := 0; i <= steps && track.W >= 4*float32(steps) && steps > 0; i++ {
		u.Fill(Rect{min(track.X+track.W*float32(i)/float32(steps), track.X+track.W-1), track.Y + 9, 1, 4}, Disabled, 0)
	}
	at := Point{track.X + track.W*value, r.Center().Y}
	if t.Hover || t.Held {
		u.Fill(Around(at, Knob+8, Knob+8), Accent.Faded(0.25), Knob)
	}
	u.Fill(Around(at, Knob, Knob), Ink, Knob)
	return value, set
}
