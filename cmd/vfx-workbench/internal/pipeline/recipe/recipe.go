// Package recipe is the options of a bake: their table, and the values that a clip has for them.
//
// To add an option, give it a field, a row in [Options], and the step that reads the field. Its
// flag, its control, its place in the clip's record and its part in the digest follow from those.
package recipe

import (
	"fmt"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
)

// Recipe has a value for every option. In the zero Recipe all are off.
type Recipe struct {
	Shaping
	Tuning
}

// Shaping is how the art becomes the clip's image. The clip's record holds it, with an
// option's name in camel case as the key.
type Shaping struct {
	Grid      string     `json:"grid,omitempty"`
	GridFound bool       `json:"gridFound,omitempty"` // whether Grid came from the pixels
	Sheet     bool       `json:"sheet,omitempty"`     // whether Grid cut the source, or only laid frames out
	Cell      string     `json:"cell,omitempty"`
	Spacing   string     `json:"spacing,omitempty"`
	Margin    string     `json:"margin,omitempty"`
	Order     grid.Order `json:"order,omitempty"`
	GapsFound bool       `json:"gapsFound,omitempty"` // whether Cell, Spacing and Margin came from the pixels
	Frames    int        `json:"frames,omitempty"`
	Tile      int        `json:"tile,omitempty"`
	Crop      bool       `json:"crop,omitempty"`
	Smallest  bool       `json:"smallest,omitempty"`

	SourceSpace   imagefile.Space `json:"sourceSpace,omitempty"`
	Exposure      float64         `json:"exposure,omitempty"`
	Peak          imagefile.Peak  `json:"peak,omitempty"` // 0 takes it from the art
	Layer         string          `json:"layer,omitempty"`
	Premultiplied bool            `json:"premultiplied,omitempty"` // whether the source's files say that they are
	reel.Steps
}

// Tuning is how the clip plays. The layer's own fields hold it, so that it can be edited there.
type Tuning struct {
	FPS       float64 // of the source, before any resampling
	LoopMode  atlasformat.LoopMode
	Direction atlasformat.Direction
	Blend     atlasformat.Blend
	Filter    atlasformat.Filter
	Alpha     atlasformat.Alpha
	Pivot     *Pivot
}

// Pivot is a place in a source frame, in pixels from the top left.
type Pivot atlasformat.Point

func (p *Pivot) String() string { return fmt.Sprintf("%v, %v", p.X, p.Y) }

// Check reports options that contradict each other.
func (s Shaping) Check() error { return s.Cut().Check() }

// Normalized returns values that were read from a file as their options would have set them.
// It refuses any that an option would.
func (s Shaping) Normalized() (Shaping, error) {
	r := Recipe{Shaping: s}
	r, err := Options.Apply(r, Options.Edits(r))
	if err != nil {
		return s, err
	}
	return r.Shaping, r.Check()
}
