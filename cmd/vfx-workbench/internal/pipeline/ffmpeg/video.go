package ffmpeg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Container is the format of a file that holds frames, as ffmpeg names it.
type Container string

// The containers that can be read.
const (
	QuickTime Container = "mov"      // and MP4
	Matroska  Container = "matroska" // and WebM
	APNG      Container = "apng"
)

// Limits bound a video. They hold before its frames are decoded.
type Limits struct {
	Frames, Side int
	Pixels       int   // of a frame
	Bytes        int64 // of all frames, as RGBA8
}

// Video is the frames of a file, as a player shows them.
type Video struct {
	Size      image.Point // turned upright, in square pixels
	Durations []float64   // of each frame, in milliseconds
	Deep      bool        // it has over 8 bits a channel
	Transfer  string      // its tone curve as ffmpeg names it, if it states one

	input    []string // the options that open it
	decoding []string // more of them, which ffprobe does not take
	matrix   string   // from its YUV to RGB, as the scale filter names it
}

type stream struct {
	Codec         string `json:"codec_name"`
	Width, Height int
	PixelFormat   string `json:"pix_fmt"`
	PixelAspect   ratio  `json:"sample_aspect_ratio"`
	Transfer      string `json:"color_transfer"`
	Matrix        string `json:"color_space"`
	Rate          ratio  `json:"r_frame_rate"`
	Tick          ratio  `json:"time_base"`
	Tags          struct {
		AlphaMode string `json:"alpha_mode"`
		Duration  string // in Matroska, as 00:00:01.500000000
	}
	SideData []sideData `json:"side_data_list"`
	Length   int64      `json:"duration_ts"` // in ticks, if the container states it
	Extra    string     `json:"extradata"`
}

type sideData struct {
	Kind     string `json:"side_data_type"`
	Rotation float64
}

type packet struct {
	PTS, Duration int64
	Flags, Data   string
}

func byTime(a, b packet) int { return cmp.Compare(a.PTS, b.PTS) }

// ratio reads "30000/1001" or "4:3". It is 0 if it is unknown.
type ratio float64

func (r *ratio) UnmarshalText(text []byte) error {
	var over, under float64
	if n, _ := fmt.Sscanf(strings.Replace(string(text), ":", "/", 1), "%g/%g", &over, &under); n == 2 && under > 0 {
		*r = ratio(over / under)
	}
	return nil
}

var deepFormat = regexp.MustCompile(`[bl]e$`) // only samples of over a byte have a byte order

// OpenVideo describes the video in a file.
func OpenVideo(ctx context.Context, file string, container Container, limits Limits) (*Video, error) {
	full, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	v := &Video{input: []string{"-max_pixels", strconv.Itoa(limits.Pixels), "-protocol_whitelist", "file", "-f", string(container)}}
	if container == APNG {
		v.input = append(v.input, "-default_fps", "10") // what browsers make of a delay of 0
	}
	v.input = append(v.input, "-i", "file:"+full)
	report, err := v.probe(ctx, "-show_entries", "stream:packet=pts,duration,flags", "-read_intervals", fmt.Sprintf("%%+#%d", limits.Frames+1))
	if err != nil {
		// ffprobe refuses a frame that is over the limit in words of its own.
		if s, statedErr := v.stated(ctx); statedErr == nil && s.Width > 0 {
			return nil, cmp.Or(limits.check(s.shownSize(), 1), err)
		}
		return nil, err
	}
	if len(report.Streams) == 0 || len(report.Packets) == 0 {
		return nil, errNoFrames
	}
	s := report.Streams[0]
	v.Size, v.Deep, v.Transfer = s.shownSize(), deepFormat.MatchString(s.PixelFormat), s.Transfer
	if err := limits.check(v.Size, len(report.Packets)); err != nil {
		return nil, err
	}
	if err := cmp.Or(checkLength(s, report.Packets), v.checkAlpha(ctx, s)); err != nil {
		return nil, err
	}
	// Only newer versions know of a container's crop. It is left alone, so that all give the same pixels.
	if slices.ContainsFunc(s.SideData, func(d sideData) bool { return d.Kind == "Frame Cropping" }) {
		v.decoding = []string{"-apply_cropping", "codec"}
	}
	if v.matrix, err = v.findMatrix(ctx, s); err != nil {
		return nil, err
	}
	starts, err := v.frameStarts(ctx, s.Codec, report.Packets)
	if err != nil {
		return nil, err
	}
	if len(starts) == 0 {
		return nil, errNoFrames
	}
	last := slices.MaxFunc(report.Packets, byTime)
	v.Durations = durations(starts, last.PTS+last.Duration, 1000*float64(s.Tick), float64(s.Rate))
	if s.Tags.AlphaMode == "1" && alphaDecoders[s.Codec] != "" {
		v.decoding = append(v.decoding, "-c:v", alphaDecoders[s.Codec])
	}
	return v, nil
}

// anySize lifts the limit on a frame's pixels, for a run that decodes none.
var anySize = []string{"-max_pixels", strconv.Itoa(math.MaxInt32)}

var errNoFrames = errors.New("the file holds no frame of video; export it again")

// unreadable adds the remedy for a file that ffmpeg cannot decode.
func unreadable(err error) error {
	if err == nil || errors.Is(err, ErrMissing) {
		return err
	}
	return advice.Errorf("%w; export or copy the file again, or export its frames as PNG", err)
}

