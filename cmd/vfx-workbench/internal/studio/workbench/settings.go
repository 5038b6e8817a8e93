package workbench

import (
	"fmt"
	"math"
	"reflect"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// Setting is a field of a layer that can be edited.
type Setting struct {
	Name   string
	Option *recipe.Option // that stands for it while the Bake panel is open; nil if none does
	get    func(*atlasformat.Layer) any
	set    func(*atlasformat.Layer, any)
	// merge makes the changes from base to mine in theirs, for a value whose parts are edited one by one. It is nil for any other.
	merge func(base, mine, theirs any) (merged any, clash bool)
}

// mergeValue is the merge of a value that has no parts. Mine stands in a clash.
func mergeValue[T any](base, mine, theirs T) (merged T, clash bool) {
	if sameValue(mine, base) {
		return theirs, false
	}
	return mine, !sameValue(theirs, base) && !sameValue(theirs, mine)
}

// sameValue compares two values of a setting. Each setting's get has one form for an empty map or slice.
func sameValue(a, b any) bool { return reflect.DeepEqual(a, b) }

func choice[T ~string](name string, option setting.Name, field func(*atlasformat.Layer) *T) *Setting {
	return &Setting{
		Name: name, Option: recipe.Options.Find(option),
		get: func(l *atlasformat.Layer) any { return string(*field(l)) },
		set: func(l *atlasformat.Layer, v any) { *field(l) = T(v.(string)) },
	}
}

// The settings.
var (
	LoopMode  = choice("Loop mode", setting.Loop, func(l *atlasformat.Layer) *atlasformat.LoopMode { return &l.LoopMode })
	Direction = choice("Direction", setting.Direction, func(l *atlasformat.Layer) *atlasformat.Direction { return &l.Direction })
	Blend     = choice("Blend", setting.Blend, func(l *atlasformat.Layer) *atlasformat.Blend { return &l.Blend })
	Filter    = choice("Filter", setting.Filter, func(l *atlasformat.Layer) *atlasformat.Filter { return &l.Filter })
	Alpha     = choice("Alpha", setting.Alpha, func(l *atlasformat.Layer) *atlasformat.Alpha { return &l.Alpha })

	pivot = &Setting{
		Name: "Pivot", Option: recipe.Options.Find(setting.Pivot),
		get: func(l *atlasformat.Layer) any { return l.Pivot },
		set: func(l *atlasformat.Layer, v any) { l.Pivot = v.(atlasformat.Point) },
	}
)

// Choices are the settings that take one of a few words.
var Choices = []*Setting{LoopMode, Direction, Blend, Filter, Alpha}

// Word returns a layer's value of one of the Choices.
func (s *Setting) Word(l *atlasformat.Layer) string { return s.get(l).(string) }

// edit sets a value on the selected clip, which then stays selected however the list changes.
func (w *Workbench) edit(s *Setting, value any) {
	w.Select(w.Selected())
	w.Selected().edit(s, value)
}

// Set is an edit, or while the Bake panel is open an option of the bake.
func (w *Workbench) Set(s *Setting, value any) {
	if form := w.BakeForm(); form != nil {
		form.tune(s, value)
	} else {
		w.edit(s, value)
	}
}

// SetPivot moves the pivot of the clip on the stage.
func (w *Workbench) SetPivot(p atlasformat.Point) { w.Set(pivot, p) }

func (w *Workbench) nudgePivot(dx, dy float64) {
	if layer := w.Staged().Layer; layer != nil {
		w.SetPivot(atlasformat.Point{X: layer.Pivot.X + dx, Y: layer.Pivot.Y + dy})
	}
}

// Cutter edits the grid of a bare image, by the options that cut a sheet.
type Cutter struct {
	document *Document
	camera   *Camera
}

// Cutter returns that of the selected document, which must be Bare.
func (w *Workbench) Cutter() Cutter { return Cutter{w.Selected().Document, &w.Look.Camera} }

// Value returns an option's text.
func (c Cutter) Value(name setting.Name) string { return recipe.CutEdits(c.document.Entry.Grid)[name] }

// Set cuts the image anew. It refuses text that means nothing, and a grid that does not fit.
func (c Cutter) Set(name setting.Name, text string) error {
	d := c.document
	r, _ := recipe.Options.Apply(recipe.Recipe{}, recipe.CutEdits(d.Entry.Grid))
	if name == setting.Grid || name == setting.Order {
		r.Frames = 0 // the count was of other cells
	}
	if err := recipe.Options.Find(name).Set(&r, text); err != nil {
		return err
	}
	if _, err := catalog.Cut(d.loaded, r.Cut()); err != nil {
		return err
	}
	d.Err, *c.camera = nil, Camera{}
	d.cut(r.Cut())
	return nil
}

// ParsePoint reads a typed place on a canvas.
func ParsePoint(xText, yText, what string) (atlasformat.Point, error) {
	x, xOK := setting.Number(xText, "")
	y, yOK := setting.Number(yText, "")
	if !xOK || !yOK || max(math.Abs(x), math.Abs(y)) > 1e6 {
		return atlasformat.Point{}, fmt.Errorf("%q, %q is no %s; type pixels from the top left, such as 64", xText, yText, what)
	}
	return atlasformat.Point{X: x, Y: y}, nil
}
