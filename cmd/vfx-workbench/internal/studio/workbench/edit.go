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

	rate  = &Setting{Name: "Rate", get: func(l *atlasformat.Layer) any { return Rate(l) }, set: setRate}
	pivot = &Setting{
		Name: "Pivot",
		get:  func(l *atlasformat.Layer) any { return l.Pivot },
		set:  func(l *atlasformat.Layer, v any) { l.Pivot = v.(atlasformat.Point) },
	}
)

// Chosen returns the place in Words of a layer's value.
func (s *Setting) Chosen(l *atlasformat.Layer) int { return slices.Index(s.Words, s.get(l).(string)) }

// Rate returns a layer's frames per second, or their mean.
func Rate(l *atlasformat.Layer) float64 {
	total := 0.0
	for _, ms := range l.Durations {
		total += ms
	}
	if total > 0 {
		return math.Round(float64(len(l.Durations))*1000/total*1000) / 1000
	}
	return l.FPS
}

// setRate keeps the rhythm of frames that have durations of their own.
func setRate(l *atlasformat.Layer, v any) {
	stretch := Rate(l) / max(v.(float64), 0.01)
	l.FPS, l.Durations = v.(float64), slices.Clone(l.Durations)
	for i, ms := range l.Durations {
		l.Durations[i] = max(math.Round(ms*stretch*1000), 1) / 1000
	}
}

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
func (w *Workbench) Choose(s *Setting, word int) { w.edit(s, s.Words[word]) }

func (w *Workbench) cycle(s *Setting) {
	if layer := w.Selected().Layer; layer != nil {
		w.Choose(s, (s.Chosen(layer)+1)%len(s.Words))
		w.say(fmt.Sprintf("%s of %s is now %s", s.Name, layer.ComponentID, s.get(w.Selected().Layer)))
	}
}

// number reads what a person typed, with a decimal point or comma.
func number(text string) (float64, bool) {
	v, err := strconv.ParseFloat(strings.Replace(strings.TrimSpace(text), ",", ".", 1), 64)
	return v, err == nil && math.Abs(v) <= 1e6
}

// SetRate sets the selected clip's frames per second from typed text.
func (w *Workbench) SetRate(text string) {
	if fps, ok := number(strings.TrimSuffix(strings.TrimSpace(text), "fps")); ok && fps >= 0.01 && fps <= 1000 {
		w.edit(rate, fps)
	} else {
		w.Complain(fmt.Errorf("%q is no rate; type frames per second, from 0.01 to 1000", text))
	}
}

// SetPivot moves the selected clip's pivot.
func (w *Workbench) SetPivot(p atlasformat.Point) { w.edit(pivot, p) }

// TypePivot sets the pivot from typed text.
func (w *Workbench) TypePivot(xText, yText string) {
	x, xOK := number(xText)
	y, yOK := number(yText)
	if xOK && yOK {
		w.SetPivot(atlasformat.Point{X: x, Y: y})
	} else {
		w.Complain(fmt.Errorf("%q, %q is no pivot; type pixels from the top left, such as 64", xText, yText))
	}
}

func (w *Workbench) nudgePivot(dx, dy float64) {
	if layer := w.Selected().Layer; layer != nil {
		w.SetPivot(atlasformat.Point{X: layer.Pivot.X + dx, Y: layer.Pivot.Y + dy})
	}
}
