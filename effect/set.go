package effect

import (
	"fmt"
	"image/color"
	"slices"
	"sync/atomic"

	"github.com/vfxatlas/vfxatlas/internal/effectfile"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Set is the effects of one file, with the atlases that they play.
type Set struct {
	atlases []*loader.Atlas
	listed  []*Effect
	// Every handle so far, since a game may hold one that is gone for now.
	effects map[string]*Effect
	ramps   map[string]*Ramp
	playing atomic.Int64
}

// Effect is something to play. It holds no playing state, and follows its id through [Set.Replace].
// While the set has no such id it shows nothing, as a nil Effect does.
type Effect struct {
	set    *Set
	id     string
	design *design
}

// ID returns its name in the file.
func (e *Effect) ID() string {
	if e == nil {
		return ""
	}
	return e.id
}

// Ramp is a gradient in which the art's brightness is looked up, so that one effect serves every team.
// One from a [Set] follows its name through [Set.Replace].
type Ramp struct{ colors []color.NRGBA }

// NewRamp returns a gradient through two or more colours, evenly spaced from the art's black to its white.
func NewRamp(colors ...color.NRGBA) (*Ramp, error) {
	if len(colors) < 2 || len(colors) > effectfile.MostColors {
		return nil, fmt.Errorf("effect: a ramp has from 2 to %d colours, not %d; give one for black and one for white", effectfile.MostColors, len(colors))
	}
	return &Ramp{slices.Clone(colors)}, nil
}

// Colors returns them, to be read only. There are none for a ramp that is nil or gone.
func (r *Ramp) Colors() []color.NRGBA {
	if r == nil {
		return nil
	}
	return r.colors
}

// NewSet is [Load] for a file and atlases that you already have. A clip is looked for in the
// atlas of its category, so that may be another tool's sheet. The name is for errors.
func NewSet(name string, file []byte, atlases ...*loader.Atlas) (*Set, error) {
	parsed, err := effectfile.Parse(name+effectfile.Suffix, file)
	if err != nil {
		return nil, err
	}
	return link(name, parsed, atlases)
}

// link finds each emitter's clip.
func link(name string, file *effectfile.File, atlases []*loader.Atlas) (*Set, error) {
	s := &Set{effects: map[string]*Effect{}, ramps: map[string]*Ramp{}}
	for _, category := range file.Categories() {
		if i := slices.IndexFunc(atlases, func(a *loader.Atlas) bool { return a != nil && a.Category == category }); i >= 0 {
			s.atlases = append(s.atlases, atlases[i])
		}
	}
	for _, r := range file.Ramps {
		s.ramps[r.Name] = &Ramp{r.Colors}
	}
	report := effectfile.Report{File: name + effectfile.Suffix}
	for i := range file.Effects {
		e := &Effect{set: s, id: file.Effects[i].ID, design: s.design(&file.Effects[i], &report)}
		s.effects[e.id], s.listed = e, append(s.listed, e)
	}
	if err := report.Err(); err != nil {
		return nil, err
	}
	return s, nil
}

// Effect returns the one with that id, or nil and false.
func (s *Set) Effect(id string) (*Effect, bool) {
	if s == nil || s.effects[id] == nil || s.effects[id].design == nil {
		return nil, false
	}
	return s.effects[id], true
}

// Effects returns them in the file's order.
func (s *Set) Effects() []*Effect {
	if s == nil {
		return nil
	}
	return slices.Clone(s.listed)
}

// Ramp returns the file's ramp of that name, or nil and false.
func (s *Set) Ramp(name string) (*Ramp, bool) {
	if s == nil || s.ramps[name].Colors() == nil {
		return nil, false
	}
	return s.ramps[name], true
}

// Atlases returns those that a renderer must upload. Sets that were loaded alike have the very same
// Atlas where they name the same one.
func (s *Set) Atlases() []*loader.Atlas {
	if s == nil {
		return nil
	}
	return slices.Clone(s.atlases)
}

// Playing reports whether any player still has one of its effects, so that a renderer knows when it may free the atlases.
func (s *Set) Playing() bool { return s != nil && s.playing.Load() > 0 }

// Replace gives the set the content of a newer one, as from [Watch]. Effects that are playing go on from
// their age, in their new form. Call it on the goroutine that plays them. With gpu or ebitenvfx,
// call Effects.Replace instead, which uploads the atlases too.
func (s *Set) Replace(newer *Set) {
	if s == nil || newer == nil || newer == s {
		return
	}
	if s.effects == nil {
		s.effects, s.ramps = map[string]*Effect{}, map[string]*Ramp{}
	}
	for _, e := range s.effects {
		e.design = nil
	}
	for _, r := range s.ramps {
		r.colors = nil
	}
	s.atlases, s.listed = newer.atlases, nil
	for _, e := range newer.listed {
		if s.effects[e.id] == nil {
			s.effects[e.id] = &Effect{set: s, id: e.id}
		}
		s.effects[e.id].design, s.listed = e.design, append(s.listed, s.effects[e.id])
	}
	for name, r := range newer.ramps {
		if s.ramps[name] == nil {
			s.ramps[name] = &Ramp{}
		}
		s.ramps[name].colors = r.colors
	}
}
