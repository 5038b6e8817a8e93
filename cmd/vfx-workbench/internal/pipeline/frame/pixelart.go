package frame

import (
	"encoding/binary"
	"image"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Palette gathers whether frames are plainly pixel art: a few colours with hard
// edges between them, in pixels large enough to see. The zero value is ready to use.
type Palette struct {
	colors, alphas map[uint32]bool
	edges, soft    int // changes of colour along rows, and those that are slight
	thin           int // runs of one colour that are one pixel long
	stairs         int // rows whose changes lie elsewhere than in the row above
	largest        int // side of a frame
}

func (p *Palette) few() bool { return len(p.colors) <= 64 && len(p.alphas) <= 6 }

// enlarged reports whether nearly every run of one colour is wider than a pixel.
func (p *Palette) enlarged() bool { return 50*p.thin <= p.edges }

// RuledOut reports whether the frames so far are no pixel art, whatever follows.
func (p *Palette) RuledOut() bool { return !p.few() && (!p.enlarged() || len(p.colors) > 1024) }

// Add takes the frame at r in m into account.
func (p *Palette) Add(m texel.Image, r image.Rectangle) {
	if p.colors == nil {
		p.colors, p.alphas = map[uint32]bool{}, map[uint32]bool{}
	}
	p.largest = max(p.largest, r.Dx(), r.Dy())
	above := 0
	for y := r.Min.Y; y < r.Max.Y && !p.RuledOut(); y++ {
		row := m.Row(y, r.Min.X, r.Max.X)
		var last uint32
		var run, changes int
		for x := range r.Dx() {
			v := binary.LittleEndian.Uint32(row[4*x:])
			if v>>24 == 0 {
				v = 0
			}
			if x == 0 || v != last {
				p.colors[v], p.alphas[v>>24] = true, true
			}
			if x > 0 && v != last {
				p.addEdge(last, v, run)
				run, changes = 0, 31*changes+x
			}
			last, run = v, run+1
		}
		if changes != above && changes != 0 && above != 0 {
			p.stairs++
		}
		above = changes
	}
}

func (p *Palette) addEdge(from, to uint32, run int) {
	const slight = 12
	step := 0
	for shift := 0; shift < 32; shift += 8 {
		a, b := int(byte(from>>shift)), int(byte(to>>shift))
		step = max(step, a-b, b-a)
	}
	p.edges++
	if step <= slight {
		p.soft++
	}
	if run == 1 {
		p.thin++
	}
}

// PixelArt is false for plain boxes, which show nothing of how they were drawn.
func (p *Palette) PixelArt() bool {
	const small = 160
	return !p.RuledOut() && p.stairs > 1 && 2*p.soft < p.edges && (p.few() && p.largest <= small || p.enlarged() && len(p.colors) > 2)
}
