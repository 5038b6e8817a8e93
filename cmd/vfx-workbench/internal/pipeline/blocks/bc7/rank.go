package bc7

import (
	"math"
	"math/bits"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/line"
)

// plane is a block's texels seen in the plane of their two principal axes, where
// nearly all their variance lies. There the error of a subset's best line has a
// closed form, so all 64 partitions can be ranked for the price of fitting two.
type plane struct {
	rows [4][16]sums // for each row of the block, the sums over each set of its texels
	all  sums
}

// sums holds the sums of u, v and u² in one word, and those of v² and uv in the other.
type sums struct{ first, second uint64 }

func (s sums) plus(t sums) sums  { return sums{s.first + t.first, s.second + t.second} }
func (s sums) minus(t sums) sums { return sums{s.first - t.first, s.second - t.second} }

// load projects the texels. Coordinates are in quarters of a value, from 0 to at most 2,040.
func (p *plane) load(texels *line.Texels, covariance line.Covariance) {
	first := covariance.Principal()
	covariance.Remove(first)
	us, vs := coordinates(texels, first), coordinates(texels, covariance.Principal())
	p.all = sums{}
	for y := range p.rows {
		row := &p.rows[y]
		for x := range 4 {
			u, v := uint64(us[4*y+x]), uint64(vs[4*y+x])
			texel := sums{u | v<<16 | u*u<<32, v*v | u*v<<32}
			for set := range 1 << x {
				row[(1<<x|set)&15] = row[set&15].plus(texel)
			}
		}
		p.all = p.all.plus(row[15])
	}
}

func coordinates(texels *line.Texels, axis line.Axis) (along [16]int32) {
	least := int32(math.MaxInt32)
	for i, texel := range texels {
		along[i] = int32(texel[0])*int32(axis[0]) + int32(texel[1])*int32(axis[1]) +
			int32(texel[2])*int32(axis[2]) + int32(texel[3])*int32(axis[3])
		least = min(least, along[i])
	}
	scale := 4 << 16 / max(squareRoot(int32(axis.SquaredLength())), 1)
	for i := range along {
		along[i] = (along[i] - least) * scale >> 16
	}
	return along
}

// squareRoot is close enough for the squared length of an axis, whose root lies between 512 and 2,048.
func squareRoot(square int32) int32 {
	root := (1024 + square/1024) / 2
	return (root + square/root) / 2
}

func (p *plane) over(set line.Set) sums {
	return p.rows[0][set&15].plus(p.rows[1][set>>4&15]).plus(p.rows[2][set>>8&15]).plus(p.rows[3][set>>12])
}

// reciprocals holds 2^12/n.
var reciprocals = [17]int64{0, 4096, 2048, 1365, 1024, 819, 683, 585, 512, 455, 410, 372, 341, 315, 293, 273, 256}

// scatter returns the sum of a subset's squared distances across its best line, and that from its mean.
func (s sums) scatter(set line.Set) (across, whole int64) {
	n := int64(bits.OnesCount16(uint16(set)))
	u, v := int64(uint16(s.first)), int64(uint16(s.first>>16))
	uu, vv, uv := n*int64(s.first>>32)-u*u, n*int64(uint32(s.second))-v*v, n*int64(s.second>>32)-u*v
	// The determinant over the trace is close to the lesser eigenvalue.
	return (uu*vv - uv*uv) / (uu + vv + 1) * reciprocals[n] >> 16, (uu + vv) * reciprocals[n] >> 16
}

// ranking is the best few partitions, best first. Each is its estimated error above its number.
type ranking [8]int64

const numberBits = 6

func (r *ranking) reset() {
	for i := range r {
		r[i] = math.MaxInt64
	}
}

func (r *ranking) add(number int, estimate int64) {
	entry := estimate<<numberBits | int64(number)
	if entry < r[len(r)-1] {
		for i := range r {
			r[i], entry = min(r[i], entry), max(r[i], entry)
		}
	}
}

func (r *ranking) at(place int) uint8 { return uint8(r[place] & (1<<numberBits - 1)) }

// Rounding to a line's steps adds about one part in this many of a subset's scatter. Evenly
// spread texels would add more, but those at an edge gather in a few clusters.
const (
	fourStepShare  = 64
	eightStepShare = 256
)

// rankTwo ranks the partitions into two subsets, for lines of four steps and of eight.
func (p *plane) rankTwo(four, eight *ranking) {
	four.reset()
	eight.reset()
	for i, set := range &secondOfTwo {
		second := p.over(set)
		across0, whole0 := p.all.minus(second).scatter(^set)
		across1, whole1 := second.scatter(set)
		four.add(i, across0+across1+(whole0+whole1)/fourStepShare)
		eight.add(i, across0+across1+(whole0+whole1)/eightStepShare)
	}
}

// rankThree ranks the partitions into three subsets: all for mode 2, and the first 16 for mode 0.
func (p *plane) rankThree(four, eight *ranking) {
	four.reset()
	eight.reset()
	for i := range partitions[3] {
		sets := &partitions[3][i].subsets
		second, third := p.over(sets[1]), p.over(sets[2])
		across0, whole0 := p.all.minus(second).minus(third).scatter(sets[0])
		across1, whole1 := second.scatter(sets[1])
		across2, whole2 := third.scatter(sets[2])
		across, whole := across0+across1+across2, whole0+whole1+whole2
		four.add(i, across+whole/fourStepShare)
		if i < 1<<modes[0].partitionBits {
			eight.add(i, across+whole/eightStepShare)
		}
	}
}
