package ebitenvfx

import (
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/vfxatlas/vfxatlas/internal/sprite"
)

// Stretched returns geoM with the canvas's +x pointed along a velocity, and longer than usual by the way
// that it travels in that many seconds. Any scale, flip or turn in geoM comes first, and its place is kept.
//
//	op.GeoM = spark.Stretched(op.GeoM, vx, vy, 0.05)
func (c *Clip) Stretched(geoM ebiten.GeoM, vx, vy, seconds float64) ebiten.GeoM {
	own, x, y := apart(geoM)
	_, length := c.extent(own)
	speed := math.Hypot(vx, vy)
	if speed == 0 || length == 0 {
		return geoM
	}
	own.Scale(1+speed*seconds/length, 1)
	return along(own, vx/speed, vy/speed, x, y)
}

// Beam returns a GeoM that runs the canvas from one point to another, left edge to right edge, with the pivot's
// row on that line. The scale, flip and turn in geoM come first. So they set the thickness, and
// with a quarter turn, art that points up can be a beam.
//
//	op.GeoM = lightning.Beam(op.GeoM, muzzleX, muzzleY, targetX, targetY)
func (c *Clip) Beam(geoM ebiten.GeoM, fromX, fromY, toX, toY float64) ebiten.GeoM {
	own, _, _ := apart(geoM)
	start, length := c.extent(own)
	span := math.Hypot(toX-fromX, toY-fromY)
	if span == 0 || length == 0 {
		geoM.Scale(0, 0)
		return geoM
	}
	own.Translate(-start, 0)
	own.Scale(span/length, 1)
	return along(own, (toX-fromX)/span, (toY-fromY)/span, fromX, fromY)
}

// apart takes the translation out of geoM.
func apart(geoM ebiten.GeoM) (own ebiten.GeoM, x, y float64) {
	x, y = geoM.Apply(0, 0)
	geoM.Translate(-x, -y)
	return geoM, x, y
}

func (c *Clip) extent(own ebiten.GeoM) (start, length float64) {
	if c.Model() == nil {
		return 0, 0
	}
	return sprite.Extent(c.model, own.Element(0, 0), own.Element(0, 1))
}

// along turns +x to a direction of length 1, and then moves to x, y.
func along(geoM ebiten.GeoM, cos, sin, x, y float64) ebiten.GeoM {
	var turn ebiten.GeoM
	for i, v := range [6]float64{cos, -sin, x, sin, cos, y} {
		turn.SetElement(i/3, i%3, v)
	}
	geoM.Concat(turn)
	return geoM
}
