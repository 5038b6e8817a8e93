package sheet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// fillGaps puts the empty frames back into the runs that tags do not use up,
// since those play under their own names too.
func (e *export) fillGaps() {
	tagged := e.declared()
	// The numbers that one name skips may be under others.
	interleaved := slices.ContainsFunc(e.runs, func(r *run) bool { return r.tag != "" }) || e.namesCountFrom(0)
	for _, r := range e.runs {
		// A lone frame's number may be part of its title.
		if len(r.numbers) < 2 || !slices.ContainsFunc(r.numbers, func(n int) bool { return !tagged[r.sprites[n]] }) {
			continue
		}
		first := r.first()
		switch {
		case !r.usualName:
			if !interleaved && len(r.sprites) <= r.last()-first {
				e.hint("the frames of %q skip some numbers, and play without them; "+
					"if those are empty frames, export without Ignore Empty", r.title)
			}
			continue
		case !r.countsFromZero():
		case first != 1 || e.hasFrameZero || r.hasGaps():
			first = 0
		case len(e.Animations) == 0:
			e.hint("the frames of %q start at 1, and play from there; if frame 0 is empty, export without Ignore Empty", r.title)
		}
		if r.last()-first+1-len(r.sprites) > e.limits.Frames-len(e.Sprites) {
			e.warn("the frames of %q skip too many numbers to put them back as empty frames; export without Ignore Empty", r.title)
			continue
		}
		for number := first; number < r.last(); number++ {
			e.frameOf(r, number)
		}
	}
}

// frameOf returns the sprite of a run's frame, and makes a blank one for a frame
// that was left out. Its duration is lost, so it has that of a neighbour.
func (r *reader) frameOf(from *run, number int) int {
	if sprite, ok := from.sprites[number]; ok {
		return sprite
	}
	after, _ := slices.BinarySearch(from.numbers, number)
	neighbour := from.sprites[from.numbers[max(after-1, 0)]]
	if r.halted {
		return neighbour
	}
	blank := r.Sprites[neighbour]
	blank.Frame = atlasformat.Frame{Layer: blank.Frame.Layer}
	width := 0
	if strings.HasPrefix(from.digits, "0") {
		width = len(from.digits)
	}
	blank.Name = fmt.Sprintf("%s%0*d%s", shortened(from.stem, 200, 50), width, number, from.extension)
	from.sprites[number] = len(r.Sprites)
	r.addSprite(blank)
	return from.sprites[number]
}
