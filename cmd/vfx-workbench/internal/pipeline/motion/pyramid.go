package motion

import (
	"context"
	"image"

	"golang.org/x/sync/semaphore"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// LargestSide is the most pixels that a frame may have across or down.
const LargestSide = 2048

// memory counts the bytes of the problems being solved, so that large frames on many cores take turns.
var memory = semaphore.NewWeighted(mostMemory)

const mostMemory = 2 << 30

// method is a way to find a field.
type method struct {
	priors
	coarseSteps, fineSteps int
	// pose returns the frames to compare and the terms to minimise, given the pictures at one level.
	pose func(planes []plane) (a, b plane, terms []term)
}

// solve starts at a size where no motion is more than a pixel or two, and gives each level's
// field to the next as its start. It also returns the error that is left, as a share of that
// with no vectors.
func (m method) solve(pictures []texel.Image) (f Field, left float64) {
	free, part := surroundings(pictures)
	if free.Empty() {
		return Field{}, 1
	}
	const leastSide, bytesPerPixel = 16, 24 // of each picture, with the solver counted as four more
	bytes := min(bytesPerPixel*int64(len(pictures)+4)*int64(part.Dx()*part.Dy()), mostMemory)
	_ = memory.Acquire(context.Background(), bytes) // which fails only with its context
	defer memory.Release(bytes)
	levels := [][]plane{mapped(pictures, func(picture texel.Image) plane { return planeOf(picture, part) })}
	for top := levels[0]; min(top[0].size.X, top[0].size.Y) >= 2*leastSide; {
		top = mapped(top, plane.halved)
		levels = append(levels, top)
	}
	var s *solver
	for level := len(levels) - 1; level >= 0; level-- {
		p, steps := problem{priors: m.priors}, m.coarseSteps
		p.a, p.b, p.terms = m.pose(levels[level])
		p.free.Max = atlasformat.MotionCanvas(p.a.size)
		if level == 0 {
			p.free, steps = free.Sub(part.Min.Div(scale)), m.fineSteps
		}
		coarser := s
		s = newSolver(p)
		if level == 0 {
			left = s.linearize(misfit{}).total
		}
		if coarser != nil {
			s.startFrom(coarser.field())
		}
		s.improve(steps)
	}
	if left = s.linearize(misfit{}).total / left; !(left < 1) {
		return Field{}, 1
	}
	return Field{free, s.field().vectors}, left
}

// surroundings returns the vectors that lie on the box around all the art, and the pixels that
// they can change. No other vector moves, so that they trim as well as the frames do.
func surroundings(pictures []texel.Image) (free, part image.Rectangle) {
	whole := image.Rect(0, 0, pictures[0].Width, pictures[0].Height)
	var art image.Rectangle
	for _, m := range pictures {
		art = art.Union(texel.Bounds(m, whole, texel.Any))
	}
	free = image.Rectangle{art.Min.Div(scale), atlasformat.MotionCanvas(art.Max)}
	part = image.Rectangle{free.Min.Mul(scale), free.Max.Mul(scale)}.Inset(-2 * scale)
	if !art.In(whole.Inset(1)) {
		part = part.Intersect(whole) // otherwise it goes on past the edge, or halving would smear the art into that
	}
	return free, part
}

func mapped[From, To any](values []From, change func(From) To) (changed []To) {
	for _, v := range values {
		changed = append(changed, change(v))
	}
	return changed
}
