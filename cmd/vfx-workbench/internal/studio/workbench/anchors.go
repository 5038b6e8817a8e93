package workbench

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

type anchorMap = map[string]atlasformat.Anchor

// anchorSet is a layer's anchors as JSON, so that values can be compared.
type anchorSet string

func packAnchors(all anchorMap) anchorSet {
	if len(all) == 0 {
		return ""
	}
	text, _ := json.Marshal(all) // their numbers are finite
	return anchorSet(text)
}

func (s anchorSet) unpack() (all anchorMap) {
	_ = json.Unmarshal([]byte(s), &all) // it stays nil for none
	return all
}

func (s anchorSet) String() string {
	return "[" + strings.Join(slices.Sorted(maps.Keys(s.unpack())), ", ") + "]"
}

var anchors = &Setting{
	Name: "Anchors",
	get:  func(l *atlasformat.Layer) any { return packAnchors(l.Anchors) },
	set:  func(l *atlasformat.Layer, v any) { l.Anchors = v.(anchorSet).unpack() },
}

// AnchorField returns the id of the field that holds an anchor's name.
func AnchorField(name string) string { return "anchor " + name }

// AnchorNames lists those of the selected clip.
func (w *Workbench) AnchorNames() []string {
	if layer := w.Selected().Layer; layer != nil {
		return slices.Sorted(maps.Keys(layer.Anchors))
	}
	return nil
}

// Anchor returns the name of the anchor that keys act on, or "" if the clip has none.
func (w *Workbench) Anchor() string {
	names := w.AnchorNames()
	if len(names) == 0 {
		return ""
	}
	return names[max(slices.Index(names, w.anchor), 0)]
}

// SelectAnchor chooses the anchor that keys act on, and has anchors shown.
func (w *Workbench) SelectAnchor(name string) { w.anchor, w.Look.Anchors = name, true }

func hasAnchor(w *Workbench) bool { return canEdit(w) && len(w.Selected().Layer.Anchors) > 0 }

func (w *Workbench) nextAnchor() {
	names := w.AnchorNames()
	w.SelectAnchor(names[(slices.Index(names, w.Anchor())+1)%len(names)])
}

func (w *Workbench) editAnchors(change func(anchorMap)) {
	if canEdit(w) {
		all := anchorMap{}
		maps.Copy(all, w.Selected().Layer.Anchors)
		change(all)
		w.edit(anchors, packAnchors(all))
	}
}

// addAnchor puts one beside the pivot, where it can be told from it and dragged.
func (w *Workbench) addAnchor() {
	clip := w.Selected().Clip
	w.AddAnchor(atlasformat.Point{X: float64(clip.Width * 3 / 4), Y: float64(clip.Height / 4)})
}

// AddAnchor gives the selected clip an anchor at a place on its canvas, and asks for its name.
func (w *Workbench) AddAnchor(at atlasformat.Point) {
	w.editAnchors(func(all anchorMap) {
		name, pivot := "anchor", w.Selected().Layer.Pivot
		for n := 2; all[name] != (atlasformat.Anchor{}); n++ {
			name = "anchor" + strconv.Itoa(n)
		}
		offset := atlasformat.Point{X: thousandths(at.X - pivot.X), Y: thousandths(at.Y - pivot.Y)}
		all[name] = atlasformat.Anchor{Kind: atlasformat.AnchorPivot, LocalOffset: offset}
		w.SelectAnchor(name)
		w.View = Large
		w.focusOn(AnchorField(name))
	})
}

// MoveAnchor puts an anchor at a place on the canvas. It keeps its kind, and so goes
// on following the pivot or the edge.
func (w *Workbench) MoveAnchor(name string, to atlasformat.Point) {
	w.editAnchors(func(all anchorMap) {
		if from, ok := w.Selected().Clip.Anchor(name); ok {
			a := all[name]
			a.LocalOffset.X, a.LocalOffset.Y = thousandths(a.LocalOffset.X+to.X-from.X), thousandths(a.LocalOffset.Y+to.Y-from.Y)
			all[name] = a
			w.SelectAnchor(name)
		}
	})
}

// TypeAnchor is MoveAnchor for typed text.
func (w *Workbench) TypeAnchor(name, xText, yText string) {
	if to, err := point(xText, yText, "place"); err != nil {
		w.Complain(err)
	} else {
		w.MoveAnchor(name, to)
	}
}

func (w *Workbench) nudgeAnchor(dx, dy float64) {
	at, _ := w.Selected().Clip.Anchor(w.Anchor())
	w.MoveAnchor(w.Anchor(), atlasformat.Point{X: at.X + dx, Y: at.Y + dy})
}

// RenameAnchor refuses a name that is empty or taken.
func (w *Workbench) RenameAnchor(name, to string) {
	to = strings.TrimSpace(to)
	w.editAnchors(func(all anchorMap) {
		switch _, taken := all[to]; {
		case to == name:
		case to == "":
			w.Complain(errors.New("an anchor needs a name; type one, such as tip"))
		case taken:
			w.Complain(fmt.Errorf("there is an anchor %q already; choose another name", to))
		default:
			all[to] = all[name]
			delete(all, name)
			w.SelectAnchor(to)
		}
	})
}

// DeleteAnchor takes an anchor from the selected clip.
func (w *Workbench) DeleteAnchor(name string) {
	w.editAnchors(func(all anchorMap) { delete(all, name) })
}
