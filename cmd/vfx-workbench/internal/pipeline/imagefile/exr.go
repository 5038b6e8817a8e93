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
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// exrFormat is for one layer of the files.
func exrFormat(layer string) format {
	return format{
		size: func(data []byte) (image.Point, error) { return exrSize(data, layer) }, least: leastPlausible,
		traits: func(data []byte) Traits { return exrTraits(data, layer) }, decode: decodeEXR,
	}
}

func exrSize(data []byte, layer string) (image.Point, error) {
	const pixelBytes = 16
	f, err := exr.Parse(data, layer)
	if err != nil {
		return image.Point{}, err
	}
	stored := f.Data.Size()
	if f.Alpha != nil {
		stored = frame.Canvas([]image.Point{stored, f.Alpha.Data.Size()})
	}
	switch w, h := stored.X, stored.Y; {
	case max(w, h, f.Size.X) > limits.ImageSide || pixelBytes*int64(w)*int64(h) > limits.DecodedBytes:
		return f.Size, fmt.Errorf("its %dx%d px are over the limit of %d px a side or %d megapixels; export it smaller",
			max(w, f.Size.X), h, limits.ImageSide, limits.DecodedBytes/pixelBytes>>20)
	case int64(len(data)) < leastPlausible(data, int64(w)*int64(h)):
		return f.Size, fmt.Errorf("it claims %dx%d px in only %d bytes; export or copy it again", w, h, len(data))
	}
	return f.Shown(), nil
}

func exrTraits(data []byte, layer string) Traits {
	f, _ := exr.Parse(data, layer) // exrSize has checked it
	t := Traits{Alpha: atlasformat.Premultiplied, EXR: &EXRShape{f.Layer, f.Channels, f.Data.Size(), len(data)}}
	if f.Alpha != nil {
		t.EXR.Channels += f.Alpha.Channels
	}
	if attribute := f.ForeignPrimaries(); attribute != "" {
		t.Profile = Profile{Foreign: "primaries that are not sRGB's (" + attribute + ")"}
	}
	return t
}

// EXRShape says which files can be decoded together.
type EXRShape struct {
	Layer    string
	Channels string
	Data     image.Point // the size of its data window
	Bytes    int
}

func decodeEXR(ctx context.Context, dst texel.Image, data []byte, light Light) error {
	return DecodeEXRs(ctx, [][]byte{data}, func(int) Light { return light }, func(_ int, m texel.Image) error {
		copy(dst.Pix, m.Pix)
		return nil
	})
}

// DecodeEXRs decodes files that have the same channels, each in its light, and passes each to take.
func DecodeEXRs(ctx context.Context, data [][]byte, lightOf func(i int) Light, take func(i int, m texel.Image) error) (err error) {
	files := make([]*exr.File, len(data))
	for i := range data {
		if files[i], err = exr.Parse(data[i], lightOf(i).Layer); err != nil {
			return err
		}
	}
	alphas, err := separateAlphas(ctx, files)
	if err != nil {
		return err
	}
	return readPictures(ctx, files, func(i int, read rowReader) error {
		f, light := files[i], lightOf(i)
		light.Space, light.Alpha = cmp.Or(light.Space, Linear), cmp.Or(light.Alpha, atlasformat.Premultiplied)
		m := texel.NewImage(f.Shown().X, f.Size.Y)
		light.develop(m, stretched(f.Size.X, m.Width, func(row [][4]float32, y int) {
			read(row, y)
			for x := 0; alphas != nil && x < len(row); x++ {
				row[x][3] = alphas[i][y*len(row)+x]
			}
		}))
		return take(i, m)
	})
}

// readPictures gives take the rows of each file's whole picture, which may be larger than its data.
func readPictures(ctx context.Context, files []*exr.File, take func(i int, read rowReader) error) error {
	sizes := make([]image.Point, len(files))
	for i, f := range files {
		sizes[i] = f.Data.Size()
	}
	canvas, plain := frame.Canvas(sizes), make([][]byte, len(files))
	for i, f := range files {
		plain[i] = f.Plain(canvas)
	}
	format, err := floatFormat(ctx, files[0])
	if err != nil {
		return err
	}
	return ffmpeg.ReadEXR(ctx, plain, canvas, format, func(i int, floats ffmpeg.Floats) error {
		f := files[i]
		shown, outside := f.Data.Intersect(image.Rectangle{Max: f.Size}), [4]float32{3: 1}
		if f.HasAlpha {
			outside[3] = 0
		}
		return take(i, func(row [][4]float32, y int) {
			for x := range row {
				row[x] = outside
			}
			if y >= shown.Min.Y && y < shown.Max.Y {
				floats.Row(row[shown.Min.X:shown.Max.X], shown.Min.X-f.Data.Min.X, y-f.Data.Min.Y)
			}
		})
	})
}

// separateAlphas returns each file's [exr.File.Alpha], or nil if they have none.
func separateAlphas(ctx context.Context, files []*exr.File) (alphas [][]float32, err error) {
	var greys []*exr.File
	for _, f := range files {
		if f.Alpha == nil {
			return nil, nil
		}
		grey := *f.Alpha
		grey.Size, greys = f.Size, append(greys, &grey)
	}
	err = readPictures(ctx, greys, func(i int, read rowReader) error {
		row, alpha := make([][4]float32, greys[i].Size.X), []float32(nil)
		for y := range greys[i].Size.Y {
			read(row, y)
			for _, p := range row {
				alpha = append(alpha, p[0])
			}
		}
		alphas = append(alphas, alpha)
		return nil
	})
	return alphas, err
}

// stretched reads rows of one width as rows of another, through a tent filter.
func stretched(from, to int, read rowReader) rowReader {
	if from == to {
		return read
	}
	step := float32(from) / float32(to)
	reach := max(step, 1)
	return func(dst [][4]float32, y int) {
		row := make([][4]float32, from)
		read(row, y)
		for x := range dst {
			var sum [4]float32
			centre, total := float32((float32(x)+0.5)*step)-0.5, float32(0)
			for i := max(int(centre-reach), 0); i <= min(int(centre+reach), from-1); i++ {
				weight := max(reach-max(float32(i)-centre, centre-float32(i)), 0)
				for c, v := range row[i] {
					sum[c] += float32(weight * positive(v))
				}
				total += weight
			}
			dst[x] = [4]float32{sum[0] / total, sum[1] / total, sum[2] / total, sum[3] / total}
		}
	}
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
