package loader

import (
	"fmt"
	"math"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// checkLimits refuses an atlas whose stated sizes are too large. Each image is
// later held to its stated size, so nothing need be fetched to know.
func checkLimits(a *Atlas, limits atlasformat.Limits) error {
	report := &atlasformat.Error{File: a.File}
	over := func(clip string, err error) {
		report.Problems = append(report.Problems, atlasformat.Problem{Clip: clip, Message: err.Error(), Err: err})
	}
	side := min(limits.ImageSide, int(math.Sqrt(float64(math.MaxInt/texel.RGBA8.BlockBytes)))) // so that an int can count its bytes
	var decoded int64
	for _, part := range a.parts() {
		for i := range part.Layers {
			w, h := part.Layers[i].Size()
			if max(w, h) > side {
				clip, field := part.listing(i)
				over(clip, pastLimit("ImageSide", "%s%s would be %dx%d, over the limit of %d px a side; make it smaller",
					field, part.Layers[i].File, w, h, side))
			}
			decoded = min(decoded+part.format().Bytes(w, h, 1), texel.MostBytes)
		}
	}
	if len(report.Problems) > 0 {
		return report
	}
	for _, clip := range a.Clips {
		if max(clip.Width, clip.Height) > side {
			over(clip.ID, pastLimit("ImageSide", "clip %.80q has a canvas of %dx%d, over the limit of %d px a side; make it smaller",
				clip.ID, clip.Width, clip.Height, side))
		}
	}
	if decoded > limits.DecodedBytes {
		over("", pastLimit("DecodedBytes", "the images hold %s of pixels, over the limit of %s; split the atlas",
			bytesize.Brief(decoded), bytesize.Brief(limits.DecodedBytes)))
	}
	if a.TextureBytes() > limits.TextureBytes {
		w, h, slices := a.Size()
		over("", pastLimit("TextureBytes", "the texture array would be %dx%dx%d, or %s, over the limit of %s; shrink the largest layer, close gaps in layerIndex",
			w, h, slices, bytesize.Brief(a.TextureBytes()), bytesize.Brief(limits.TextureBytes)))
	}
	if len(report.Problems) > 0 {
		return report
	}
	return nil
}

// pastLimit returns the error for input that passes the named field of Limits.
func pastLimit(limit, format string, args ...any) error {
	return &atlasformat.LimitError{Limit: limit, Message: fmt.Sprintf(format, args...)}
}
