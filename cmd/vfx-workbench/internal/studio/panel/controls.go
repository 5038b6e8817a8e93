package panel

// Control is something that the pointer can reach. Its name is the widget's id. A
// label of a [UI.Choice] or a [UI.Menu] is named by the id, a space and the label.
type Control struct {
	Name string
	Rect // as much of it as shows
}

// Controls returns those of the last frame, so that a test can find one by its name.
// They are valid until the next frame.
func (u *UI) Controls() []Control { return u.controls }

// Mark lists a part of a widget as a control.
func (u *UI) Mark(id string, r Rect) { u.list(id, r) }

func (u *UI) list(id string, r Rect) {
	if u.drawing && !u.inert && u.Visible(r) {
		u.controls = append(u.controls, Control{id, u.clip.Intersect(r)})
	}
}
