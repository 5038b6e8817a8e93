package motion

import (
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// rim is how many pixels lie before a plane's first. With them, each cell between four
// vectors is a whole square of the plane, those at its edges too.
const rim = scale / 2

// plane is a picture in floats, whose edges are repeated all round.
type plane struct {
	size   image.Point // of the picture
	stride int
	pixels []vector
}

func blankPlane(size image.Point) plane {
	padded := atlasformat.MotionCanvas(size).Add(image.Pt(1, 1)).Mul(scale)
	return plane{size, padded.X, make([]vector, padded.X*padded.Y)}
}

func (p plane) rows() int { return len(p.pixels) / p.stride }

// row returns a row of the picture, and the rim that follows it.
func (p plane) row(y int) []vector { return p.pixels[(y+rim)*p.stride+rim : (y+rim+1)*p.stride] }

func (p plane) repeatEdges() plane {
	for y := range p.size.Y {
		row := p.pixels[(y+rim)*p.stride:][:p.stride]
		for x := range rim {
			row[x] = row[rim]
		}
		for x := rim + p.size.X; x < p.stride; x++ {
			row[x] = row[x-1]
		}
	}
	for y := range p.rows() {
		if from := min(max(y, rim), rim+p.size.Y-1); from != y {
			copy(p.pixels[y*p.stride:][:p.stride], p.pixels[from*p.stride:])
		}
	}
	return p
}

// planeOf returns a part of a picture, which is clear past its edges.
func planeOf(m texel.Image, part image.Rectangle) plane {
	p, inside := blankPlane(part.Size()), part.Intersect(m.RGBA().Rect)
	for y := inside.Min.Y; y < inside.Max.Y; y++ {
		from, to := m.Row(y, inside.Min.X, inside.Max.X), p.row(y - part.Min.Y)[inside.Min.X-part.Min.X:]
		for x := range inside.Dx() {
			v := from[4*x:][:4]
			to[x] = vector{float32(v[0]), float32(v[1]), float32(v[2]), float32(v[3])}
		}
	}
	return p.repeatEdges()
}

// halved returns p at half its size, through a 1-3-3-1 filter.
func (p plane) halved() plane {
	half, column := blankPlane(p.size.Add(image.Pt(1, 1)).Div(2)), make([]vector, p.stride)
	filter := func(a, b, c, d vector) vector { return b.plus(c).times(3).plus(a).plus(d).times(1.0 / 8) }
	for y := range half.size.Y {
		rows := p.pixels[(2*y+rim-1)*p.stride:]
		for x := range column {
			column[x] = filter(rows[x], rows[p.stride+x], rows[2*p.stride+x], rows[3*p.stride+x])
		}
		for x, row := 0, half.row(y); x < half.size.X; x++ {
			taps := column[2*x+rim-1:][:4]
			row[x] = filter(taps[0], taps[1], taps[2], taps[3])
		}
	}
	return half.repeatEdges()
}

// blurred returns p through a 1-4-6-4-1 filter.
func (p plane) blurred() plane {
	soft, column := blankPlane(p.size), make([]vector, p.stride)
	filter := func(a, b, c, d, e vector) vector {
		return b.plus(d).times(4).plus(c.times(6)).plus(a).plus(e).times(1.0 / 16)
	}
	for y := range p.size.Y {
		rows := p.pixels[(y+rim-2)*p.stride:]
		for x := range column {
			column[x] = filter(rows[x], rows[p.stride+x], rows[2*p.stride+x], rows[3*p.stride+x], rows[4*p.stride+x])
		}
		for x, row := 0, soft.row(y); x < p.size.X; x++ {
			taps := column[x+rim-2:][:5]
			row[x] = filter(taps[0], taps[1], taps[2], taps[3], taps[4])
		}
	}
	return soft.repeatEdges()
}
