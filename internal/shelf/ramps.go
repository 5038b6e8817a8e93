package shelf

import (
	"image/color"
	"slices"

	"github.com/vfxatlas/vfxatlas/effect"
)

// keptRamps leaves most of a renderer's to the game.
const keptRamps = 64

// Ramps holds a renderer's ramp, of type R, for each list of colours that has been drawn lately.
type Ramps[R any] struct {
	New  func([]color.NRGBA) (R, error)
	Free func(R)

	held  []*heldRamp[R]
	draws int
	found map[*effect.Ramp]R // since Begin
}

type heldRamp[R any] struct {
	colors []color.NRGBA
	ramp   R
	used   int // in that draw
}

// Begin starts on a player. It starts a draw too, unless earlier sprites are still waiting for their ramps to be read.
func (rs *Ramps[R]) Begin(waiting bool) {
	if rs.found == nil {
		rs.found = map[*effect.Ramp]R{}
	}
	clear(rs.found)
	if len(rs.held) > keptRamps {
		rs.trim(keptRamps)
	}
	if !waiting {
		rs.draws++
	}
}

// Ramp returns the renderer's ramp, or its zero value for one with no colours.
func (rs *Ramps[R]) Ramp(r *effect.Ramp) (ramp R, err error) {
	ramp, ok := rs.found[r]
	if ok || r.Colors() == nil {
		return ramp, nil
	}
	at := slices.IndexFunc(rs.held, func(h *heldRamp[R]) bool { return slices.Equal(h.colors, r.Colors()) })
	if at < 0 {
		rs.trim(keptRamps)
		if ramp, err = rs.New(r.Colors()); err != nil {
			return ramp, err
		}
		at, rs.held = len(rs.held), append(rs.held, &heldRamp[R]{colors: r.Colors(), ramp: ramp})
	}
	rs.held[at].used, rs.found[r] = rs.draws, rs.held[at].ramp
	return rs.held[at].ramp, nil
}

// trim frees those that were used longest ago, down to so many. Unless that is 0, it keeps those of this draw.
func (rs *Ramps[R]) trim(kept int) {
	slices.SortFunc(rs.held, func(a, b *heldRamp[R]) int { return b.used - a.used })
	for n := len(rs.held) - 1; n >= kept && (kept == 0 || rs.held[n].used != rs.draws); n-- {
		rs.Free(rs.held[n].ramp)
		rs.held = rs.held[:n]
	}
}
