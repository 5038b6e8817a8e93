package imagefile

import (
	"cmp"
	"context"
	"fmt"
	"image"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/exr"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/ffmpeg"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/profile"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func exrSize(data []byte) (image.Point, error) {
	const pixelBytes = 16
	f, err := exr.Parse(data)
	if err != nil {
		return image.Point{}, err
	}
	switch w, h := f.Data.Dx(), f.Data.Dy(); {
	case max(w, h) > limits.ImageSide || pixelBytes*int64(w)*int64(h) > limits.DecodedBytes:
		return f.Size, fmt.Errorf("its %dx%d px are over the limit of %d px a side or %d megapixels; export it smaller",
			w, h, limits.ImageSide, limits.DecodedBytes/pixelBytes>>20)
	case int64(len(data)) < leastPlausible(data, int64(w)*int64(h)):
		return f.Size, fmt.Errorf("it claims %dx%d px in only %d bytes; export or copy it again", w, h, len(data))
	}
	return f.Size, nil
}

func exrTraits(data []byte) Traits {
	f, _ := exr.Parse(data) // exrSize has checked it
	t := Traits{Alpha: atlasformat.Premultiplied, EXR: &EXRShape{f.Channels, f.Data.Size(), len(data)}}
	if f.ForeignPrimaries() {
		t.Profile = profile.Space{Foreign: "primaries that are not sRGB's (chromaticities)"}
	}
	return t
}

// EXRShape says which files can be decoded together.
type EXRShape struct {
	Channels string
	Data     image.Point // the size of its data window
	Bytes    int
}

func decodeEXR(ctx context.Context, dst texel.Image, data []byte, light Light) error {
	return DecodeEXRs(ctx, [][]byte{data}, light, func(_ int, m texel.Image) error {
		copy(dst.Pix, m.Pix)
		return nil
	})
}

// DecodeEXRs decodes files that have the same channels, and passes each to take.
func DecodeEXRs(ctx context.Context, data [][]byte, light Light, take func(i int, m texel.Image) error) (err error) {
	files, sizes := make([]*exr.File, len(data)), make([]image.Point, len(data))
	for i := range data {
		if files[i], err = exr.Parse(data[i]); err != nil {
			return err
		}
		sizes[i] = files[i].Data.Size()
	}
	canvas, plain := frame.Canvas(sizes), make([][]byte, len(files))
	for i, f := range files {
		plain[i] = f.Plain(canvas)
	}
	format, err := floatFormat(ctx, files[0])
	if err != nil {
		return err
	}
	light.Space, light.Alpha = cmp.Or(light.Space, Linear), cmp.Or(light.Alpha, atlasformat.Premultiplied)
	return ffmpeg.ReadEXR(ctx, plain, canvas, format, func(i int, floats ffmpeg.Floats) error {
		f := files[i]
		m := texel.NewImage(f.Size.X, f.Size.Y)
		shown, outside := f.Data.Intersect(image.Rectangle{Max: f.Size}), [4]float32{3: 1}
		if f.HasAlpha {
			outside[3] = 0
		}
		light.develop(m, func(row [][4]float32, y int) {
			for x := range row {
				row[x] = outside
			}
			if y >= shown.Min.Y && y < shown.Max.Y {
				floats.Row(row[shown.Min.X:shown.Max.X], shown.Min.X-f.Data.Min.X, y-f.Data.Min.Y)
			}
		})
		return take(i, m)
	})
}

// floatFormats holds the ffmpeg.FloatFormat of each list of channels, since asking takes a run of ffprobe.
var floatFormats sync.Map

func floatFormat(ctx context.Context, f *exr.File) (ffmpeg.FloatFormat, error) {
	if format, known := floatFormats.Load(f.Channels); known {
		return format.(ffmpeg.FloatFormat), nil
	}
	format, err := ffmpeg.FloatFormatOf(ctx, f.Plain(f.Data.Size()))
	if err == nil {
		floatFormats.Store(f.Channels, format)
	}
	return format, err
}
