package quality

import (
	"image"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/resample"
)

// An error is judged in windows of 4x4 pixels. The eye sees least of one that changes from pixel to pixel,
// and most of one that shifts a whole window's brightness or hue, unless the art is busy there.
// The weights of the squared errors were fitted to Butteraugli's scores.
const (
	side = 4

	pixelWeight   = 0.07 // of brightness, between the pixels of each 2x2
	quarterWeight = 0.16 // of brightness, between the 2x2s
	hueWeight     = 0.27 // of the window's mean hue; its mean brightness has 1
	grainWeight   = 0.01 // of hue, between the pixels
	maskWeight    = 0.0033
)

// tally holds sums over the windows that show in either picture.
type tally struct {
	windows float64
	cubes   [2]float64 // of their squared errors, over black and over a light background
}

// plane is one value for each pixel of a window, by rows.
type plane [side * side]int32

// Brightness is 2R + 3G + B, and a light background has three quarters of white's. So one step of a
// grey is 24 in the planes of brightness.
const (
	step       = 24
	lightAlpha = 18
)

func compare(a, b resample.Patch, gain float64) (t tally) {
	both := a.Rect().Union(b.Rect())
	both = image.Rectangle{both.Min.Div(side).Mul(side), both.Max.Add(image.Pt(side-1, side-1)).Div(side).Mul(side)}
	a, b = a.Cut(both), b.Cut(both)
	for y := 0; y < a.Height; y += side {
		for x := 0; x < a.Width; x += side {
			var was, is [4 * side * side]byte
			for row := range side {
				copy(was[4*side*row:], a.Row(y+row, x, x+side))
				copy(is[4*side*row:], b.Row(y+row, x, x+side))
			}
			if was != is {
				t.add(&was, &is, gain)
			} else if was != [len(was)]byte{} {
				t.windows++
			}
		}
	}
	return t
}

func (t *tally) add(was, is *[4 * side * side]byte, gain float64) {
	var art, errs [2]plane // over each background
	var redGreen, blueYellow plane
	for i := range redGreen {
		p, q := was[4*i:][:4], is[4*i:][:4]
		r, g, b, a := int32(q[0])-int32(p[0]), int32(q[1])-int32(p[1]), int32(q[2])-int32(p[2]), int32(q[3])-int32(p[3])
		art[0][i], errs[0][i] = 4*(2*int32(p[0])+3*int32(p[1])+int32(p[2])), 4*(2*r+3*g+b)
		art[1][i], errs[1][i] = art[0][i]-lightAlpha*int32(p[3]), errs[0][i]-lightAlpha*a
		redGreen[i], blueYellow[i] = step*(r-g), step*b-step/2*(r+g)
	}
	var hue, grain float64
	for _, p := range []*plane{&redGreen, &blueYellow} {
		pixels, quarters, mean := p.bands()
		hue, grain = hue+stacked(mean, gain), grain+pixels+quarters
	}
	t.windows++
	for background := range errs {
		pixels, quarters, mean := errs[background].bands()
		fine := float64(pixelWeight*pixels) + float64(quarterWeight*quarters) + float64(grainWeight*grain)
		squared := fine + (stacked(mean, gain)+float64(hueWeight*hue))/(1+float64(maskWeight*art[background].roughness()))
		t.cubes[background] += float64(squared * squared * squared)
	}
}

// bands splits a plane into its variance within the 2x2s, that between them, and its mean, in steps of a byte.
func (p *plane) bands() (pixels, quarters, mean float64) {
	var sum, squares, quarterSquares int64
	for _, at := range [...]int{0, 2, 2 * side, 2*side + 2} {
		a, b, c, d := int64(p[at]), int64(p[at+1]), int64(p[at+side]), int64(p[at+side+1])
		quarter := a + b + c + d
		sum, squares, quarterSquares = sum+quarter, squares+a*a+b*b+c*c+d*d, quarterSquares+quarter*quarter
	}
	const unit = 256 * step * step
	return float64(16*squares-4*quarterSquares) / unit, float64(4*quarterSquares-sum*sum) / unit, float64(sum) / (16 * step)
}

// roughness is the mean square of the second differences across, plus that down. An even slope has none, and hides nothing.
func (p *plane) roughness() float64 {
	var sum int64
	for line := range side {
		for i := range side - 2 {
			across := int64(p[side*line+i] - 2*p[side*line+i+1] + p[side*line+i+2])
			down := int64(p[side*i+line] - 2*p[side*(i+1)+line] + p[side*(i+2)+line])
			sum += across*across + down*down
		}
	}
	return float64(sum) / (side * (side - 2) * step * step)
}
