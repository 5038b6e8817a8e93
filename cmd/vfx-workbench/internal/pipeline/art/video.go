package art

import (
	"bufio"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/ffmpeg"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/spool"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// A decoder holds a dozen frames or more, so a video's may be less large than an image.
var videoLimits = ffmpeg.Limits{Frames: limits.Frames, Side: limits.ImageSide, Pixels: 8192 * 8192, Bytes: spool.MostBytes}

// scanVideo returns a file's digest and its first bytes.
func scanVideo(ctx context.Context, file string) (sum [sha256.Size]byte, head []byte, err error) {
	if info, err := os.Stat(file); err != nil {
		return sum, nil, missing(file, err)
	} else if !info.Mode().IsRegular() {
		return sum, nil, fmt.Errorf("%s is not a regular file; put one in its place, or choose another", file)
	}
	f, err := os.Open(file)
	if err != nil {
		return sum, nil, err
	}
	defer f.Close()
	r, hash := bufio.NewReaderSize(f, 1<<20), sha256.New()
	head, _ = r.Peek(16)
	head = slices.Clone(head)
	for err == nil {
		_, err = io.CopyN(hash, r, 16<<20)
		if ctx.Err() != nil {
			return sum, nil, ctx.Err()
		}
	}
	if !errors.Is(err, io.EOF) {
		return sum, nil, err
	}
	return [sha256.Size]byte(hash.Sum(nil)), head, nil
}

// containerOf tells a video's container from its first bytes. It is empty for any other file.
func containerOf(head []byte) ffmpeg.Container {
	switch start := string(head[:min(len(head), 8)]); {
	case strings.HasPrefix(start, "\x1a\x45\xdf\xa3"):
		return ffmpeg.Matroska
	case len(start) == 8 && slices.Contains([]string{"ftyp", "moov", "mdat", "wide", "free", "skip"}, start[4:]):
		return ffmpeg.QuickTime
	}
	return ""
}

// openVideo makes the frames of a sequence's one file its own.
func (s *Sequence) openVideo(ctx context.Context, container ffmpeg.Container) (err error) {
	file := s.Files[0]
	if container == "" {
		return fmt.Errorf("%s is not a MOV, MP4 or WebM video; export it as one", file)
	}
	if s.videoFile, err = os.Stat(file); err != nil {
		return err
	}
	if s.video, err = ffmpeg.OpenVideo(ctx, file, container, videoLimits); err != nil {
		return cmp.Or(ctx.Err(), advice.Errorf("%s: %w", file, err))
	}
	if s.Sizes = slices.Repeat([]image.Point{s.video.Size}, len(s.video.Durations)); len(s.Sizes) > 1 {
		s.Durations = slices.Clone(s.video.Durations)
	}
	if container != ffmpeg.APNG {
		s.traits[0].Profile = imagefile.ProfileOfTransfer(s.video.Transfer)
	}
	return nil
}

// videoRun is all the frames, since a video can be decoded only from its start.
func (s *Sequence) videoRun() run {
	file, v := s.Files[0], s.video
	return run{end: len(s.Sizes), paced: true, decode: func(ctx context.Context, put func(int, texel.Image) error) error {
		m := texel.NewImage(v.Size.X, v.Size.Y)
		err := v.Read(ctx, func(i int, pix []byte) error {
			if s.videoChanged() {
				return changed(file)
			}
			s.lightOf(i).Convert(m, pix, v.Deep)
			return put(i, m)
		})
		if err != nil && s.videoChanged() {
			return changed(file)
		} else if err != nil {
			return advice.Errorf("%s: %w", file, err)
		}
		return nil
	}}
}

func (s *Sequence) videoChanged() bool {
	now, err := os.Stat(s.Files[0])
	return err != nil || now.Size() != s.videoFile.Size() || !now.ModTime().Equal(s.videoFile.ModTime())
}
