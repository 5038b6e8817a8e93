package render

import (
	"cmp"
	"image"
	"image/color"
	"maps"
	"slices"
)

// palette maps the colours of an animation to 255, found by median cut, and
// one transparent entry. All frames share it, so still areas do not flicker.
type palette struct {
	colors color.Palette
	index  map[rgb]uint8
}

type rgb [3]uint8

// swatch is a colour and how many pixels have it.
type swatch struct {
	rgb
	pixels float64
}

// shows applies a GIF's one bit of alpha.
func shows(pixel []byte) bool { return pixel[3] >= 128 }

func newPalette(frames []*image.NRGBA) palette {
	counts := map[rgb]float64{}
	for _, frame := range frames {
		for p := range slices.Chunk(frame.Pix, 4) {
			if shows(p) {
				counts[rgb(p)]++
			}
		}
	}
	var all []swatch
	for _, c := range slices.SortedFunc(maps.Keys(counts), func(a, b rgb) int { return slices.Compare(a[:], b[:]) }) {
		all = append(all, swatch{c, counts[c]})
	}
	p := palette{colors: color.Palette{color.RGBA{}}, index: make(map[rgb]uint8, len(all))}
	for _, b := range medianCut(all, 255) {
		for _, s := range b.swatches {
			p.index[s.rgb] = uint8(len(p.colors))
		}
		p.colors = append(p.colors, color.RGBA{uint8(b.mean[0] + 0.5), uint8(b.mean[1] + 0.5), uint8(b.mean[2] + 0.5), 255})
	}
	return p
}

// bucket is a set of colours that one entry will stand for.
type bucket struct {
	swatches []swatch
	mean     [3]float64
	channel  int     // the one that varies most
	spread   float64 // its squared error over all pixels
}

func newBucket(swatches []swatch) bucket {
	b := bucket{swatches: swatches}
	for c := range 3 {
		var pixels, sum, spread float64
		for _, s := range swatches {
			pixels, sum = pixels+s.pixels, sum+s.pixels*float64(s.rgb[c])
		}
		b.mean[c] = sum / pixels
		for _, s := range swatches {
			d := float64(s.rgb[c]) - b.mean[c]
			spread += s.pixels * d * d
		}
		if spread > b.spread {
			b.channel, b.spread = c, spread
		}
	}
	return b
}

// medianCut splits the worst bucket at its mean until there are enough.
func medianCut(swatches []swatch, most int) []bucket {
	if len(swatches) == 0 {
		return nil
	}
	buckets := []bucket{newBucket(swatches)}
	for len(buckets) < most {
		slices.SortStableFunc(buckets, func(a, b bucket) int { return cmp.Compare(b.spread, a.spread) })
		worst, below := buckets[0], 0
		if worst.spread == 0 {
			break
		}
		for i, s := range worst.swatches {
			if float64(s.rgb[worst.channel]) < worst.mean[worst.channel] {
				worst.swatches[i], worst.swatches[below] = worst.swatches[below], s
				below++
			}
		}
		buckets[0] = newBucket(worst.swatches[:below])
		buckets = append(buckets, newBucket(worst.swatches[below:]))
	}
	return buckets
}

func (p palette) apply(frame *image.NRGBA) *image.Paletted {
	out := image.NewPaletted(frame.Rect, p.colors)
	for i := range out.Pix {
		if pixel := frame.Pix[4*i:][:4]; shows(pixel) {
			out.Pix[i] = p.index[rgb(pixel)]
		}
	}
	return out
}
