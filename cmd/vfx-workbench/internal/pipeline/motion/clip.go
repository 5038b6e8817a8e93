package motion

import (
	"context"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Clip is frames that need vectors. Its functions are called from several goroutines.
type Clip struct {
	Frames   int
	Wraps    bool // it plays on from its last frame into its first
	PixelArt bool // only what plainly slides is to be moved
	Frame    func(i int) texel.Image
	// Between returns what was dropped after frame i, in order, if anything was.
	Between func(ctx context.Context, i int) ([]Moment, error)
	// Found is called as each pair of frames is done.
	Found func()
}

// plainly is the share of the error below which vectors are beyond doubt.
const plainly = 0.1

// pair is what was found between two frames.
type pair struct {
	field     Field
	left      float64 // the share of the error that the field leaves
	estimated bool
	change    float64 // the squared difference of the frames
}

// Find returns a field for each frame. It is zero wherever a cross-fade looks as good or
// better. The result does not depend on the number of cores.
func (c Clip) Find(ctx context.Context) ([]Field, error) {
	pairs := make([]pair, c.Frames)
	if !c.Wraps || c.Frames == 1 {
		pairs = pairs[:c.Frames-1]
	}
	err := parallel.Each(ctx, len(pairs), func(i int) error {
		defer c.Found()
		between, err := c.Between(ctx, i)
		if err == nil {
			pairs[i] = findPair(c.Frame(i), c.Frame((i+1)%c.Frames), between)
		}
		return err
	})
	trusted := false
	if err == nil && !c.PixelArt && slices.ContainsFunc(pairs, func(p pair) bool { return p.estimated && p.left >= plainly }) {
		trusted, err = c.isPredictable(ctx)
	}
	fields := make([]Field, c.Frames)
	for i, p := range pairs {
		if p.left < plainly || !c.PixelArt && (!p.estimated || trusted && !isCut(pairs, i)) {
			fields[i] = p.field
		}
	}
	return fields, err
}

func findPair(a, b texel.Image, between []Moment) (p pair) {
	p.change, p.left = difference(a, b), 1
	switch {
	case len(between) > 0 && !jumps(a, b, between):
		p.field, p.left = Fit(a, b, between)
	case len(between) == 0 && !isBlank(a) && !isBlank(b):
		p.field, p.left = Estimate(a, b)
		p.estimated = true
		if p.left < plainly && !p.field.isPlainMove(a, b) {
			p.left = plainly
		}
	}
	return p
}

// cutRatio is how many times as much as the others the step at a cut changes.
const cutRatio = 8

// jumps reports whether nearly all the change from a to b comes in one step.
func jumps(a, b texel.Image, between []Moment) bool {
	var changes []float64
	for _, m := range append(slices.Clip(between), Moment{1, b}) {
		changes, a = append(changes, difference(a, m.Picture)), m.Picture
	}
	slices.Sort(changes)
	return len(changes) > 2 && changes[len(changes)-1] > cutRatio*changes[len(changes)-2]
}

// isCut reports whether a pair changes far more than those on both sides of it.
func isCut(pairs []pair, i int) bool {
	return i > 0 && i < len(pairs)-1 && pairs[i].change > cutRatio/2*max(pairs[i-1].change, pairs[i+1].change)
}

// isPredictable tries estimating where the answer is known: from two frames to the one between
// them. Art that is drawn afresh for each frame fails, since any likeness in it is chance.
func (c Clip) isPredictable(ctx context.Context) (bool, error) {
	const mostTrials, leastGain = 24, 1.05
	const extraForLoss = 2 // art that is sometimes misread is not to be trusted
	count := min(max(c.Frames-2, 0), mostTrials)
	moved, faded := make([]float64, count), make([]float64, count)
	err := parallel.Each(ctx, count, func(n int) error {
		i := n * (c.Frames - 2) / count
		a, known, b := c.Frame(i), c.Frame(i+1), c.Frame(i+2)
		faded[n] = difference(Field{}.Blend(a, b, 0.5), known)
		moved[n] = difference(findPair(a, b, nil).field.Blend(a, b, 0.5), known)
		return nil
	})
	var saved float64
	for n := range count {
		saved += faded[n] - leastGain*moved[n] - extraForLoss*max(moved[n]-faded[n], 0)
	}
	return saved > 0, err
}

func isBlank(m texel.Image) bool { return texel.Bounds(m, m.RGBA().Rect, texel.Any).Empty() }

func difference(a, b texel.Image) float64 {
	sum := 0
	for i, v := range b.Pix[:len(a.Pix)] {
		d := int(a.Pix[i]) - int(v)
		sum += d * d
	}
	return float64(sum)
}
