// Package effectfile reads and writes <name>.effects.json. Package effect plays what it reads, and
// the workbench edits it. [Fields] declares all that an emitter can say.
package effectfile

import (
	"image/color"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// Suffix ends the file's name.
const Suffix = ".effects.json"

const version = 1

// The limits of a file, beside its size, which is that of a manifest.
const (
	MostEffects   = 4096
	MostEmitters  = 64      // of one effect
	MostInAll     = 1 << 14 // emitters of one file
	MostCues      = 256     // of one effect
	MostRamps     = 128
	MostColors    = 256     // of one ramp
	MostKeys      = 64      // of one curve
	MostParticles = 1 << 16 // that one emitter of one play has at a time
	MostSeconds   = 3600
)

// File is a set of effects. It remembers its text, so that [File.Marshal] changes only what was edited.
type File struct {
	Ramps   []Ramp
	Effects []Effect
	// Unknown has the place of each field that means nothing to this release. They are kept.
	Unknown []string
	source  jsondoc.Value
}

// Ramp is a gradient from the art's black to its white.
type Ramp struct {
	Name   string
	Colors []color.NRGBA
}

// Effect is emitters that play together.
type Effect struct {
	ID       string
	Emitters []Emitter
	Cues     []Cue
	source   jsondoc.Value
}

// Cue is a named moment of an effect.
type Cue struct {
	Name   string
	At     float64
	source jsondoc.Value
}

// Range has a value drawn from it for each particle.
type Range struct{ Least, Most float64 }

// Vector is in pixels of a canvas, with x forward and y down. Z counts only in 3D.
type Vector struct{ X, Y, Z float64 }

// Key is a value at a share of a particle's life.
type Key[T any] struct {
	At    float64
	Value T
}

// Curve is keys that are joined by lines. It is level before the first and after the last.
type Curve = []Key[float64]

// Gradient is a [Curve] of colours.
type Gradient = []Key[color.NRGBA]

// Emitter has a field for each of [Fields], which describes it. Change one with [Emitter.With].
type Emitter struct {
	Name, Clip                     string
	Delay, Rate, Spacing, Duration float64
	Count                          int
	Life                           Range
	Release                        float64
	Playback                       string
	RandomStart, CrossFade         bool
	Offset                         Vector
	Radius                         Range
	Follow                         bool
	Direction, Spread              float64
	Speed                          Range
	Gravity                        Vector
	Drag                           float64
	Size, Rotation, Spin           Range
	Flip                           bool
	Stretch                        float64
	Plane                          string
	Color                          color.NRGBA
	Ramp, Blend                    string
	Recolor                        bool
	Glow, Softness                 float64

	SizeOverLife, AlphaOverLife, GlowOverLife, ErodeOverLife Curve
	ColorOverLife                                            Gradient

	source jsondoc.Value
}

// Gives reports whether the file gives a field, and does not leave it to its default.
func (e *Emitter) Gives(field string) bool { return !e.source.Get(field).Missing() }

// ClipName returns the two parts of Clip.
func (e *Emitter) ClipName() (category, id string) {
	category, id, _ = strings.Cut(e.Clip, "/")
	return category, id
}

// Effect returns the one with that id, or nil.
func (f *File) Effect(id string) *Effect {
	if i := slices.IndexFunc(f.Effects, func(e Effect) bool { return e.ID == id }); i >= 0 {
		return &f.Effects[i]
	}
	return nil
}

// Categories returns the atlases that the file names, in order.
func (f *File) Categories() (all []string) {
	for _, effect := range f.Effects {
		for i := range effect.Emitters {
			category, _ := effect.Emitters[i].ClipName()
			all = append(all, category)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// NeedsLife reports whether the emitter goes by the share of a life that neither it nor its clip gives an end to.
func (e *Emitter) NeedsLife(clip *atlasformat.Clip) bool {
	curves := len(e.SizeOverLife) + len(e.ColorOverLife) + len(e.AlphaOverLife) + len(e.GlowOverLife) + len(e.ErodeOverLife)
	return e.Endless(clip) && (curves > 0 || e.Playback == OverLife)
}

// Endless reports whether its particles, which play that clip, live until the effect is stopped.
func (e *Emitter) Endless(clip *atlasformat.Clip) bool {
	return e.Life.Most == 0 && clip != nil && (clip.LoopMode == atlasformat.Loop || clip.Duration() == 0)
}

// Plays reports whether one of its emitters plays the clip, which is given as "category/id".
func (e *Effect) Plays(clip string) bool {
	return slices.ContainsFunc(e.Emitters, func(emitter Emitter) bool { return emitter.Clip == clip })
}
