package grid

import (
	"image"
	"math"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// ink says how strongly each pixel shows.
type ink struct {
	texel.Image
	level []byte
}

// newInk measures alpha or, in an opaque image, distance from the corner's colour.
func newInk(m texel.Image) ink {
	k := ink{m, make([]byte, m.Width*m.Height)}
	opaque := true
	for i := range k.level {
		k.level[i] = m.Pix[4*i+3]
		opaque = opaque && k.level[i] == 255
	}
	for i := range k.level {
		if opaque {
			k.level[i] = 0
			for c, v := range m.Pix[4*i:][:3] {
				k.level[i] = max(k.level[i], max(v, m.Pix[c])-min(v, m.Pix[c]))
			}
		}
		if k.level[i] <= frame.NearBlack {
			k.level[i] = 0
		}
	}
	return k
}

func (k ink) bareCorners() bool {
	last := len(k.level) - 1
	return k.level[0]|k.level[k.Width-1]|k.level[last-k.Width+1]|k.level[last] == 0
}

// projections returns the ink of each column and each row of a cell, summed over all cells.
func (k ink) projections(g Grid) (across, down projection) {
	size := g.CellSize(k.Image)
	across, down = make(projection, size.X), make(projection, size.Y)
	for i := range g.Cols * g.Rows {
		r := g.Cell(k.Image, i)
		for y := range r.Dy() {
			for x, v := range k.level[(r.Min.Y+y)*k.Width+r.Min.X:][:r.Dx()] {
				across[x] += int64(v)
				down[y] += int64(v)
			}
		}
	}
	return across, down
}

const thumbSide = 8

// thumb is a cell's ink, much reduced.
type thumb [thumbSide * thumbSide]float64

func (k ink) thumb(r image.Rectangle) (t thumb) {
	const mostSamples = 64 // a side
	width, height := r.Dx(), r.Dy()
	step := 1 + width/mostSamples
	for y := 0; y < height; y += 1 + height/mostSamples {
		row, sums := k.level[(r.Min.Y+y)*k.Width+r.Min.X:][:width], t[y*thumbSide/height*thumbSide:]
		for x, bin := 0, 0; bin < thumbSide; bin++ {
			sum := 0
			for end := ((bin+1)*width + thumbSide - 1) / thumbSide; x < end; x += step {
				sum += int(row[x])
			}
			sums[bin] += float64(sum)
		}
	}
	return t
}

// likeness is the cosine between two thumbs: 1 for the same shape, 0 for no overlap.
func (t *thumb) likeness(other *thumb) float64 {
	var both, first, second float64
	for i, v := range t {
		both, first, second = both+v*other[i], first+v*v, second+other[i]*other[i]
	}
	return both / math.Sqrt(first*second)
}

// look is how much the cells of a grid look like frames.
type look struct {
	filled, used int     // the cells that have ink, and the cells up to the last of them
	alike        float64 // the mean likeness of each to the next
	change       float64 // the ink that comes or goes from each to the next, in all
	offX, offY   float64 // how far all the ink is from the middle of its cell, as a share of the cell
}

func (k ink) look(g Grid) (l look) {
	var previous thumb
	var x, y, total float64
	for i := range g.Cols * g.Rows {
		t := k.thumb(g.Cell(k.Image, i))
		if t == (thumb{}) {
			continue
		}
		if l.filled > 0 {
			l.alike += t.likeness(&previous)
			for j, v := range t {
				l.change += math.Abs(v - previous[j])
			}
		}
		for j, v := range t {
			x, y, total = x+v*float64(j%thumbSide), y+v*float64(j/thumbSide), total+v
		}
		previous, l.filled, l.used = t, l.filled+1, i+1
	}
	if l.filled < 2 {
		return look{}
	}
	offCentre := func(moment float64) float64 { return math.Abs((moment/total+0.5)/thumbSide - 0.5) }
	l.alike, l.offX, l.offY = l.alike/float64(l.filled-1), offCentre(x), offCentre(y)
	return l
}

// dense reports whether few of the frames are blank.
func (l look) dense() bool { return l.filled > 1 && 4*l.filled >= 3*l.used-1 }

// shadesBetter reports whether the art's colour changes far more evenly through g than through other.
func (k ink) shadesBetter(g, other Grid) bool {
	const noise = 8 // levels
	return 1.4*k.shading(g)+noise < k.shading(other)
}

// shading returns how far the mean colour moves from each frame to the next, in all.
func (k ink) shading(g Grid) (way float64) {
	var previous []float64
	for i := range g.Cols * g.Rows {
		var sums [3]int64
		var mass int64
		r := g.Cell(k.Image, i)
		for y := r.Min.Y; y < r.Max.Y; y++ {
			row := k.Row(y, r.Min.X, r.Max.X)
			for x, v := range k.level[y*k.Width:][r.Min.X:r.Max.X] {
				mass += int64(v)
				for c := range sums {
					sums[c] += int64(v) * int64(row[4*x+c])
				}
			}
		}
		if mass == 0 {
			continue
		}
		mean := make([]float64, len(sums))
		for c, sum := range sums {
			mean[c] = float64(sum) / float64(mass)
			if previous != nil {
				way += math.Abs(mean[c] - previous[c])
			}
		}
		previous = mean
	}
	return way
}
