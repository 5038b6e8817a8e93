package check

import (
	"math"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// loopSeam compares the step from the last frame to the first with the largest
// of the other steps, so that wild art is held to its own measure.
func loopSeam(c *clip) {
	const (
		leastChange = 0.1  // of the fullest frame
		leastShift  = 0.15 // of the canvas
	)
	// Unbaked art does not say that it loops; it is only played so.
	_, unbaked := c.entry.Art()
	if c.LoopMode != atlasformat.Loop || len(c.Frames) < 4 || unbaked || catalog.IsBare(c.atlas) {
		return
	}
	first := c.sketch(0)
	last, fullest := first, first.mass
	var change, shift float64
	for i := 1; i < len(c.Frames) && c.ctx.Err() == nil; i++ {
		next := c.sketch(i)
		change, shift = max(change, last.change(next)), max(shift, last.shift(next))
		last, fullest = next, max(fullest, next.mass)
	}
	leastRatio := 1.4
	if len(c.Frames) < 8 {
		leastRatio = 2 // a few steps say little about what is usual
	}
	changes := last.change(first) > max(leastRatio*change, leastChange*fullest)
	// Small art that moves fast changes wholly at every step; its place tells.
	shifts := last.shift(first) > max(leastRatio*shift, leastShift) && min(first.mass, last.mass) > fullest/4
	if changes || shifts {
		end, overlap := len(c.Frames)-1, c.overlapForSeam()
		at := c.inFrame(end).mendedBy(setting.MakeLoop, overlap)
		c.report(at, "the loop jumps from frame %d to frame 0, by more than at any other step; "+
			"make its ends meet, as %s %s %d does, or play it as oneshot or pingpong", end, setting.Baking, setting.MakeLoop, overlap)
	}
}

const sketchSide = 32

// sketch is a frame as seen from afar, which hides dither and grain.
type sketch struct {
	cells [sketchSide * sketchSide][4]int
	mass  float64 // the sum of all cells
	x, y  float64 // the centre of that mass, from 0 to 1
}

func (c *clip) sketch(frame int) *sketch {
	s, p := new(sketch), c.picture(frame)
	var mass, x, y int
	for at, v := range p.within(c.canvas()) {
		if v = p.show(v); v == (pixel{}) {
			continue
		}
		cell := &s.cells[at.Y*sketchSide/c.Height*sketchSide+at.X*sketchSide/c.Width]
		r, g, b, a := int(v.R), int(v.G), int(v.B), int(v.A)
		cell[0], cell[1], cell[2], cell[3] = cell[0]+r, cell[1]+g, cell[2]+b, cell[3]+a
		weight := r + g + b + a
		mass, x, y = mass+weight, x+weight*at.X, y+weight*at.Y
	}
	s.mass = float64(mass)
	if mass > 0 {
		s.x, s.y = float64(x)/s.mass/float64(c.Width), float64(y)/s.mass/float64(c.Height)
	}
	return s
}

func (s *sketch) change(to *sketch) float64 {
	sum := 0
	for i := range s.cells {
		for j, v := range s.cells[i] {
			sum += max(v-to.cells[i][j], to.cells[i][j]-v)
		}
	}
	return float64(sum)
}

func (s *sketch) shift(to *sketch) float64 {
	if s.mass == 0 || to.mass == 0 {
		return 0
	}
	return math.Hypot(s.x-to.x, s.y-to.y)
}
