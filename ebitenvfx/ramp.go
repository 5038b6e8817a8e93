package ebitenvfx

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"runtime"
	"slices"

	"github.com/vfxatlas/vfxatlas/internal/sprite"
)

// Ramp is a gradient in which a sprite's brightness is looked up, so that one fire
// serves every team. Set it as [DrawOptions.Ramp].
type Ramp struct {
	row     int // of the index sheet; 0 once it is deallocated
	cleanup runtime.Cleanup
}

// rampRows says which are taken, under the lock of the sheets. Row 0 stands for no ramp.
var rampRows = [sprite.RampWidth]bool{0: true}

// indexSheet returns it with the ramps' place taken.
func indexSheet() *sheet {
	if shared.index.image == nil {
		shared.index.reserve(image.Pt(sprite.RampWidth, len(rampRows)))
	}
	return &shared.index
}

// NewRamp returns a gradient through two or more colours, evenly spaced from the art's black to
// its white. Their alpha fades the art. There can be 255 ramps at a time. Any goroutine may call it.
func NewRamp(colors ...color.Color) (*Ramp, error) {
	if len(colors) < 2 || len(colors) > sprite.RampWidth || slices.Contains(colors, nil) {
		return nil, fmt.Errorf("ebitenvfx: a ramp has from 2 to %d colours, none of them nil; give one for black and one for white", sprite.RampWidth)
	}
	values := make([][4]float32, len(colors))
	for i, c := range colors {
		straight := color.NRGBA64Model.Convert(c).(color.NRGBA64)
		if c, ok := c.(color.NRGBA); ok { // which may have a colour under alpha 0
			straight = color.NRGBA64{257 * uint16(c.R), 257 * uint16(c.G), 257 * uint16(c.B), 257 * uint16(c.A)}
		}
		for channel, v := range [4]uint16{straight.R, straight.G, straight.B, straight.A} {
			values[i][channel] = float32(float64(v)/257) / 0xff // a byte rounds as it does in package gpu
		}
	}
	shared.Lock()
	index, row := indexSheet(), slices.Index(rampRows[:], false)
	if row > 0 {
		rampRows[row] = true
	}
	shared.Unlock()
	if row < 0 {
		return nil, errors.New("ebitenvfx: there are 255 ramps, which is the most; deallocate one")
	}
	block{index, image.Rect(0, 0, sprite.RampWidth, len(rampRows))}.write(row, sprite.PaintRamp(values))
	r := &Ramp{row: row}
	r.cleanup = runtime.AddCleanup(r, freeRampRow, row)
	return r, nil
}

func freeRampRow(row int) {
	shared.Lock()
	defer shared.Unlock()
	rampRows[row] = false
}

// Deallocate frees the ramp's place now, rather than when it is collected. It then recolours nothing.
func (r *Ramp) Deallocate() {
	if r.rowOrNone() != 0 {
		r.cleanup.Stop()
		freeRampRow(r.row)
		r.row = 0
	}
}

func (r *Ramp) rowOrNone() int {
	if r == nil {
		return 0
	}
	return r.row
}
