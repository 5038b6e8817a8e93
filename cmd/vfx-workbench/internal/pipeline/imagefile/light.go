package imagefile

import (
	"context"
	"math"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Space is what the numbers in a file stand for.
type Space string

// OwnSpace is Linear for an EXR, and SRGB for any other file.
const (
	OwnSpace Space = ""
	Linear   Space = "linear"
	SRGB     Space = "srgb"
)

// MostStops bounds an exposure, up and down. Half floats span 40 stops in all.
const MostStops = 24

// Light says how a file's numbers become sRGB bytes. With the zero Light, the file's kind decides.
type Light struct {
	Space    Space
	Exposure float64           // in stops: each doubles the light
	Alpha    atlasformat.Alpha // what the file holds, and so the result unless it has a Peak
	Peak     Peak              // keeps light above white; the result is then premultiplied
	Layer    string            // of an EXR; empty for its finished picture
	Seen     *Brightness       // if not nil, it is told how bright the picture is
}

// plain reports whether the numbers are sRGB as they stand.
func (l Light) plain() bool { return l.Space != Linear && l.Exposure == 0 && !l.Peak.Curves() }

// rowReader fills dst with the start of a row of RGBA, in which 1 is white.
type rowReader func(dst [][4]float32, y int)

// develop fills m from rows of any precision.
func (l Light) develop(m texel.Image, read rowReader) {
	const rowsAtOnce = 64
	gain, curves, peak := float32(math.Exp2(l.Exposure)), srgbCurves(), l.Peak.Curve()
	tallies := make([]tally, (m.Height+rowsAtOnce-1)/rowsAtOnce)
	// It is never cancelled, and so it never fails.
	_ = parallel.Each(context.Background(), len(tallies), func(band int) error {
		row, top := make([][4]float32, m.Width), float32(0)
		for y := band * rowsAtOnce; y < min((band+1)*rowsAtOnce, m.Height); y++ {
			read(row, y)
			out := m.Row(y, 0, m.Width)
			for x := range row {
				if x > 0 && row[x] == row[x-1] { // most of an effect is its backdrop
					*(*[4]byte)(out[4*x:]) = [4]byte(out[4*x-4:])
				} else {
					top = l.pixel((*[4]byte)(out[4*x:]), &row[x], gain, curves, peak)
				}
				tallies[band].add(top)
			}
		}
		return nil
	})
	if l.Seen != nil {
		l.Seen.set(tallies)
	}
}

// pixel returns the light of the brightest channel, or 0 if the pixel does not show.
func (l Light) pixel(out *[4]byte, p *[4]float32, gain float32, c *curves, peak *PeakCurve) (top float32) {
	alpha, cover := unit(p[3]), float32(1)
	if l.Alpha == atlasformat.Premultiplied {
		cover = alpha
	}
	v := rgb(p[:3])
	if !l.plain() {
		if l.Space != Linear {
			v = c.colorToLight(v.times(1), cover)
		}
		light := rgb{positive(v[0] * gain), positive(v[1] * gain), positive(v[2] * gain)}
		if l.Alpha == atlasformat.Premultiplied || alpha > 0 {
			top = max(light[0], light[1], light[2])
		}
		if peak != nil {
			share := alpha
			if l.Alpha == atlasformat.Premultiplied {
				share = 1
			}
			peak.Store(out[:], [4]float32{light[0] * share, light[1] * share, light[2] * share, alpha})
			return top
		}
		v = c.colorToSRGB(light.times(1), cover)
	}
	*out = [4]byte{level(unit(v[0])), level(unit(v[1])), level(unit(v[2])), level(alpha)}
	return top
}

// positive keeps a renderer's negative numbers, NaN and infinity out of the sums.
func positive(v float32) float32 {
	if v > 0 {
		return min(v, 1e9)
	}
	return 0
}

type rgb [3]float32

// times holds the result from 0 to 1.
func (v rgb) times(gain float32) rgb {
	return rgb{unit(v[0] * gain), unit(v[1] * gain), unit(v[2] * gain)}
}

// unit holds v from 0 to 1. A renderer's NaN counts as 0.
func unit(v float32) float32 {
	if v > 0 {
		return min(v, 1)
	}
	return 0
}

// Here and below, a product is converted before it is added to. That keeps a processor from
// fusing the two, so that every machine bakes the same bytes.
func level(v float32) byte { return byte(float32(v*255) + 0.5) }

// curves converts between light and sRGB.
type curves struct{ encode, decode curve }

// colorToSRGB is toSRGB for a whole pixel. In a glow only the top channel goes through that, and
// the others keep their share of its light, or fire over thin smoke would have rings of other hues.
func (c *curves) colorToSRGB(light rgb, alpha float32) (v rgb) {
	most := max(light[0], light[1], light[2])
	if most <= alpha {
		return rgb{c.toSRGB(light[0], alpha), c.toSRGB(light[1], alpha), c.toSRGB(light[2], alpha)}
	}
	top := c.toSRGB(most, alpha)
	white := glowWhite(top, alpha)
	for i := range v {
		v[i] = white * c.encode.at(c.decode.at(unit(top/white))*(light[i]/most))
	}
	return v
}

// colorToLight undoes colorToSRGB.
func (c *curves) colorToLight(v rgb, alpha float32) (light rgb) {
	top := max(v[0], v[1], v[2])
	if top <= alpha {
		return rgb{c.toLight(v[0], alpha), c.toLight(v[1], alpha), c.toLight(v[2], alpha)}
	}
	white := glowWhite(top, alpha)
	for i := range light {
		light[i] = c.toLight(top, alpha) * (c.decode.at(unit(v[i]/white)) / c.decode.at(unit(top/white)))
	}
	return light
}

// glowWhite is what counts as white in a glow. It rises from the alpha to 1, as in texel.Relight.
func glowWhite(top, alpha float32) float32 { return 1 - float32((1-top)*unit(alpha/top)) }

// toSRGB converts light that has been multiplied by alpha. The atlas holds sRGB times alpha,
// so the curve applies to the colour beneath: applied to the product, it would give smoke a
// bright rim. A glow, which is light above its alpha, takes the same share of the room above
// white. texel.Relight undoes this for a game that lights in linear space.
func (c *curves) toSRGB(light, alpha float32) float32 {
	if light == 0 {
		return 0
	}
	if light <= alpha {
		return alpha * c.encode.at(light/alpha)
	}
	white := c.decode.at(alpha)
	return c.encode.at(white + float32((light-alpha)/(1-alpha)*(1-white)))
}

// toLight undoes toSRGB.
func (c *curves) toLight(v, alpha float32) float32 {
	if v == 0 {
		return 0
	}
	if v <= alpha {
		return alpha * c.decode.at(v/alpha)
	}
	white := c.decode.at(alpha)
	return alpha + float32((c.decode.at(v)-white)/(1-white)*(1-alpha))
}

// curve is a function from 0 to 1. Between its points it is within a hundredth of a byte's step.
type curve [curveSteps + 2]float32

const curveSteps = 4096

func (c *curve) at(v float32) float32 {
	v = float32(v * curveSteps)
	i := int(v)
	return c[i] + float32((c[i+1]-c[i])*(v-float32(i)))
}

var srgbCurves = sync.OnceValue(func() *curves {
	c := new(curves)
	for i := range c.encode {
		v := min(float64(i)/curveSteps, 1)
		c.encode[i], c.decode[i] = float32(texel.ToSRGB(v)), float32(texel.ToLight(v))
	}
	return c
})
