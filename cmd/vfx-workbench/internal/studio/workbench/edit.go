package workbench

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
)

// Setting is a field of a layer that can be edited.
type Setting struct {
	Name  string
	Words []string // its values, if it is a choice
	get   func(*atlasformat.Layer) any
	set   func(*atlasformat.Layer, any)
}

func choice[T ~string](name string, field func(*atlasformat.Layer) *T, words ...T) *Setting {
	s := &Setting{
		Name: name,
		get:  func(l *atlasformat.Layer) any { return string(*field(l)) },
		set:  func(l *atlasformat.Layer, v any) { *field(l) = T(v.(string)) },
	}
	for _, word := range words {
		s.Words = append(s.Words, string(word))
	}
	return s
}

// The settings.
var (
	LoopMode = choice("Loop mode", func(l *atlasformat.Layer) *atlasformat.LoopMode { return &l.LoopMode },
		atlasformat.OneShot, atlasformat.Loop, atlasformat.Parameterized)
	Direction = choice("Direction", func(l *atlasformat.Layer) *atlasformat.Direction { return &l.Direction },
		atlasformat.Forward, atlasformat.Reverse, atlasformat.PingPong)
	Blend = choice("Blend", func(l *atlasformat.Layer) *atlasformat.Blend { return &l.Blend },
		atlasformat.BlendAlpha, atlasformat.BlendAdditive)
	Filter = choice("Filter", func(l *atlasformat.Layer) *atlasformat.Filter { return &l.Filter },
		atlasformat.FilterLinear, atlasformat.FilterNearest)
	Alpha = choice("Alpha", func(l *atlasformat.Layer) *atlasformat.Alpha { return &l.Alpha },
		atlasformat.Straight, atlasformat.Premultiplied)

	pivot = &Setting{
		Name: "Pivot",
		get:  func(l *atlasformat.Layer) any { return l.Pivot },
		set:  func(l *atlasformat.Layer, v any) { l.Pivot = v.(atlasformat.Point) },
	}
)

// Chosen returns the place in Words of a layer's value.
func (s *Setting) Chosen(l *atlasformat.Layer) int { return slices.Index(s.Words, s.get(l).(string)) }

// editKey names one value that differs from the loaded manifest's. Edits are
// kept so, and not as a whole manifest, so that they outlive a reload.
type editKey struct {
	id      string
	setting *Setting
}

func applyEdits(base *atlasformat.Manifest, edits map[editKey]any) *atlasformat.Manifest {
	m := *base
	m.Layers = slices.Clone(base.Layers)
	for key, value := range edits {
		if l := layerByID(&m, key.id); l != nil {
			key.setting.set(l, value)
		}
	}
	for key := range edits {
		// A clip that time now moves needs a rate.
		if l := layerByID(&m, key.id); l != nil && l.LoopMode != atlasformat.Parameterized && l.FrameCount > 1 && Rate(l) == 0 {
			l.FPS = sheet.DefaultFPS
		}
	}
	return &m
}

func layerByID(m *atlasformat.Manifest, id string) *atlasformat.Layer {
	if i := slices.IndexFunc(m.Layers, func(l atlasformat.Layer) bool { return l.ComponentID == id }); i >= 0 {
		return &m.Layers[i]
	}
	return nil
}

// Edited reports whether an item has unsaved edits.
func (i Item) Edited() bool {
	for key := range i.Document.edits {
		if key.id == i.ID {
			return i.Document.Unsaved()
		}
	}
	return false
}

// Choose gives the selected clip one of a setting's words.
func (w *Workbench) Choose(s *Setting, word int) { w.set(s, s.Words[word]) }

// set is an edit, or while the Bake panel is open an option of the bake.
func (w *Workbench) set(s *Setting, value any) {
	if form := w.BakeForm(); form != nil {
		w.tune(form, s, value)
	} else {
		w.edit(s, value)
	}
}

func (w *Workbench) cycle(s *Setting) {
	layer := w.Staged().Layer
	next := (s.Chosen(layer) + 1) % len(s.Words)
	w.Choose(s, next)
	w.say(fmt.Sprintf("%s of %s is now %s", s.Name, layer.ComponentID, s.Words[next]))
}

// number reads what a person typed, with a decimal point or comma.
func number(text string) (float64, bool) {
	v, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	return v, err == nil && math.Abs(v) <= 1e6
}

// point reads a typed place on a canvas.
func point(xText, yText, what string) (atlasformat.Point, error) {
	x, xOK := number(xText)
	y, yOK := number(yText)
	if !xOK || !yOK {
		return atlasformat.Point{}, fmt.Errorf("%q, %q is no %s; type pixels from the top left, such as 64", xText, yText, what)
	}
	return atlasformat.Point{X: x, Y: y}, nil
}

// SetPivot moves the pivot of the clip on the stage.
func (w *Workbench) SetPivot(p atlasformat.Point) { w.set(pivot, p) }

// TypePivot sets the pivot from typed text.
func (w *Workbench) TypePivot(xText, yText string) {
	if p, err := point(xText, yText, "pivot"); !w.failed(err) {
		w.SetPivot(p)
	}
}

func (w *Workbench) nudgePivot(dx, dy float64) {
	if layer := w.Staged().Layer; layer != nil {
		w.SetPivot(atlasformat.Point{X: layer.Pivot.X + dx, Y: layer.Pivot.Y + dy})
	}
}
