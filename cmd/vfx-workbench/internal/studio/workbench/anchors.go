package workbench

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

type anchorMap map[string]atlasformat.Anchor

func (m anchorMap) String() string {
	return "[" + strings.Join(slices.Sorted(maps.Keys(m)), ", ") + "]"
}

var anchors = &Setting{
	Name: "Anchors",
	get:  func(l *atlasformat.Layer) any { return anchorMap(maps.Collect(maps.All(l.Anchors))) },
	set:  func(l *atlasformat.Layer, v any) { l.Anchors = maps.Clone(v.(anchorMap)) },
	merge: func(base, mine, theirs any) (_ any, clash bool) {
		merged := anchorMap{}
		maps.Copy(merged, mine.(anchorMap))
		maps.Copy(merged, theirs.(anchorMap))
		for name := range merged {
			anchor, clashes := mergeValue(base.(anchorMap)[name], mine.(anchorMap)[name], theirs.(anchorMap)[name])
			merged[name], clash = anchor, clash || clashes
		}
		maps.DeleteFunc(merged, func(_ string, a atlasformat.Anchor) bool { return a.Kind == "" })
		return merged, clash
	},
}

// AnchorField returns the id of the field that holds an anchor's name.
func AnchorField(name string) string { return "anchor " + name }

// Anchors edits those of the selected clip.
type Anchors struct {
	item Item
	look *Look
	edit func(*Setting, any) // nil if the clip takes no edits now
}

// Anchors returns the editor for the clip that is selected now.
func (w *Workbench) Anchors() Anchors {
	a := Anchors{item: w.Selected(), look: &w.Look}
	if canEdit(w) {
		a.edit = w.edit
	}
	return a
}

// AddAnchor gives the selected clip an anchor at a place on its canvas, and asks for its name.
func (w *Workbench) AddAnchor(at atlasformat.Point) {
	w.Anchors().change(func(all anchorMap) {
		name, pivot := "anchor", w.Selected().Layer.Pivot
		for n := 2; all[name] != (atlasformat.Anchor{}); n++ {
			name = "anchor" + strconv.Itoa(n)
		}
		offset := atlasformat.Point{X: thousandths(at.X - pivot.X), Y: thousandths(at.Y - pivot.Y)}
		all[name] = atlasformat.Anchor{Kind: atlasformat.AnchorPivot, LocalOffset: offset}
		w.Anchors().Select(name)
		w.View = Large
		w.focusOn(AnchorField(name))
	})
}

// besidePivot is where a new anchor can be told from the usual pivot, and dragged.
func besidePivot(clip *atlasformat.Clip) atlasformat.Point {
	return atlasformat.Point{X: float64(clip.Width * 3 / 4), Y: float64(clip.Height / 4)}
}

func hasAnchor(w *Workbench) bool { return canEdit(w) && len(w.Selected().Layer.Anchors) > 0 }

// Names lists the anchors in order.
func (a Anchors) Names() []string {
	if a.item.Layer == nil {
		return nil
	}
	return slices.Sorted(maps.Keys(a.item.Layer.Anchors))
}

// Selected returns the name of the anchor that keys act on, or "" if the clip has none.
func (a Anchors) Selected() string {
	if slices.Contains(a.Names(), a.look.anchor) {
		return a.look.anchor
	}
	return cmp.Or(a.Names()...)
}

// Select chooses the anchor that keys act on, and has anchors shown.
func (a Anchors) Select(name string) { a.look.anchor, a.look.Anchors = name, true }

func (a Anchors) selectNext() { a.Select(after(a.Names(), a.Selected())) }

func (a Anchors) change(alter func(anchorMap)) {
	if a.edit != nil {
		all := anchors.get(a.item.Layer).(anchorMap)
		alter(all)
		a.edit(anchors, all)
	}
}

// Move puts an anchor at a place on the canvas. It keeps its kind, and so goes
// on following the pivot or the edge.
func (a Anchors) Move(name string, to atlasformat.Point) {
	a.change(func(all anchorMap) {
		if from, ok := a.item.Clip.Anchor(name); ok {
			moved := all[name]
			offset := moved.LocalOffset
			moved.LocalOffset = atlasformat.Point{X: thousandths(offset.X + to.X - from.X), Y: thousandths(offset.Y + to.Y - from.Y)}
			all[name] = moved
			a.Select(name)
		}
	})
}

func (a Anchors) nudge(dx, dy float64) {
	at, _ := a.item.Clip.Anchor(a.Selected())
	a.Move(a.Selected(), atlasformat.Point{X: at.X + dx, Y: at.Y + dy})
}

// Rename refuses a name that is empty or taken.
func (a Anchors) Rename(name, to string) error {
	to = strings.TrimSpace(to)
	switch {
	case to == name:
		return nil
	case to == "":
		return errors.New("an anchor needs a name; type one, such as tip")
	case slices.Contains(a.Names(), to):
		return fmt.Errorf("there is an anchor %q already; choose another name", to)
	}
	a.change(func(all anchorMap) {
		all[to] = all[name]
		delete(all, name)
		a.Select(to)
	})
	return nil
}

// Delete takes an anchor from the clip.
func (a Anchors) Delete(name string) { a.change(func(all anchorMap) { delete(all, name) }) }
