package art

import (
	"context"
	"errors"
	"image"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/ffmpeg"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// exrRuns parts the sequence into stretches that are long enough to be worth a start of
// ffmpeg, and short enough for their files to be held in memory.
func (s *Sequence) exrRuns() (runs []run) {
	const mostFrames, mostPixels, mostBytes = 64, 32 << 20, 64 << 20
	for first := 0; first < len(s.Files); {
		end, all := first+1, *s.traits[first].EXR
		for ; end < len(s.Files) && end-first < mostFrames; end++ {
			next, n := s.traits[end].EXR, end-first+1
			all.Data, all.Bytes = frame.Canvas([]image.Point{all.Data, next.Data}), max(all.Bytes, next.Bytes)
			if next.Channels != all.Channels || n*all.Data.X*all.Data.Y > mostPixels || n*all.Bytes > mostBytes {
				break
			}
		}
		from := first
		runs = append(runs, run{end: end, decode: func(ctx context.Context, put func(int, texel.Image) error) error {
			return s.readEXRs(ctx, from, end, put)
		}})
		first = end
	}
	return runs
}

func (s *Sequence) readEXRs(ctx context.Context, first, end int, put func(int, texel.Image) error) (err error) {
	data := make([][]byte, end-first)
	for i := range data {
		if data[i], err = s.fileData(first + i); err != nil {
			return err
		}
	}
	err = imagefile.DecodeEXRs(ctx, data, func(i int) imagefile.Light { return s.lightOf(first + i) }, func(i int, m texel.Image) error { return put(first+i, m) })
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
	return advice.Errorf("%s: %w", s.Files[first], err)
}
