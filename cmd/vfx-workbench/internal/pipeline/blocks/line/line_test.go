package line

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func evenFormat(bits int, parity Parity, steps int) *Format {
	positions := make([]int16, steps)
	for i := range positions {
		positions[i] = int16(i * One / (steps - 1))
	}
	return NewFormat([4]int{bits, bits, bits, bits}, parity, positions)
}

type problem struct {
	texels   Texels
	set      Set
	channels Channels
	format   *Format
}

// randomProblem ranges from nearly flat blocks to ones of nothing but 0 and 255.
func randomProblem(r *rand.Rand) (p problem) {
	spread := 2 << r.IntN(12)
	for c := range 4 {
		centre := r.IntN(300) - 22
		for i := range p.texels {
			p.texels[i][c] = clamp(int64(centre + r.IntN(spread) - spread/2))
		}
	}
	p.set = []Set{All, Set(1 + r.IntN(int(All))), 1 << r.IntN(16)}[r.IntN(3)]
	p.channels = Channels(1 + r.IntN(int(RGBA)))
	p.format = evenFormat(4+r.IntN(5), Parity(r.IntN(3)), []int{4, 6, 8, 16}[r.IntN(4)])
	return p
}

// solve returns the line after each stage.
func (p *problem) solve() (t Target, lines [3]Line) {
	var b Block
	b.Load(&p.texels)
	t.Aim(&b, p.set, p.channels)
	var l Line
	for i, stage := range []func(*Format, *Line){t.Fit, t.Improve, t.Polish} {
		stage(p.format, &l)
		lines[i] = l
	}
	t.palette = [16][4]int16{} // scratch
	return t, lines
}

func TestVectorsAgreeWithPlainGo(t *testing.T) {
	if !vectors {
		t.Skip("this build or CPU has no vector code")
	}
	defer func() { vectors = true }()
	r := rand.New(rand.NewPCG(1, 2))
	for range 8000 {
		p := randomProblem(r)
		vectors = true
		target, lines := p.solve()
		vectors = false
		if plainTarget, plainLines := p.solve(); target != plainTarget || lines != plainLines {
			require.Equal(t, plainTarget, target, "%+v", p)
			require.Equal(t, plainLines, lines, "%+v", p)
		}
	}
}

func TestALineFitsItsFormatAndKnowsItsError(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 2000 {
		p := randomProblem(r)
		_, lines := p.solve()
		require.GreaterOrEqual(t, lines[0].Error, lines[1].Error)
		require.GreaterOrEqual(t, lines[1].Error, lines[2].Error)
		l, bits := lines[2], p.format.grids[0].bits
		var sum int32
		var lowestBits [2][2]bool
		for c := range 4 {
			if !p.channels.Has(c) {
				continue
			}
			for end := range 2 {
				code := uint8(l.Ends[end][c] >> (8 - bits))
				require.EqualValues(t, Expand(code, bits), l.Ends[end][c], "off the grid")
				lowestBits[end][code&1] = true
			}
			for i, texel := range p.texels {
				d := int32(Between(l.Ends[0][c], l.Ends[1][c], p.format.ramp.positions[l.Index[i]][0])) - int32(texel[c])
				weight := int32(p.set >> i & 1)
				if c == 3 && texel[3] == 0 || c < 3 && [3]uint8(texel[:]) == [3]uint8{} {
					weight *= emptyWeight
				} else if c == 3 {
					weight *= alphaWeight
				}
				sum += d * d * weight
			}
		}
		require.Equal(t, sum, l.Error)
		if p.format.parity != Free {
			require.NotContains(t, lowestBits, [2]bool{true, true}, "an endpoint's lowest bits differ")
		}
		if p.format.parity == PerLine {
			require.Equal(t, lowestBits[0], lowestBits[1])
		}
	}
}

func TestTexelsOnALineAreFoundExactly(t *testing.T) {
	p := problem{set: All, channels: RGBA, format: evenFormat(8, Free, 16)}
	for i := range p.texels {
		step := uint8(i * 7 % 16)
		p.texels[i] = [4]uint8{10 + 15*step, 200 - 3*step, 77, 40 + 9*step}
	}
	_, lines := p.solve()
	require.Zero(t, lines[0].Error)
	require.Equal(t, [2][4]int16{{10, 200, 77, 40}, {235, 155, 77, 175}}, lines[0].Ends)
}
