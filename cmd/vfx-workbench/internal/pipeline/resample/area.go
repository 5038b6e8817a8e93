package resample

import (
	"image"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Scaler resizes pictures: by area when shrinking, and linearly when growing.
// Neither rings, and whole numbers make the result the same on every machine.
type Scaler struct {
	across, down  []box // for each column of the result, and each row
	premultiplied bool
}

// box is the source pixels that make one of the result's, along one axis.
type box struct {
	first   int
	weights []int64
	total   int64
}

// NewScaler is for pictures of one size. The result has the source's kind of alpha.
func NewScaler(from, to image.Point, nearest, premultiplied bool) Scaler {
	return Scaler{boxesOf(from.X, to.X, nearest), boxesOf(from.Y, to.Y, nearest), premultiplied}
}

func boxesOf(from, to int, nearest bool) []box {
	boxes := make([]box, to)
	pixel, reach := 2*to, max(from, to) // in units where every edge is a whole number
	for i := range boxes {
		centre := (2*i + 1) * from
		low, high := max(centre-reach, 0), min(centre+reach, from*pixel)
		if nearest {
			low, high = centre, centre+1
		}
		b := box{first: low / pixel, total: int64(high - low)}
		for at := b.first * pixel; at < high; at += pixel {
			b.weights = append(b.weights, int64(min(at+pixel, high)-max(at, low)))
		}
		boxes[i] = b
	}
	return boxes
}

// Draw puts the result at cell in dst. The picture starts at origin in src, where
// all but r is clear. Colour is weighted by alpha, so what cannot be seen does
// not tint what can.
func (s Scaler) Draw(dst texel.Image, cell image.Point, src texel.Image, r image.Rectangle, origin image.Point) {
	columns := make([][4]int64, r.Dx())
	for y, down := range s.down {
		clear(columns)
		for i, weight := range down.weights {
			if row := origin.Y + down.first + i; row >= r.Min.Y && row < r.Max.Y {
				s.accumulate(columns, src.Row(row, r.Min.X, r.Max.X), weight)
			}
		}
		for x, across := range s.across {
			var sum [4]int64
			for i, weight := range across.weights {
				if column := origin.X + across.first + i - r.Min.X; column >= 0 && column < len(columns) {
					for c, v := range columns[column] {
						sum[c] += v * weight
					}
				}
			}
			s.resolve(dst.Row(cell.Y+y, cell.X+x, cell.X+x+1), sum, across.total*down.total)
		}
	}
}

func (s Scaler) accumulate(sums [][4]int64, row []byte, weight int64) {
	for x := range sums {
		p, sum := row[4*x:][:4], &sums[x]
		alpha := weight * int64(p[3])
		color := alpha
		if s.premultiplied {
			color = weight
		}
		sum[0], sum[1], sum[2], sum[3] = sum[0]+color*int64(p[0]), sum[1]+color*int64(p[1]), sum[2]+color*int64(p[2]), sum[3]+alpha
	}
}

func (s Scaler) resolve(pixel []byte, sum [4]int64, total int64) {
	pixel[3] = byte((sum[3] + total/2) / total)
	if !s.premultiplied {
		total = max(sum[3], 1)
	}
	for c, v := range sum[:3] {
		pixel[c] = byte((v + total/2) / total)
	}
}

// Curve converts between texels and the premultiplied light that they stand for.
type Curve interface {
	Light(texel []byte) [4]float32
	Store(texel []byte, light [4]float32)
}

// DrawLight is Draw for texels that keep light above white. It mixes the light.
func (s Scaler) DrawLight(dst texel.Image, cell image.Point, src texel.Image, r image.Rectangle, origin image.Point, curve Curve) {
	add := func(sum *[4]float32, light [4]float32, weight float32) {
		for c, v := range light {
			sum[c] += float32(v * weight)
		}
	}
	columns := make([][4]float32, r.Dx())
	for y, down := range s.down {
		clear(columns)
		for i, weight := range down.weights {
			row := origin.Y + down.first + i
			for x := 0; x < len(columns) && row >= r.Min.Y && row < r.Max.Y; x++ {
				add(&columns[x], curve.Light(src.Row(row, r.Min.X+x, r.Min.X+x+1)), float32(weight)/float32(down.total))
			}
		}
		for x, across := range s.across {
			var sum [4]float32
			for i, weight := range across.weights {
				if column := origin.X + across.first + i - r.Min.X; column >= 0 && column < len(columns) {
					add(&sum, columns[column], float32(weight)/float32(across.total))
				}
			}
			curve.Store(dst.Row(cell.Y+y, cell.X+x, cell.X+x+1), sum)
		}
	}
}
