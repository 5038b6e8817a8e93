package motion

import (
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Blend returns what a renderer draws at mix t from a to b.
func (f Field) Blend(a, b texel.Image, t float32) texel.Image { return f.BlendWith(a, b, t, nil) }

// Mixer stores that share of b with the rest of a. A nil Mixer mixes their bytes, as a renderer does.
type Mixer func(pixel, a, b []byte, share float32)

// BlendWith is [Field.Blend] through a mixer.
func (f Field) BlendWith(a, b texel.Image, t float32, mix Mixer) texel.Image {
	rounded := func(c vector) [4]byte {
		c = c.plus(all(0.5))
		return [4]byte{byte(c.x), byte(c.y), byte(c.z), byte(c.w)}
	}
	var pair [2][4]byte
	out, canvas := texel.NewImage(a.Width, a.Height), atlasformat.MotionCanvas(image.Pt(a.Width, a.Height))
	for row := range a.Height {
		for column := range a.Width {
			x, y := float32(column), float32(row)
			v := f.filtered(x+0.5, y+0.5, canvas)
			from, to, pixel := colorAt(a, x-t*v.x, y-t*v.y), colorAt(b, x+(1-t)*v.z, y+(1-t)*v.w), out.Row(row, column, column+1)
			if mix == nil {
				*(*[4]byte)(pixel) = rounded(lerp(from, to, t))
				continue
			}
			pair = [2][4]byte{rounded(from), rounded(to)}
			mix(pixel, pair[0][:], pair[1][:], t)
		}
	}
	return out
}

// colorAt filters m, whose first pixel lies at 0, 0.
func colorAt(m texel.Image, x, y float32) vector {
	x, y = held(x, 0, float32(m.Width-1)), held(y, 0, float32(m.Height-1))
	left, top := int(x), int(y)
	right, bottom, across := min(left+1, m.Width-1), min(top+1, m.Height-1), x-float32(left)
	upper, lower := lerp(pixelAt(m, left, top), pixelAt(m, right, top), across), lerp(pixelAt(m, left, bottom), pixelAt(m, right, bottom), across)
	return lerp(upper, lower, y-float32(top))
}

func pixelAt(m texel.Image, x, y int) vector {
	p := m.Pix[4*(y*m.Width+x):][:4]
	return vector{float32(p[0]), float32(p[1]), float32(p[2]), float32(p[3])}
}
