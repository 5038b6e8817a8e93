package views

import (
	"image/color"
	"math"
	"slices"
	"strconv"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
)

// openedKey is the point of a curve or a gradient whose values show, or the colour whose picker does.
type openedKey struct {
	id   string
	key  int
	span effectfile.Range // of a curve's box, which holds still during a drag
}

// keyEditor is the box of a curve or a gradient. A press on it adds a point, a drag moves one, and a right click removes one.
type keyEditor[T any] struct {
	id    string
	box   panel.Rect
	keys  []effectfile.Key[T]
	place func(effectfile.Key[T]) panel.Point
	added func(share float64) T // gives a new point its value
	moved func(T) T             // gives that of one which is dragged
	even  bool                  // the points stay evenly spaced
}

// editKeys returns the points as they now are.
func editKeys[T comparable](a *App, e keyEditor[T]) []effectfile.Key[T] {
	u, keys := a.ui, slices.Clone(e.keys)
	u.Tip(e.box, panel.Tip{Text: "Click to add a point, drag to move one, and right-click to remove it"})
	t := u.Touch(e.id+" keys", e.box.Inset(-7, -7))
	share := math.Round(100*float64(min(max((u.Pointer.X-e.box.X)/e.box.W, 0), 1))) / 100
	if t.Pressed {
		distance := func(k effectfile.Key[T]) float64 {
			return math.Hypot(float64(e.place(k).X-u.Pointer.X), float64(e.place(k).Y-u.Pointer.Y))
		}
		at := slices.Index(keys, slices.MinFunc(keys, func(a, b effectfile.Key[T]) int { return int(100 * (distance(a) - distance(b))) }))
		switch near := distance(keys[at]) < 12; {
		case t.Button != input.Left && near:
			a.opened = openedKey{}
			return slices.Delete(keys, at, at+1)
		case t.Button != input.Left:
			return keys
		case !near:
			at = len(keys) - len(slices.DeleteFunc(slices.Clone(keys), func(k effectfile.Key[T]) bool { return k.At <= share }))
			keys = slices.Insert(keys, at, effectfile.Key[T]{At: share, Value: e.added(share)})
		}
		a.opened.id, a.opened.key = e.id, at
	}
	if at := a.opened.key; t.Held && t.Button == input.Left && t.Drag != (panel.Point{}) && a.opened.id == e.id && at < len(keys) && !e.even {
		keys[at] = effectfile.Key[T]{At: between(keys, at, share), Value: e.moved(keys[at].Value)}
	}
	return keys
}

// between holds a point's share within its neighbours'.
func between[T any](keys []effectfile.Key[T], at int, share float64) float64 {
	if at > 0 {
		share = max(share, keys[at-1].At)
	}
	if at+1 < len(keys) {
		share = min(share, keys[at+1].At)
	}
	return share
}

// around returns the two points that a share lies between, and how far along.
func around[T any](keys []effectfile.Key[T], share float64) (from, to T, along float64) {
	next := slices.IndexFunc(keys, func(k effectfile.Key[T]) bool { return k.At > share })
	if next <= 0 {
		end := keys[(next+len(keys))%len(keys)].Value
		return end, end, 0
	}
	a, b := keys[next-1], keys[next]
	return a.Value, b.Value, (share - a.At) / (b.At - a.At)
}

// keyRow starts the row of the opened point, if that is one of these, with its share of life and a button to remove it.
func keyRow[T any](a *App, f form, id string, keys *[]effectfile.Key[T], even bool) (r panel.Rect, at int, shown bool) {
	at = a.opened.key
	if a.opened.id != id || at >= len(*keys) {
		return r, 0, false
	}
	r = f.take(panel.RowHeight)
	if a.removeButton(id+" key remove", r.Right(panel.RowHeight), "Remove the point") {
		a.opened, *keys = openedKey{}, slices.Delete(*keys, at, at+1)
		return r, 0, false
	}
	if !even {
		share, _ := a.numberField(id+" key at", r.Left(56), (*keys)[at].At, panel.Tip{Text: "The share of life"})
		(*keys)[at].At = between(*keys, at, share)
		r.Left(panel.Gap)
	}
	return r, at, true
}

