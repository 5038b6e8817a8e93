package ffmpeg

import (
	"context"
	"fmt"
	"image"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Format is a kind of video that can be written, as ffmpeg names it.
type Format string

// The formats that every browser plays.
const (
	MP4  Format = "mp4"  // H.264
	WebM Format = "webm" // VP9
)

// Movie is frames to encode.
type Movie struct {
	Format Format
	Size   image.Point
	Rate   float64   // frames a second
	Alpha  bool      // only WebM keeps it
	Frames io.Reader // straight sRGB RGBA8, one frame after another
}

// Encode returns the movie's file. H.264 takes only even sides, so an odd one repeats its last pixels.
func (m Movie) Encode(ctx context.Context) ([]byte, error) {
	// Both containers go back to write their index, which a pipe does not allow.
	dir, err := os.MkdirTemp("", "vfxatlas-video-")
	if err != nil {
		return nil, advice.Errorf("making a temporary folder for ffmpeg: %w", err)
	}
	defer os.RemoveAll(dir)
	file := filepath.Join(dir, "movie")

	pixels, padding := "yuv420p", ""
	// VP9 is three times as fast with this deadline, for a tenth more bytes.
	codec := []string{"-c:v", "libvpx-vp9", "-crf", "18", "-b:v", "0", "-deadline", "realtime", "-cpu-used", "5", "-row-mt", "1"}
	if m.Format == MP4 {
		codec = []string{"-c:v", "libx264", "-crf", "15", "-movflags", "+faststart"}
		x, y := m.Size.X%2, m.Size.Y%2
		padding = fmt.Sprintf("format=gbrp,pad=iw+%d:ih+%d,fillborders=right=%[1]d:bottom=%[2]d,", x, y)
	} else if m.Alpha {
		pixels = "yuva420p"
	}
	// Left to itself ffmpeg converts by BT.601 and states nothing, and players then guess.
	filters := fmt.Sprintf("%sscale=out_color_matrix=bt709:out_range=tv:flags=%s,format=%s,"+
		"setparams=colorspace=bt709:range=tv:color_primaries=bt709:color_trc=iec61966-2-1", padding, exactScaling, pixels)
	args := slices.Concat([]string{
		"-f", "rawvideo", "-pixel_format", "rgba", "-video_size", fmt.Sprintf("%dx%d", m.Size.X, m.Size.Y),
		"-framerate", strconv.FormatFloat(m.Rate, 'f', -1, 64), "-i", "pipe:0", "-vf", filters,
	}, codec, []string{"-fflags", "+bitexact", "-f", string(m.Format), "file:" + file})
	if err := run(ctx, converter, args, m.Frames, nil); err != nil {
		return nil, err
	}
	return os.ReadFile(file)
}
