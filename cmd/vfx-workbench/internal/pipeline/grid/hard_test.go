package grid

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func disc(x, y, radius float64) [][3]float64 { return [][3]float64{{x, y, radius}} }

func orbit(n, width, height int) []texel.Image {
	return drawn(n, width, height, func(t float64) [][3]float64 {
		sin, cos := math.Sincos(2 * math.Pi * t * float64(n-1) / float64(n))
		return disc(0.5+0.2*cos, 0.5+0.2*sin, 0.2)
	})
}

// muzzle grows from the left edge of its cell, and shrinks again.
func muzzle(n, width, height int) []texel.Image {
	return drawn(n, width, height, func(t float64) [][3]float64 {
		radius := 0.15 + 0.2*math.Sin(math.Pi*t)
		return disc(radius+1/float64(width), 0.5, radius)
	})
}

// flicker has shapes in no order. With fade, its colour runs from yellow to red.
func flicker(n int, seed uint64, fade bool) []texel.Image {
	random := rand.New(rand.NewPCG(seed, 0))
	frames := drawn(n, 32, 32, func(float64) [][3]float64 { return disc(0.42+0.16*random.Float64(), 0.6, 0.2+0.1*random.Float64()) })
	for i, m := range frames {
		for green := 1; fade && green < len(m.Pix); green += 4 {
			m.Pix[green] = byte(220 - 180*i/n)
		}
	}
	return frames
}

// repeating plays the same three unlike frames twice.
func repeating() []texel.Image {
	run := drawn(3, 48, 48, func(t float64) [][3]float64 { return disc(0.35+0.3*t, 0.5, 0.34-0.5*t*(1-t)) })
	return append(run, run...)
}

func TestWanderingArtIsNeverFoundWrongly(t *testing.T) {
	c := tally{}
	for _, size := range []Size{{16, 16}, {24, 24}, {48, 48}, {32, 24}, {48, 32}, {64, 48}} {
		for _, g := range []Grid{{Cols: 5, Rows: 1}, {Cols: 8, Rows: 1}, {Cols: 4, Rows: 2}} {
			for name, effect := range map[string]func(n, width, height int) []texel.Image{"orbit": orbit, "muzzle": muzzle} {
				frames := effect(g.Cols*g.Rows, size.W, size.H)
				c.try(t, "padded", name, frames, with(Grid{Size: size}, g))
				for _, gap := range []Gap{{2, 2}, {8, 8}} {
					c.try(t, "spacing", name, frames, with(Grid{Spacing: gap}, g))
					c.try(t, "margin", name, frames, with(Grid{Margin: gap}, g))
					c.try(t, "both", name, frames, with(Grid{Spacing: gap, Margin: gap}, g))
				}
			}
		}
	}
	c.report(t, 0.2)
}

func TestRunsOfFramesAreNotTakenForFrames(t *testing.T) {
	want := Grid{Cols: 6, Rows: 1}
	m := laidOut(repeating(), want)
	assert.Equal(t, want, Find(m, "", Known{}).Grid)
	named := Find(m, "ring_6x1.png", Known{})
	assert.Equal(t, []any{want, true}, []any{named.Grid, named.Sure})
}

func TestNameThatThePixelsAllowDisputesTheGridFound(t *testing.T) {
	m := laidOut(drawn(4, 32, 32, func(t float64) [][3]float64 { return disc(0.5, 0.5, 0.2+0.2*t) }), Grid{Cols: 4, Rows: 1})
	f := newFinder(m, Known{})
	other := Finding{Grid: Grid{Cols: 2, Rows: 1}, Sure: true}
	assert.Equal(t, Finding{Grid: Grid{Cols: 4, Rows: 1}}, other.unlessDisputed(f.readings("a_4x1.png")))
	assert.Equal(t, other, other.unlessDisputed(f.readings("a_3x1.png")), "which cuts through the art")
}

func TestOrderIsToldByColourOrDoubted(t *testing.T) {
	g := Grid{Cols: 6, Rows: 4, Order: ByColumns}
	for seed := range uint64(8) {
		found := Find(laidOut(flicker(24, seed, true), g), "", Known{})
		assert.Equal(t, Finding{Grid: g}, found, seed)
		found = Find(laidOut(flicker(24, seed, false), g), "", Known{})
		assert.True(t, !found.Sure || found.EitherOrder, seed)
	}
}

func TestSpecksLeaveFewGridsToJudge(t *testing.T) {
	g := Grid{Cols: 64, Rows: 64}
	m := discs(1024, 1024, g, 64*64, 0.2)
	f := newFinder(m, Known{})
	assert.LessOrEqual(t, len(f.across.shortlist(&f.xs))*len(f.down.shortlist(&f.ys)), 256)
	assert.Equal(t, g, Find(m, "", Known{}).Grid)
}

func TestTwoRunsInTwoColumnsAreDoubted(t *testing.T) {
	frames := realEffects(t, 40)["tank_explosion"]
	found := Find(laidOut(frames, Grid{Cols: 2, Rows: 6, Order: ByColumns}), "", Known{})
	assert.True(t, !found.Sure || found.EitherOrder)
}
