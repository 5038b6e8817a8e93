package imagefile

import (
	"math"
	"slices"
	"sync/atomic"
)

// Peak is how many times brighter than white a clip's brightest texel stands for; see [atlasformat.Clip].
type Peak float64

// Curves reports whether texels are stored through a curve. With 0 or 1 they are not.
func (p Peak) Curves() bool { return p > 1 }

// PeakCurve converts between premultiplied light and the texels that store it.
type PeakCurve struct {
	light curve // for each value of a texel's top channel
	srgb  *curves
}

// Curve returns nil unless the peak Curves.
func (p Peak) Curve() *PeakCurve {
	if !p.Curves() {
		return nil
	}
	c := &PeakCurve{srgb: srgbCurves()}
	for i := range c.light {
		m := min(float64(i)/curveSteps, 1)
		c.light[i] = float32(m * math.Pow(float64(p), m*m))
	}
	return c
}

// Store writes a texel. Light beyond the peak keeps its hue.
func (c *PeakCurve) Store(texel []byte, light [4]float32) {
	var stored rgb
	if top := max(light[0], light[1], light[2]); top > 0 {
		m := float32(1)
		if i, _ := slices.BinarySearch(c.light[:curveSteps+1], top); i <= curveSteps {
			m = (float32(i-1) + (top-c.light[i-1])/(c.light[i]-c.light[i-1])) / curveSteps
		}
		stored = rgb(light[:3]).times(m / top)
	}
	alpha := level(unit(light[3]))
	// The alpha is rounded first, since the texel is read back by the alpha that it has.
	v := c.srgb.colorToSRGB(stored, float32(alpha)/255)
	texel[0], texel[1], texel[2], texel[3] = level(unit(v[0])), level(unit(v[1])), level(unit(v[2])), alpha
}

// Light undoes Store.
func (c *PeakCurve) Light(texel []byte) (light [4]float32) {
	light[3] = float32(texel[3]) / 255
	stored := c.srgb.colorToLight(rgb{float32(texel[0]) / 255, float32(texel[1]) / 255, float32(texel[2]) / 255}, light[3])
	if m := unit(max(stored[0], stored[1], stored[2])); m > 0 {
		for i, v := range stored {
			light[i] = v * (c.light.at(m) / m)
		}
	}
	return light
}

// Brightness is the peak that one picture asks for. It is safe for concurrent use.
type Brightness struct{ bin atomic.Int32 }

// Peak returns 1 for a picture that stays below white.
func (b *Brightness) Peak() Peak {
	return Peak(math.Ceil(100*math.Exp2(float64(b.bin.Load())/binsInStop)-1e-6) / 100)
}

const (
	binsInStop = 16
	lastBin    = 6 * binsInStop // atlasformat.MostPeak
)

// tally counts the pixels that show by how far above white they are. Bin 0 has those that are not.
type tally [lastBin + 1]int

func (t *tally) add(top float32) {
	const white = 1.004 // what is within half a byte's step is rounding
	switch {
	case top > white:
		t[min(int(math.Ceil(math.Log2(float64(top)/white)*binsInStop)), lastBin)]++
	case top > 0:
		t[0]++
	}
}

// set passes over a renderer's fireflies, which are few, and over a stop brighter than all the rest.
func (b *Brightness) set(parts []tally) {
	var t tally
	lit := 0
	for _, part := range parts {
		for bin, count := range part {
			t[bin], lit = t[bin]+count, lit+count
		}
	}
	usual := lastBin
	for strays := min(max(9, lit/500), lit/10); usual > 0 && t[usual] <= strays; usual-- {
		strays -= t[usual]
	}
	brightest := usual
	for bin := usual; usual > 0 && bin <= min(usual+binsInStop, lastBin); bin++ {
		if t[bin] > 0 {
			brightest = bin
		}
	}
	b.bin.Store(int32(brightest))
}
