package quality

import (
	"image"
	"math"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
)

// Faint art would score well whatever was done to it, even as a flat box. But such art is drawn many
// deep or tinted up. Its grain then averages out, while errors of its shape add up. So a window's
// mean error counts as if the art were brightened to full.
const (
	// bright is the strength from which art is judged as it is. A pixel's strength is its highest channel.
	bright = 128
	// Beyond this gain it would be the rounding of the source's bytes that was judged.
	mostGain = 12
	// One pixel in this many may be stronger than the art's strength, so that a spark
	// does not speak for the haze around it.
	outliers = 200
	// rounding is the mean error that whole bytes leave in a window at any scale.
	rounding = 0.25
)

// stacked returns the square of a window's mean error, for art with that gain.
func stacked(mean, gain float64) float64 {
	mean = math.Abs(mean)
	if mean > rounding {
		mean = rounding + float64(gain*(mean-rounding))
	}
	return float64(mean * mean)
}

// gainOf brings a clip to full strength, and tapers off to 1 as it nears bright.
func gainOf(c frame.Clip) float64 {
	var counts [256]int // of the pixels of each strength
	for _, f := range c.Frames {
		view := c.View(f)
		straight := c.Alpha != atlasformat.Premultiplied && frame.LayerOf(c.Atlas, f).Prepared == nil
		for y := view.Rect.Min.Y; y < view.Rect.Max.Y; y += 2 { // a quarter of them tell as much
			for x := view.Rect.Min.X + y/2%2; x < view.Rect.Max.X; x += 2 {
				p := view.At(image.Pt(x, y))
				strength := int(max(p.R, p.G, p.B))
				if straight {
					strength = (strength*int(p.A) + 127) / 255
				}
				if c.Blend != atlasformat.BlendAdditive {
					strength = max(strength, int(p.A))
				}
				counts[strength]++
			}
		}
	}
	pixels := 0
	for _, count := range counts[1:] {
		pixels += count
	}
	strength := 255
	for stronger := counts[strength]; strength > 1 && outliers*stronger <= pixels; stronger += counts[strength] {
		strength--
	}
	if pixels == 0 {
		return 1
	}
	s := float64(strength)
	return max(min(255/s, bright*bright/(s*s), mostGain), 1)
}
