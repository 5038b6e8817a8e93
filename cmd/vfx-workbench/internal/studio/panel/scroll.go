package panel

import "github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"

type scroll struct {
	offset, content float32
	view            Rect
	glide           glide
}

// endless is the height of the room that a scrolling body may cut from.
const endless = 1 << 22

// Scroll shows in r whatever body lays out by cutting from the top of room.
func (u *UI) Scroll(id string, r Rect, body func(room *Rect)) {
	s := u.scrolls[id]
	if s == nil {
		s = new(scroll)
		u.scrolls[id] = s
	}
	bar := Rect{r.X + r.W - 10, r.Y + 2, 10, r.H - 4}
	length := min(max(bar.H*r.H/max(s.content, 1), 24), bar.H-1)
	var t Touch
	if s.content > r.H {
		u.swipe(id, r, s)
		t = u.Touch(id, bar)
	}
	if t.Held {
		perPixel := (s.content - r.H) / (bar.H - length)
		if grip := u.Pointer.Y - bar.Y - s.offset/perPixel; t.Pressed && (grip < 0 || grip > length) {
			s.offset += (grip - length/2) * perPixel
		}
		s.offset += t.Drag.Y * perPixel
	}
	if u.Hover(r) && u.event.Kind == input.Scroll {
		s.offset -= u.event.Y * 2 * RowHeight
	}
	s.view, s.offset = r, max(min(s.offset, s.content-r.H), 0)

	top, outside := round(r.Y-s.offset), u.focusRect
	room := Rect{r.X, top, r.W, endless}
	u.Clip(r, func() { body(&room) })
	s.content = room.Y - top
	if u.reveal && u.focusRect != outside {
		u.reveal = false
		u.Reveal(id, u.focusRect)
	}
	if s.content > r.H {
		thumb, color := Rect{bar.X + 4, bar.Y + (bar.H-length)*min(s.offset/(s.content-r.H), 1), 4, length}, Chosen
		if t.Hover || t.Held {
			color = Muted
		}
		u.Fill(thumb, color, 2)
	}
}

// Reveal scrolls just far enough to show r, a part of that area's body.
func (u *UI) Reveal(id string, r Rect) {
	if s := u.scrolls[id]; s != nil {
		s.offset += min(max(r.Y+r.H+Gap-s.view.Y-s.view.H, 0), r.Y-Gap-s.view.Y)
	}
}
