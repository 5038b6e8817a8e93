package bc7

import (
	"math"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/line"
)

// How many of each kind the search looks at.
const (
	rotations      = 2
	fourStepPairs  = 4
	eightStepPairs = 2
	triples        = 2
	refined        = 3
	polished       = 2
)

// Encoder encodes blocks one after another. The zero value is ready for use.
type Encoder struct {
	block     line.Block
	targets   [3]line.Target
	plane     plane
	finalists [4]finalist // best first
}

// finalist is an encoding that is worth more work.
type finalist struct {
	encoding
	cost int32
}

// Encode returns a block for the texels. A solid block is exact. If all colour is 0, or all alpha, it stays so.
func (e *Encoder) Encode(texels *line.Texels) [16]byte {
	if [15][4]uint8(texels[:15]) == [15][4]uint8(texels[1:]) {
		return solid(texels[0])
	}
	e.block.Load(texels)
	for i := range e.finalists {
		e.finalists[i].cost = math.MaxInt32
	}
	e.search(texels)
	return e.finish().pack()
}

func (e *Encoder) search(texels *line.Texels) {
	whole := shape{mode: 6}
	e.aim(whole)
	covariance := e.targets[0].Covariance()
	e.try(whole, 0)
	if e.finalists[0].cost == 0 {
		return
	}

	var four, eight ranking
	rankRotations(&covariance, &four)
	for place := range rotations {
		rotation, _ := four.at(place)
		e.aim(shape{mode: 5, rotation: rotation})
		e.try(shape{mode: 5, rotation: rotation}, 0)
		e.try(shape{mode: 4, rotation: rotation}, 0)
		e.try(shape{mode: 4, rotation: rotation, selector: 1}, 0)
	}

	e.plane.load(texels, covariance)
	e.plane.rankTwo(&four, &eight)
	opaque := e.block.OpaqueError()
	if opaque != 0 {
		e.tryPartitions(7, &four, fourStepPairs, 0)
	}
	if e.block.HasClear() || opaque >= e.finalists[0].cost {
		return
	}
	e.tryPartitions(3, &four, fourStepPairs, opaque)
	e.tryPartitions(1, &eight, eightStepPairs, opaque)
	e.plane.rankThree(&four, &eight)
	e.tryPartitions(2, &four, triples, opaque)
	e.tryPartitions(0, &eight, triples, opaque)
}

func (e *Encoder) tryPartitions(mode uint8, r *ranking, most int, fixed int32) {
	for place := range most {
		partition, _ := r.at(place)
		s := shape{mode: mode, partition: partition}
		e.aim(s)
		e.try(s, fixed)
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
func (e *Encoder) try(s shape, fixed int32) {
	f := finalist{encoding{shape: s}, fixed}
	for i, format := range formats[s.mode][s.selector] {
		e.targets[i].Fit(format, &f.lines[i])
		if f.cost += f.lines[i].Error; f.cost >= e.finalists[len(e.finalists)-1].cost {
			return
		}
	}
	place := len(e.finalists) - 1
	for ; place > 0 && f.cost < e.finalists[place-1].cost; place-- {
		e.finalists[place] = e.finalists[place-1]
	}
	e.finalists[place] = f
}

// finish improves the finalists, and returns the best.
func (e *Encoder) finish() *encoding {
	best := &e.finalists[0]
	for place := range refined {
		f := &e.finalists[place]
		if f.cost == math.MaxInt32 || best.cost == 0 {
			break
		}
		e.aim(f.shape)
		for i, format := range formats[f.mode][f.selector] {
			f.cost -= f.lines[i].Error
			e.targets[i].Refine(format, &f.lines[i])
			if place < polished {
				e.targets[i].Polish(format, &f.lines[i])
			}
			f.cost += f.lines[i].Error
		}
		if f.cost < best.cost {
			best = f
		}
	}
	return &best.encoding
}

// formats holds the format of each of an encoding's lines, by its mode and selector.
var formats = func() (all [8][2][]*line.Format) {
	for number, m := range modes {
		format := func(bits, indexBits int) *line.Format {
			bits += m.sharedBits()
			return line.NewFormat([4]int{bits, bits, bits, bits}, m.parity, positions[indexBits])
		}
		if m.separateIndexBits != 0 {
			all[number][0] = []*line.Format{format(m.colorBits, m.indexBits), format(m.alphaBits, m.separateIndexBits)}
			all[number][1] = []*line.Format{format(m.colorBits, m.separateIndexBits), format(m.alphaBits, m.indexBits)}
			continue
		}
		all[number][0] = slices.Repeat([]*line.Format{format(m.colorBits, m.indexBits)}, m.subsets)
	}
	return all
}()