func (s stream) shownSize() image.Point {
	size := image.Pt(s.Width, s.Height)
	if s.PixelAspect > 0 {
		size.X = int(math.Round(min(float64(s.Width)*float64(s.PixelAspect), math.MaxInt32)))
	}
	for _, side := range s.SideData {
		if math.Mod(math.Abs(math.Round(side.Rotation)), 180) == 90 {
			size.X, size.Y = size.Y, size.X
		}
	}
	return size
}

func (l Limits) check(size image.Point, frames int) error {
	switch pixels := int64(size.X) * int64(size.Y); {
	case min(size.X, size.Y) < 1 || max(size.X, size.Y) > l.Side || pixels > int64(l.Pixels):
		return fmt.Errorf("its frames are %dx%d px, but may have from 1 to %d px a side and %d megapixels; export it smaller",
			size.X, size.Y, l.Side, l.Pixels>>20)
	case frames > l.Frames:
		return fmt.Errorf("it is over the limit of %d frames; export only the part that you need", l.Frames)
	case 4*pixels*int64(frames) > l.Bytes:
		return fmt.Errorf("its %d frames of %dx%d px are over the limit of %d GiB; export it shorter or smaller",
			frames, size.X, size.Y, l.Bytes>>30)
	}
	return nil
}

// stated returns what the container alone says of the stream.
func (v *Video) stated(ctx context.Context) (stream, error) {
	report, err := probe(ctx, nil, slices.Concat([]string{"-show_entries", "stream", "-nofind_stream_info"}, v.input, anySize)...)
	return report.stream(), err
}

func (v *Video) probe(ctx context.Context, args ...string) (report, error) {
	return probe(ctx, nil, append(args, v.input...)...)
}

// findMatrix goes by the container where the frames state none, as players do and ffmpeg does
// not. With no statement at all, players take 720 lines or more for BT.709, and fewer for BT.601.
func (v *Video) findMatrix(ctx context.Context, s stream) (_ string, err error) {
	unstated := func() bool { return s.Matrix == "" || s.Matrix == "unknown" || s.Matrix == "reserved" }
	if s.Codec == "prores" && unstated() { // an older decoder wipes what the container said
		if s, err = v.stated(ctx); err != nil {
			return "", err
		}
	}
	if unstated() && s.Height >= 720 && !strings.HasPrefix(s.PixelFormat, "yuvj") { // a JPEG's is always BT.601
		return "bt709", nil
	}
	return cmp.Or(map[string]string{"bt709": "bt709", "bt2020nc": "bt2020", "smpte240m": "smpte240m"}[s.Matrix], "auto"), nil
}

// frameStarts returns when each frame shows, in ticks. In most codecs a packet may be
// half a frame or one that never shows, which only decoding can tell.
func (v *Video) frameStarts(ctx context.Context, codec string, packets []packet) (starts []int64, err error) {
	if slices.Contains([]string{"prores", "png", "apng"}, codec) {
		for _, p := range packets {
			if !strings.Contains(p.Flags, "D") { // trimmed off
				starts = append(starts, p.PTS)
			}
		}
		return starts, nil
	}
	report, err := v.probe(ctx, "-show_entries", "frame=best_effort_timestamp", "-threads", "0")
	for _, frame := range report.Frames {
		starts = append(starts, frame.Start)
	}
	return starts, err
}

// Read passes each frame to take, in order, as straight RGBA in a buffer that is used again.
// A deep video's samples are 16 bits, high byte first.
func (v *Video) Read(ctx context.Context, take func(i int, pix []byte) error) error {
	format, pix := "rgba", 4*v.Size.X*v.Size.Y
	if v.Deep {
		format, pix = "rgba64be", 2*pix
	}
	// The frames are given even times and lengths, so that ffmpeg has no cause to repeat or drop one.
	// The option that says so outright has had different names.
	// Newer versions refuse to scale frames whose primaries or tone curve are "reserved", and neither is converted here.
	filters := fmt.Sprintf("settb=1/25,setpts=N,fps=25:eof_action=pass,setparams=color_primaries=unknown:color_trc=unknown,scale=%d:%d:in_color_matrix=%s:flags=%s,format=%s",
		v.Size.X, v.Size.Y, v.matrix, exactScaling, format)
	args := slices.Concat([]string{"-nostdin", "-xerror", "-reinit_filter", "0"}, v.decoding, v.input,
		[]string{"-map", "0:V:0", "-vf", filters, "-r", "25", "-frames:v", strconv.Itoa(len(v.Durations)), "-f", "rawvideo", "pipe:1"})
	return readFrames(ctx, args, nil, len(v.Durations), pix, take)
}

// exactScaling has ffmpeg convert colours with care, and alike on every processor.
const exactScaling = "bicubic+accurate_rnd+full_chroma_int+full_chroma_inp+bitexact"

// readFrames runs ffmpeg for a number of raw frames of so many bytes.
func readFrames(ctx context.Context, args []string, input io.Reader, count, bytes int, take func(i int, pix []byte) error) error {
	var refusal error
	err := run(ctx, converter, args, input, func(output io.Reader) error {
		pix := make([]byte, bytes)
		for i := 0; i < count && refusal == nil; i++ {
			if _, err := io.ReadFull(output, pix); err != nil {
				return err
			}
			refusal = take(i, pix)
		}
		return refusal
	})
	return cmp.Or(refusal, unreadable(err))
}
