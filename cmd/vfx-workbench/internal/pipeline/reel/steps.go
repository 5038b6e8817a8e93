package reel

import (
	"cmp"
	"fmt"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Off is the word that turns any step off.
const Off = "off"

// Steps says which steps to run, as a layer records it. The zero value runs none.
type Steps struct {
	Range        Range `json:"range,omitzero"`
	BlackToAlpha bool  `json:"blackToAlpha,omitempty"`
	MakeLoop     int   `json:"makeLoop,omitempty"`  // the frames to blend over the seam
	Resample     int   `json:"resample,omitempty"`  // the frames to keep
	FadeEdges    int   `json:"fadeEdges,omitempty"` // in pixels of a source frame
	Motion       bool  `json:"motion,omitempty"`
}

// Changes is what someone said of the steps. A nil field was left out, and one that
// points to zero turns its step off.
type Changes struct {
	Range                         *Range
	BlackToAlpha, Motion          *bool
	MakeLoop, Resample, FadeEdges *int
}

// Over returns s with the changes made.
func (c Changes) Over(s Steps) Steps {
	return Steps{
		Range: *cmp.Or(c.Range, &s.Range), BlackToAlpha: *cmp.Or(c.BlackToAlpha, &s.BlackToAlpha),
		MakeLoop: *cmp.Or(c.MakeLoop, &s.MakeLoop), Resample: *cmp.Or(c.Resample, &s.Resample),
		FadeEdges: *cmp.Or(c.FadeEdges, &s.FadeEdges), Motion: *cmp.Or(c.Motion, &s.Motion),
	}
}

// Check reports what is wrong with the numbers, whatever the art holds.
func (s Steps) Check() error {
	limits := atlasformat.Limits{}.WithDefaults()
	within := func(name setting.Name, n, most int) error {
		if n < 0 || n > most {
			return advice.Errorf("%s is %d; it must be from 0 to %d", name, n, most)
		}
		return nil
	}
	if g := s.Range; g.First < 0 || g.End != 0 && g.End <= g.First {
		return fmt.Errorf("%q is no range; give the first and last frame, counted from 0", g)
	}
	return cmp.Or(
		within(setting.MakeLoop, s.MakeLoop, limits.Frames), within(setting.Resample, s.Resample, limits.Frames),
		within(setting.FadeEdges, s.FadeEdges, limits.ImageSide),
	)
}

// Chain returns the steps that come before sizing, in their fixed order. A clip wraps
// if it plays from its last frame on into its first.
func (s Steps) Chain(wraps bool) (chain []Step) {
	add := func(wanted bool, step Step) {
		if wanted {
			chain = append(chain, step)
		}
	}
	add(s.Range != Range{}, s.Range.Keep)
	add(s.BlackToAlpha, BlackToAlpha)
	add(s.MakeLoop > 0, MakeLoop(s.MakeLoop, s.Motion))
	add(s.Resample > 0, Resample(s.Resample, wraps))
	add(s.FadeEdges > 0, FadeEdges(s.FadeEdges))
	return chain
}
