package panel

import "github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"

// MenuItem is one line of a menu.
type MenuItem struct {
	Label    string
	Aside    string // at its right, such as a key
	On       bool   // it has a tick
	Disabled bool
	Divided  bool   // a rule lies above it
	Run      func() // for the program to call when it is chosen
}

// Menu is a list of things to choose from that floats over the window. Describe
// what lies below it as inert.
type Menu struct {
	// From is what it drops from. For a context menu that is the pointer, with no size.
	From Rect
	lit  int // counted from 1
}

const (
	menuRow     = RowHeight - 2
	menuDivider = 9
	widestMenu  = 440
)

// Menu returns the place of the item that was chosen, or -1, and whether the menu
// should now close. It takes every key and every press.
func (u *UI) Menu(id string, m *Menu, items []MenuItem) (chosen int, closed bool) {
	box, chosen := u.menuBox(m.From, items), -1
	u.Card(box, Raised)
	stepped := m.step(u, items)
	u.Scroll(id, box.Inset(0, 4), func(room *Rect) {
		for i, item := range items {
			if item.Divided && i > 0 {
				u.Fill(room.Top(menuDivider).Inset(1, 4), Chosen, 0)
			}
			r := room.Top(menuRow).Inset(4, 0)
			if !item.Disabled {
				t := u.Touch(id+" "+item.Label, r)
				if t.Hover && u.event.Kind == input.Move {
					m.lit = i + 1
				}
				if t.Clicked || m.lit == i+1 && u.Key("Enter", " ") {
					chosen = i
				}
			}
			if m.lit == i+1 && stepped {
				u.Reveal(id, r)
			}
			u.paintMenuItem(r, item, m.lit == i+1)
		}
	})
	closed = chosen >= 0 || u.Key("Esc") || u.event.Kind == input.Press && !box.Contains(u.Pointer)
	if kind := u.event.Kind; kind == input.Key || kind == input.Text || kind == input.Press {
		u.event = input.Event{}
	}
	return chosen, closed
}

// step moves the light by the arrow keys, round the ends and past what is disabled.
func (m *Menu) step(u *UI, items []MenuItem) bool {
	n, by := len(items), 1
	if u.Key("Up") {
		by, m.lit = n-1, max(m.lit, 1)
	} else if !u.Key("Down") {
		return false
	}
	for range n {
		if m.lit = (m.lit-1+by)%n + 1; !items[m.lit-1].Disabled {
			break
		}
	}
	return true
}

// menuBox lies below from, or above it where there is more room, and within the window.
func (u *UI) menuBox(from Rect, items []MenuItem) Rect {
	box, within := Rect{W: max(from.W, 160), H: 8}, u.Window.Inset(Gap, Gap)
	for i, item := range items {
		box.W = max(box.W, u.Width(item.Label, Body)+u.Width(item.Aside, Small)+5*Margin+iconSize)
		box.H += menuRow
		if item.Divided && i > 0 {
			box.H += menuDivider
		}
	}
	box.W, box.H = min(box.W, widestMenu, within.W), min(box.H, within.H)
	box.X, box.Y = min(from.X, within.X+within.W-box.W), from.Y+from.H+2
	if box.Y+box.H > within.Y+within.H {
		box.Y = max(from.Y-2-box.H, within.Y)
	}
	return box
}

func (u *UI) paintMenuItem(r Rect, item MenuItem, lit bool) {
	ink, aside := Ink, Muted
	if item.Disabled {
		ink, aside = Disabled, Disabled
	} else if lit {
		u.Fill(r, Chosen, Radius-1)
	}
	if tick := r.Left(iconSize + Gap); item.On {
		u.Icon(tick, Check, Accent)
	}
	r.Right(Margin)
	u.Name(r.Left(min(u.Width(item.Label, Body)+1, r.W)), item.Label, Body, ink)
	r.Left(Margin)
	if r.W > 2*Margin {
		u.Text(r, item.Aside, Small, aside, End)
	}
}

// ContextClick reports whether the right button has just gone down over r. Ask before
// describing what lies there, which then does not get the press.
func (u *UI) ContextClick(r Rect) bool {
	if !u.Hover(r) || u.event.Kind != input.Press || u.event.Button != input.Right {
		return false
	}
	u.event = input.Event{}
	return true
}

// Dropdown is a button that shows a choice, and reports a wish for the menu of others.
func (u *UI) Dropdown(id string, r Rect, label string, tip Tip) bool {
	pressed := u.Button(id, r, Button{Label: " ", Tip: tip})
	r = r.Inset(8, 0)
	u.Icon(r.Right(iconSize), Dropdown, Muted)
	u.Text(r, label, Body, Ink, Start)
	return pressed
}
