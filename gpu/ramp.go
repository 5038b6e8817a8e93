package gpu

import (
	"errors"
	"fmt"

	"github.com/vfxatlas/vfxatlas/internal/sprite"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Ramp is a gradient in which a sprite's brightness is looked up, so that one fire
// serves every team. Set it as [Sprite.Ramp].
type Ramp struct {
	renderer *Renderer // nil once released
	row      uint32    // of the renderer's texture of ramps
	pixels   []byte    // kept for a lost context
}

const rampSide = sprite.RampWidth

// ramps are the rows of one texture. Row 0 stands for no ramp.
type ramps struct {
	array *TextureArray
	rows  [rampSide]*Ramp
	last  uint32 // rows are given out in turn, so a released one stays whole for sprites already queued
}

// NewRamp returns a gradient through two or more colours, evenly spaced from the art's
// black to its white. Their values are from 0 to 1, and linear if tints are. A fades the
// art. A renderer holds 255 ramps.
func (r *Renderer) NewRamp(colors ...Color) (*Ramp, error) {
	if r.released() {
		return nil, errRendererReleased
	}
	if len(colors) < 2 || len(colors) > rampSide {
		return nil, fmt.Errorf("gpu: a ramp has from 2 to %d colours, not %d; give one for black and one for white", rampSide, len(colors))
	}
	for i, c := range colors {
		if !(min(c.R, c.G, c.B, c.A) >= 0 && max(c.R, c.G, c.B, c.A) <= 1) {
			return nil, fmt.Errorf("gpu: colour %d of the ramp is %v; keep its values from 0 to 1, and brighten sprites with Tint", i, c)
		}
	}
	ramp := &Ramp{renderer: r, row: r.ramps.freeRow(), pixels: paintRamp(colors, r.options.Linear)}
	if ramp.row == 0 {
		return nil, errors.New("gpu: the renderer has 255 ramps, which is all that it holds; release one")
	}
	if err := r.ensureObjects(); err != nil {
		return nil, fmt.Errorf("gpu: %w", err)
	}
	if err := r.unlessLost(r.ramps.upload(r, ramp)); err != nil {
		return nil, fmt.Errorf("gpu: %w", err)
	}
	r.ramps.rows[ramp.row], r.ramps.last = ramp, ramp.row
	return ramp, nil
}

// Release frees the ramp's place for another. Drawing with it is then an error. Calling
// it again does nothing.
func (ramp *Ramp) Release() {
	if ramp != nil && ramp.renderer != nil {
		ramp.renderer.ramps.rows[ramp.row], ramp.renderer = nil, nil
	}
}

func paintRamp(colors []Color, linear bool) []byte {
	values := make([][4]float32, len(colors))
	for i, c := range colors {
		values[i] = [4]float32{c.R, c.G, c.B, c.A}
		if linear { // brightness is looked up as the eye sees it, so that black to white changes nothing
			values[i] = [4]float32{toSRGB(c.R), toSRGB(c.G), toSRGB(c.B), c.A}
		}
	}
	return sprite.PaintRamp(values)
}

func toSRGB(light float32) float32 { return float32(texel.ToSRGB(float64(light))) }

// freeRow returns 0 if there is none.
func (rs *ramps) freeRow() uint32 {
	for step := range uint32(rampSide) {
		if row := (rs.last + 1 + step) % rampSide; row != 0 && rs.rows[row] == nil {
			return row
		}
	}
	return 0
}

func (rs *ramps) upload(r *Renderer, ramp *Ramp) error {
	if rs.array.id == 0 {
		if err := rs.array.allocate(pixelFormat(r.options.Linear), rampSide, rampSide, 1, 1); err != nil {
			return err
		}
	}
	return rs.array.write(band{y: int(ramp.row), width: rampSide, height: 1, pixels: ramp.pixels})
}

// restore fills the texture of a new context.
func (rs *ramps) restore(r *Renderer) error {
	for _, ramp := range rs.rows {
		if ramp != nil {
			if err := rs.upload(r, ramp); err != nil {
				return err
			}
		}
	}
	return nil
}
