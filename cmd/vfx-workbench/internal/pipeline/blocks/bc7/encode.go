package bc7

import (
	"math"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/line"
)

// How many of the best-ranked partitions a mode tries. Trying all 64 would gain about 0.05 dB.
var partitionsTried = [8]int{0: 2, 1: 3, 2: 2, 3: 4, 7: 8}

// In smooth areas mode 6 leaves so little error that trying others is mostly wasted.
const (
	slightError = 6  // no other mode gains on this to speak of
	coarseError = 32 // nor do those with 5-bit endpoints on this: 0, 2, 4 and 7
)

// Encoder holds the scratch memory for encoding. The zero value is ready for use.
type Encoder struct {
	block     line.Block
	targets   [3]line.Target
	plane     plane
	eye       line.Eye
	finalists [4]finalist // best first
}

// finalist is an encoding that may be worth more work.
type finalist struct {
	encoding
	cost int32 // the error of its lines, and of its alpha if the mode has none
}

// Encode returns a block for the texels, which depends on nothing else. A solid
// block is exact. If all colour is 0, or all alpha, it stays so.
//
// It fits every likely shape quickly, improves the few best, and polishes the winner.
// Of equals the first tried wins, which keeps smooth areas in one mode.
func (e *Encoder) Encode(texels *line.Texels) [16]byte {
	if line.Solid(texels) {
		return solid(texels[0])
	}
	e.block.Load(texels)
	e.eye = line.NewEye(texels)
	for i := range e.finalists {
		e.finalists[i].cost = math.MaxInt32
	}
	e.search(texels)
	best, improved, least := e.improveFinalists()
	e.rework(best, (*line.Target).Polish)
	if polished, shows := e.finish(best.encoding); shows <= least {
		return polished
	}
	return improved
}

// finish gives the texels of the shape that is aimed at the steps that look best. It returns the block, and how much of its error shows.
func (e *Encoder) finish(enc encoding) (block [16]byte, shows int64) {
	var decoded line.Texels
	block = enc.pack()
	Decode(&decoded, &block)
	for i, format := range formats[enc.mode][enc.selector] {
		e.eye.Restep(&e.targets[i], format, &enc.lines[i], &decoded)
	}
	return enc.pack(), e.eye.Seen(&decoded)
}

func (e *Encoder) leastCost() int32 { return e.finalists[0].cost }

func (e *Encoder) search(texels *line.Texels) {
	e.aim(shape{mode: 6})
	covariance := e.targets[0].Covariance()
	e.try(shape{mode: 6}, 0)
	for rotation := range uint8(4) {
		if e.leastCost() <= slightError {
			return
		}
		e.aim(shape{mode: 5, rotation: rotation})
		e.try(shape{mode: 5, rotation: rotation}, 0)
		if e.leastCost() > coarseError {
			e.try(shape{mode: 4, rotation: rotation}, 0)
			e.try(shape{mode: 4, rotation: rotation, selector: 1}, 0)
		}
	}
	e.searchPartitions(texels, covariance)
}

func (e *Encoder) searchPartitions(texels *line.Texels, covariance line.Covariance) {
	opaque := e.block.OpaqueError() // what modes 0 to 3 lose by having no alpha
	if e.leastCost() <= min(opaque+slightError, coarseError) {
		return
	}
	var four, eight ranking
	e.plane.load(texels, covariance)
	e.plane.rankTwo(&four, &eight)
	if opaque != 0 { // otherwise mode 3 does the same with finer colours
		e.tryPartitions(7, &four, 0)
	}
	if opaque >= e.leastCost() {
		return
	}
	e.tryPartitions(3, &four, opaque)
	e.tryPartitions(1, &eight, opaque)
	if e.leastCost()-opaque <= coarseError {
		return
	}
	e.plane.rankThree(&four, &eight)
	e.tryPartitions(2, &four, opaque)
	e.tryPartitions(0, &eight, opaque)
}

func (e *Encoder) tryPartitions(mode uint8, r *ranking, alphaError int32) {
	for place := range partitionsTried[mode] {
		s := shape{mode: mode, partition: r.at(place)}
		e.aim(s)
		e.try(s, alphaError)
	}
}

// aim points the targets at what each of a shape's lines must fit.
func (e *Encoder) aim(s shape) {
	m := &modes[s.mode]
	if m.separateIndexBits != 0 {
		apart := line.Channels(1) << rotated(3, s.rotation)
		e.targets[0].Aim(&e.block, line.All, line.RGBA&^apart)
		e.targets[1].Aim(&e.block, line.All, apart)
		return
	}
	channels := line.RGBA
	if m.alphaBits == 0 {
		channels = line.Color
	}
	for i, subset := range partitions[m.subsets][s.partition].subsets[:m.subsets] {
		e.targets[i].Aim(&e.block, subset, channels)
	}
}

// try fits a shape's lines to the targets, and keeps it if it is among the best.
func (e *Encoder) try(s shape, alphaError int32) {
	f, last := finalist{encoding{shape: s}, alphaError}, len(e.finalists)-1
	limit := min(e.finalists[last].cost, reach(e.leastCost()))
	for i, format := range formats[s.mode][s.selector] {
		e.targets[i].Fit(format, &f.lines[i])
		f.cost += f.lines[i].Error
		if f.cost >= limit {
			return
		}
	}
	place := last
	for ; place > 0 && f.cost < e.finalists[place-1].cost; place-- {
		e.finalists[place] = e.finalists[place-1]
	}
	e.finalists[place] = f
}

// reach returns the cost from which more work seldom overtakes the leader.
func reach(leader int32) int32 { return int32(min(int64(leader)*11/8+8, math.MaxInt32)) }

// improveFinalists returns the one whose error shows least.
func (e *Encoder) improveFinalists() (best *finalist, block [16]byte, least int64) {
	least = math.MaxInt64
	limit := reach(e.leastCost())
	for place := range e.finalists {
		f := &e.finalists[place]
		if f.cost >= limit || least == 0 {
			break
		}
		e.rework(f, (*line.Target).Improve)
		if finished, shows := e.finish(f.encoding); shows < least {
			best, block, least = f, finished, shows
		}
	}
	return best, block, least
}

func (e *Encoder) rework(f *finalist, work func(*line.Target, *line.Format, *line.Line)) {
	e.aim(f.shape)
	for i, format := range formats[f.mode][f.selector] {
		f.cost -= f.lines[i].Error
		work(&e.targets[i], format, &f.lines[i])
		f.cost += f.lines[i].Error
	}
}
