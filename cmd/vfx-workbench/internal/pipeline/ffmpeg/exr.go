package ffmpeg

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"image"
	"io"
	"math"
	"regexp"
	"strconv"
	"sync"
)

// FloatFormat is how ffmpeg lays out the samples of an EXR.
//
// Any conversion in ffmpeg clips light at 1, even that from half to float or from RGB to
// RGBA. So samples are taken just as its decoder gives them, which differs by version.
type FloatFormat struct {
	name   string
	bytes  int    // of a sample
	planar bool   // or else a pixel's samples lie together
	count  int    // of channels
	order  [4]int // the channel that holds R, G, B and A; count if there is no alpha
}

var floatFormatName = regexp.MustCompile(`^(gbrap|gbrp|gray|ya)f(16|32)le$`)

// FloatFormatOf returns the format in which ffmpeg decodes EXR files that have the channels of this one.
func FloatFormatOf(ctx context.Context, exr []byte) (FloatFormat, error) {
	report, err := probe(ctx, bytes.NewReader(exr), append(exrInput(len(exr)), "-show_entries", "stream=pix_fmt")...)
	if err != nil {
		return FloatFormat{}, err
	}
	name := report.stream().PixelFormat
	parts := floatFormatName.FindStringSubmatch(name)
	if parts == nil {
		return FloatFormat{}, fmt.Errorf("this ffmpeg reads the EXR as %q, which is not floating point; install version 5.1 or later", name)
	}
	f := map[string]FloatFormat{
		"gbrap": {planar: true, count: 4, order: [4]int{2, 0, 1, 3}},
		"gbrp":  {planar: true, count: 3, order: [4]int{2, 0, 1, 3}},
		"gray":  {count: 1, order: [4]int{0, 0, 0, 1}},
		"ya":    {count: 2, order: [4]int{0, 0, 0, 1}},
	}[parts[1]]
	f.name, f.bytes = name, 4
	if parts[2] == "16" {
		f.bytes = 2
	}
	return f, nil
}

func exrInput(length int) []string {
	return []string{"-protocol_whitelist", "pipe", "-f", "exr_pipe", "-frame_size", strconv.Itoa(length), "-i", "pipe:0"}
}

// Floats is a decoded EXR.
type Floats struct {
	format FloatFormat
	size   image.Point
	pix    []byte
}

// ReadEXR decodes files of one size and format in one run, since starting ffmpeg takes
// longer than decoding a frame. It passes each to take, in a buffer that is used again.
func ReadEXR(ctx context.Context, files [][]byte, size image.Point, format FloatFormat, take func(i int, m Floats) error) error {
	// ffmpeg cannot find where an EXR ends, so each is padded to the same length.
	longest := 0
	for _, file := range files {
		longest = max(longest, len(file))
	}
	var input []io.Reader
	padding := make([]byte, longest)
	for _, file := range files {
		input = append(input, bytes.NewReader(file), bytes.NewReader(padding[len(file):]))
	}
	// Threads that took a frame each would each hold one in memory.
	args := append([]string{"-xerror", "-thread_type", "slice", "-probesize", "32"}, exrInput(longest)...)
	args = append(args, "-pix_fmt", "+"+format.name, "-f", "rawvideo", "pipe:1") // + forbids any conversion
	return readFrames(ctx, args, io.MultiReader(input...), len(files), size.X*size.Y*format.count*format.bytes,
		func(i int, pix []byte) error { return take(i, Floats{format, size, pix}) })
}

// Row fills dst with the pixels from x, y on. Where the file has no alpha, that is 1.
func (m Floats) Row(dst [][4]float32, x, y int) {
	f, halves := m.format, halves()
	for c, channel := range f.order {
		at, step := ((y*m.size.X+x)*f.count+channel)*f.bytes, f.count*f.bytes
		if f.planar {
			at, step = ((channel*m.size.Y+y)*m.size.X+x)*f.bytes, f.bytes
		}
		switch {
		case channel == f.count:
			for i := range dst {
				dst[i][c] = 1
			}
		case f.bytes == 2:
			for i := range dst {
				dst[i][c] = halves[binary.LittleEndian.Uint16(m.pix[at+i*step:])]
			}
		default:
			for i := range dst {
				dst[i][c] = math.Float32frombits(binary.LittleEndian.Uint32(m.pix[at+i*step:]))
			}
		}
	}
}

// halves holds the value of each 16-bit float.
var halves = sync.OnceValue(func() *[1 << 16]float32 {
	table := new([1 << 16]float32)
	for bits := range 1 << 15 {
		exponent, fraction := bits>>10, float64(bits&1023)
		v := math.Ldexp(1024+fraction, exponent-25)
		switch {
		case exponent == 0:
			v = math.Ldexp(fraction, -24)
		case exponent == 31 && fraction == 0:
			v = math.Inf(1)
		case exponent == 31:
			v = math.NaN()
		}
		table[bits], table[1<<15|bits] = float32(v), float32(-v)
	}
	return table
})
