package workbench

import (
	"image"
	"maps"
	"reflect"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/rehearsal"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Linked is an effect with its clips found. Each is linked by itself, so that an edit costs little and a fault spoils no other.
type Linked struct {
	rehearsal.Effect
	Err     error // why it cannot be played
	Length  time.Duration
	Endless bool
	Meter   rehearsal.Meter

	file    *effectfile.File
	fields  *effectfile.Effect
	atlases []*loader.Atlas
	// These are empty until they are asked for.
	bounds, extent image.Rectangle
}

// Bounds returns about what it covered when it was last fitted, so that the stage holds still while it is tuned.
func (l *Linked) Bounds() image.Rectangle {
	if l.bounds.Empty() {
		l.bounds = l.Extent()
	}
	return l.bounds
}

// Extent returns about what it covers now.
func (l *Linked) Extent() image.Rectangle {
	if l.extent.Empty() {
		l.extent = l.Glance()
	}
	return l.extent
}

// Refit has Bounds look again.
func (l *Linked) Refit() { l.bounds = image.Rectangle{} }

// Ramp returns the file's ramp of that name, or nil.
func (l *Linked) Ramp(name string) *effect.Ramp {
	ramp, _ := l.Set.Ramp(name)
	return ramp
}

// Linked returns the item's effect, or nil if it is none or its atlases are still loading.
func (i Item) Linked() *Linked {
	f := i.Effects
	if i.Effect() == nil {
		return nil
	}
	fields, old := i.Effect(), f.linked[i.ID]
	var atlases []*loader.Atlas
	for _, d := range f.ws.Documents {
		if !slices.ContainsFunc(fields.Emitters, func(e effectfile.Emitter) bool {
			category, _ := e.ClipName()
			return category == d.Entry.Category()
		}) {
			continue
		}
		if d.Atlas == nil && d.Err == nil {
			return nil
		}
		atlases = append(atlases, d.Atlas)
	}
	if old != nil && slices.Equal(old.atlases, atlases) && (old.file == f.Edited || old.fields.Same(fields) && reflect.DeepEqual(old.file.Ramps, f.Edited.Ramps)) {
		old.file = f.Edited
		return old
	}
	l := &Linked{file: f.Edited, fields: fields, atlases: atlases, Length: time.Second}
	effects, err := rehearsal.Link(f.Entry.Set(), f.Edited.Only(fields), atlases)
	l.Err = err
	if err == nil {
		l.Effect = effects[0]
		l.Length, l.Endless = l.Effect.Length()
	}
	if old != nil && old.Err == nil && len(old.fields.Emitters) == len(fields.Emitters) {
		l.bounds = old.bounds
	}
	if old != nil && slices.Equal(old.atlases, atlases) {
		l.Meter = old.Meter
	}
	maps.DeleteFunc(f.linked, func(id string, _ *Linked) bool { return f.Edited.Effect(id) == nil })
	f.linked[i.ID] = l
	return l
}

// Effect returns the item's fields, or nil if it is no effect.
func (i Item) Effect() *effectfile.Effect {
	if i.Effects == nil || i.Effects.Edited == nil {
		return nil
	}
	return i.Effects.Edited.Effect(i.ID)
}

func (f *EffectsFile) items() (items []Item) {
	for i := 0; f.Edited != nil && i < len(f.Edited.Effects); i++ {
		items = append(items, Item{Effects: f, ID: f.Edited.Effects[i].ID})
	}
	return items
}
