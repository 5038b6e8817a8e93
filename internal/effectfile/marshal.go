package effectfile

import (
	"bytes"
	"errors"
	"maps"
	"reflect"
	"slices"

	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// NewEmitter returns one that plays a clip once.
func NewEmitter(clip string) (Emitter, error) { return Emitter{}.With("clip", clip) }

// Value returns what the field holds in an emitter.
func (f *Field) Value(e *Emitter) any { return reflect.ValueOf(f.Of(e)).Elem().Interface() }

// With returns the emitter with one field set to a value of its kind, or left out for nil. It refuses what [Parse] would.
func (e Emitter) With(field string, value any) (Emitter, error) {
	o := jsondoc.Edit(e.source, jsondoc.Style{})
	o.SetOrDelete(field, format(value), value != nil)
	var p parser
	changed := p.readEmitter("", o.Value())
	if len(p.Problems) > 0 {
		return e, errors.New(p.Problems[0].Message)
	}
	return changed, nil
}

// Redirect has the emitters that play one clip play another, and reports whether there were any.
func (f *File) Redirect(from, to string) (changed bool) {
	for _, effect := range f.Effects {
		for i, e := range effect.Emitters {
			if e.Clip == from {
				effect.Emitters[i], _ = e.With("clip", to) // any layer's name is a valid one
				changed = true
			}
		}
	}
	return changed
}

// Clone returns a copy whose lists can be changed.
func (f *File) Clone() *File {
	clone := *f
	clone.Ramps, clone.Effects = slices.Clone(f.Ramps), slices.Clone(f.Effects)
	for i := range clone.Ramps {
		clone.Ramps[i].Colors = slices.Clone(f.Ramps[i].Colors)
	}
	for i := range clone.Effects {
		e := &clone.Effects[i]
		e.Emitters, e.Cues = slices.Clone(e.Emitters), slices.Clone(e.Cues)
	}
	return &clone
}

// Marshal returns the file as UTF-8. All that was not edited stays as it was written.
func (f *File) Marshal() []byte {
	style := jsondoc.StyleOf(f.source)
	root, inner := jsondoc.Edit(f.source, style), style.Inner()
	if f.source == "" {
		root.Set("version", format(version))
	}
	var ramps, effects []jsondoc.Member
	for _, r := range f.Ramps {
		ramps = append(ramps, jsondoc.Member{Name: r.Name, Value: r.marshal(root.Get("ramps"))})
	}
	for i := range f.Effects {
		effects = append(effects, jsondoc.Member{Name: f.Effects[i].ID, Value: f.Effects[i].marshal(inner.Inner())})
	}
	root.SetOptional("ramps", jsondoc.Named(root.Get("ramps"), inner, ramps), len(ramps) == 0)
	root.Set("effects", jsondoc.Named(root.Get("effects"), inner, effects))
	return []byte(string(root.Value()) + style.LineEnd())
}

func (r Ramp) marshal(ramps jsondoc.Value) jsondoc.Value {
	old := maps.Collect(ramps.Members())[r.Name]
	items := slices.Collect(old.Items())
	items = append(items, make([]jsondoc.Value, len(r.Colors))...)[:len(r.Colors)]
	for i, c := range r.Colors {
		if was, err := readColor(items[i]); err != nil || was != c {
			items[i] = format(c)
		}
	}
	return jsondoc.List(old, jsondoc.Style{}, items)
}

func (e *Effect) marshal(style jsondoc.Style) jsondoc.Value {
	var cues []jsondoc.Value
	for _, c := range e.Cues {
		cue := jsondoc.Edit(c.source, jsondoc.Style{})
		if name, _ := cue.Get("name").Text(); name != c.Name {
			cue.Set("name", format(c.Name))
		}
		if at, _ := cue.Get("at").Number(); at != c.At {
			cue.Set("at", format(c.At))
		}
		cues = append(cues, cue.Value())
	}
	o := jsondoc.Edit(e.source, style)
	o.Set("emitters", jsondoc.List(o.Get("emitters"), style.Inner(), e.emitterTexts()))
	o.SetOptional("cues", jsondoc.List(o.Get("cues"), jsondoc.Style{}, cues), len(cues) == 0)
	return o.Value()
}

// idFields tell emitters and cues apart.
var idFields = []string{"name", "clip"}

// Origins returns, for each of an effect's emitters, the place that it had in an earlier form of the effect, or -1.
func (e *Effect) Origins(earlier *Effect) []int {
	return jsondoc.Origins(earlier.emitterTexts(), e.emitterTexts(), idFields...)
}

func (e *Effect) emitterTexts() (all []jsondoc.Value) {
	for i := range e.Emitters {
		all = append(all, e.Emitters[i].source)
	}
	return all
}

// Merge makes the changes from base to mine in theirs; see [jsondoc.Merge]. It fails if the two do not go together,
// as when one uses a ramp that the other has removed.
func Merge(name string, base, mine, theirs *File) (*File, []jsondoc.Clash, error) {
	text := func(f *File) jsondoc.Value { return jsondoc.Value(bytes.TrimSpace(f.Marshal())) }
	merged, clashes := jsondoc.Merge(text(base), text(mine), text(theirs), idFields...)
	f, err := Parse(name, []byte(merged))
	return f, clashes, err
}

// Only returns a file of one effect, with all the ramps.
func (f *File) Only(e *Effect) *File { return &File{Ramps: f.Ramps, Effects: []Effect{*e}} }

// Same reports whether two effects have the same text, under any ids.
func (e *Effect) Same(other *Effect) bool {
	return e != nil && other != nil && e.source == other.source
}
