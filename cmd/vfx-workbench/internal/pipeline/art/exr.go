package art

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/exr"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/ffmpeg"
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

func exrTraits(data []byte) traits {
	f, _ := exr.Parse(data) // exrSize has checked it
	t := traits{alpha: atlasformat.Premultiplied, exr: &exrShape{f.Channels, f.Data.Size(), len(data)}}
	if f.ForeignPrimaries() {
		t.profile = profile.Space{Foreign: "primaries that are not sRGB's (chromaticities)"}
	}
	return t
}

// exrShape says which files can be decoded together.
type exrShape struct {
	channels string
	data     image.Point
	bytes    int
}

func decodeEXR(ctx context.Context, dst Image, data []byte, light Light) error {
	return decodeEXRs(ctx, [][]byte{data}, light, func(_ int, m Image) error {
		copy(dst.Pix, m.Pix)
		return nil
	})
}

// decodeEXRs decodes files that have the same channels, and passes each to take.
func decodeEXRs(ctx context.Context, data [][]byte, light Light, take func(i int, m Image) error) (err error) {
	files, sizes := make([]*exr.File, len(data)), make([]image.Point, len(data))
	for i := range data {
		if files[i], err = exr.Parse(data[i]); err != nil {
			return err
		}
		sizes[i] = files[i].Data.Size()
	}
	canvas, plain := Canvas(sizes), make([][]byte, len(files))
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

// exrRuns parts the sequence into stretches that are long enough to be worth a start of
// ffmpeg, and short enough for their files to be held in memory.
func (s *Sequence) exrRuns() (runs []run) {
	const mostFrames, mostPixels, mostBytes = 64, 32 << 20, 64 << 20
	for first := 0; first < len(s.Files); {
		end, all := first+1, *s.traits[first].exr
		for ; end < len(s.Files) && end-first < mostFrames; end++ {
			next, n := s.traits[end].exr, end-first+1
			all.data, all.bytes = Canvas([]image.Point{all.data, next.data}), max(all.bytes, next.bytes)
			if next.channels != all.channels || n*all.data.X*all.data.Y > mostPixels || n*all.bytes > mostBytes {
				break
			}
		}
		from := first
		runs = append(runs, run{end: end, decode: func(ctx context.Context, put func(int, Image) error) error {
			return s.readEXRs(ctx, from, end, put)
		}})
		first = end
	}
	return runs
}

func (s *Sequence) readEXRs(ctx context.Context, first, end int, put func(int, Image) error) (err error) {
	data := make([][]byte, end-first)
	for i := range data {
		if data[i], err = s.fileData(first + i); err != nil {
			return err
		}
	}
	err = decodeEXRs(ctx, data, s.light, func(i int, m Image) error { return put(first+i, m) })
	if err == nil {
		return nil
	}
	// ffmpeg does not say which file it failed on, so each half is tried by itself.
	if middle := (first + end) / 2; middle > first && ctx.Err() == nil && !errors.Is(err, ffmpeg.ErrMissing) {
		if err := s.readEXRs(ctx, first, middle, put); err != nil {
			return err
		}
		return s.readEXRs(ctx, middle, end, put)
	}
	return fmt.Errorf("%s: %w", s.Files[first], err)
}
