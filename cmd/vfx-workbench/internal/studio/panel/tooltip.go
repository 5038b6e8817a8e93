package panel

import "time"

const tooltipDelay = 500 * time.Millisecond

// Tip explains a widget, and names its key if it has one.
type Tip struct{ Text, Key string }

type tooltip struct {
	Tip
	over      Rect
	since     time.Duration
	wanted    bool // in this pass
	dismissed bool // by a press, until the pointer moves on
}

// Tip shows a tooltip once the pointer has rested over r.
func (u *UI) Tip(r Rect, tip Tip) {
	if tip.Text == "" || u.inert || !u.clip.Intersect(r).Contains(u.Pointer) {
		return
	}
	if u.tip.over != r {
		u.tip = tooltip{over: r, since: u.now, dismissed: u.held != ""}
	}
	u.tip.Tip, u.tip.wanted = tip, true
}

// paintTooltip returns how soon a tooltip is due.
func (u *UI) paintTooltip() time.Duration {
	t := &u.tip
	if !t.wanted {
		*t = tooltip{}
	}
	if !t.wanted || t.dismissed {
		return time.Hour
	}
	if due := t.since + tooltipDelay - u.now; due > 0 {
		return due
	}
	lines, width, keyWidth := u.Wrap(t.Text, Body, 320, 8), float32(0), float32(0)
	for _, line := range lines {
		width = max(width, min(u.Width(line, Body), 320))
	}
	if t.Key != "" {
		keyWidth = u.Width(t.Key, Strong) + Margin
	}
	box := Rect{W: width + keyWidth + 21, H: float32(len(lines))*LineHeight + 10}
	box.X = max(min(t.over.Center().X-box.W/2, u.Window.W-box.W-Gap), Gap)
	// Below is best even where it only just fits, since what a button acts on mostly lies above it.
	if box.Y = min(t.over.Y+t.over.H+Gap, u.Window.H-box.H-2); box.Y < t.over.Y+t.over.H {
		box.Y = t.over.Y - Gap - box.H
	}
	u.Card(box, Hovered)
	inner := box.Inset(10, 5)
	key := inner.Right(keyWidth)
	u.Text(key.Top(LineHeight), t.Key, Strong, Accent, End)
	u.Lines(&inner, lines, Body, Ink, Start)
	return time.Hour
}

// Card paints something that floats above the window.
func (u *UI) Card(r Rect, c Color) {
	u.Fill(Rect{r.X - 2, r.Y, r.W + 4, r.H + 4}, Shade.Faded(0.4), Radius+4)
	u.Fill(r, c, Radius+2)
	u.Outline(r, Ink.Faded(0.12), Radius+2, 1)
}