func (a *App) paintKey(id string, i int, at panel.Point, fill panel.Color) {
	edge := panel.Ink
	if a.opened.id == id && a.opened.key == i {
		edge = panel.Accent
	}
	a.ui.Mark(id+" key "+strconv.Itoa(i), panel.Around(at, 12, 12))
	a.ui.Fill(panel.Around(at, 12, 12), edge, 6)
	a.ui.Fill(panel.Around(at, 8, 8), fill, 4)
}

func (a *App) curve(f form, id string, was effectfile.Curve, field *effectfile.Field) (effectfile.Curve, bool) {
	u, span := a.ui, field.Usual
	frame := f.take(84)
	box := frame.Inset(8, 8)
	for _, k := range was {
		span = effectfile.Range{Least: min(span.Least, k.Value), Most: max(span.Most, k.Value)}
	}
	if a.opened.id == id && u.Gesture() != 0 && a.opened.span != (effectfile.Range{}) {
		span = a.opened.span
	}
	y := func(value float64) float32 { return box.Y + box.H*float32((span.Most-value)/(span.Most-span.Least)) }
	place := func(k effectfile.Key[float64]) panel.Point {
		return panel.Point{X: box.X + float32(k.At)*box.W, Y: y(k.Value)}
	}
	pointed := func(float64) float64 {
		return rounded(span.Most-float64(min(max((u.Pointer.Y-box.Y)/box.H, 0), 1))*(span.Most-span.Least), span)
	}
	keys := editKeys(a, keyEditor[float64]{id: id, box: box, keys: was, place: place, added: pointed, moved: pointed})
	if a.opened.id == id {
		a.opened.span = span
	}

	u.Fill(frame, panel.Sunken, panel.Radius)
	u.Fill(panel.Rect{X: box.X, Y: y(field.Neutral), W: box.W, H: 1}, panel.Border, 0)
	u.Text(panel.Rect{X: box.X, Y: frame.Y, W: box.W, H: 16}, decimal(span.Most), panel.Small, panel.Disabled, panel.Middle)
	height := func(x float32) float32 {
		from, to, along := around(was, float64(x/box.W))
		return y(from + (to-from)*along)
	}
	for x := float32(0); x < box.W; x++ {
		top, bottom := min(height(x), height(x+1)), max(height(x), height(x+1))
		u.Fill(panel.Rect{X: box.X + x, Y: top - 1, W: 1, H: bottom - top + 2}, panel.Cool, 0)
	}
	for i, k := range keys {
		a.paintKey(id, i, place(k), panel.Sunken)
	}
	f.room.Top(4)
	if r, at, shown := keyRow(a, f, id, &keys, false); shown {
		keys[at].Value, _ = a.numberField(id+" key value", r.Left(72), keys[at].Value, panel.Tip{Text: "Its value"})
	}
	return keys, !slices.Equal(keys, was)
}

// gradient edits one. The colours of an even one cannot be dragged.
func (a *App) gradient(f form, id string, was effectfile.Gradient, even bool) (effectfile.Gradient, bool) {
	box := f.take(panel.RowHeight).Inset(8, 4)
	colorAt := func(share float64) color.NRGBA {
		from, to, along := around(was, share)
		mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a) + (float64(b)-float64(a))*along)) }
		return color.NRGBA{mix(from.R, to.R), mix(from.G, to.G), mix(from.B, to.B), mix(from.A, to.A)}
	}
	place := func(k effectfile.Key[color.NRGBA]) panel.Point {
		return panel.Point{X: box.X + float32(k.At)*box.W, Y: box.Center().Y}
	}
	keys := editKeys(a, keyEditor[color.NRGBA]{
		id: id, box: box, keys: was, place: place, added: colorAt, moved: func(c color.NRGBA) color.NRGBA { return c }, even: even,
	})
	a.ui.Gradient(box, func(share float32) color.NRGBA { return colorAt(float64(share)) })
	for i, k := range keys {
		a.paintKey(id, i, place(k), panel.ColorOf(k.Value)|0xff)
	}
	f.room.Top(4)
	if r, at, shown := keyRow(a, f, id, &keys, even); shown {
		keys[at].Value, _ = a.colorField(f, id+" key color", r, keys[at].Value, true)
	}
	return keys, !slices.Equal(keys, was)
}
