// Package pngenc encodes straight RGBA8 pixels as PNG, on every core.
//
// An image is cut into bands of rows that are filtered and deflated apart, and
// joined into one stream. The bands depend on the image's size alone, so the
// same pixels always give the same bytes.
package pngenc

import (
	"bytes"
	"context"
	"encoding/binary"
	"fmt"
	"hash/adler32"
	"hash/crc32"
	"runtime"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
	"golang.org/x/sync/errgroup"
)

// Effort trades time against size.
type Effort int

// The efforts.
const (
	Balanced Effort = iota
	Fastest         // for a file that is decoded once and dropped
	Smallest        // several times as long, for a few percent less
)

// Options are the choices of one encoding. The zero value is the default.
type Options struct {
	Effort Effort
	// Progress gets the number of rows done, from any goroutine but one call at a time.
	Progress func(rows int)
}

// bandBytes is large enough that starting each band with an empty window costs little.
const bandBytes = 1 << 20

// Encode returns a PNG of pix, which is tight rows with the top one first. Every
// value is kept, colour under alpha 0 included. An opaque image is stored as RGB.
func Encode(ctx context.Context, pix []byte, width, height int, opts Options) ([]byte, error) {
	if width < 1 || height < 1 || len(pix)/4/width != height || len(pix)%(4*width) != 0 {
		return nil, fmt.Errorf("%d bytes are not %dx%d px of RGBA8; give at least one pixel, in tight rows", len(pix), width, height)
	}
	p := picture{pix: pix, width: width, height: height, channels: 4, effort: opts.Effort}
	if opaque(pix) {
		p.channels = 3
	}
	bands, err := p.compress(ctx, opts.Progress)
	if err != nil {
		return nil, err
	}
	return p.assemble(bands), nil
}

func opaque(pix []byte) bool {
	for i := 3; i < len(pix); i += 4 {
		if pix[i] != 255 {
			return false
		}
	}
	return true
}

type picture struct {
	pix                     []byte
	width, height, channels int
	effort                  Effort
}

// band is some rows, deflated up to a byte boundary.
type band struct {
	deflated []byte
	length   int // before deflating
	adler    uint32
}

func (p picture) compress(ctx context.Context, progress func(int)) ([]band, error) {
	rows := max(1, bandBytes/(4*p.width))
	bands := make([]band, (p.height+rows-1)/rows)
	var (
		group    errgroup.Group
		mu       sync.Mutex
		finished int
	)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range bands {
		group.Go(func() error {
			if err := ctx.Err(); err != nil {
				return err
			}
			top, bottom := i*rows, min((i+1)*rows, p.height)
			bands[i] = p.band(top, bottom)
			if progress != nil {
				mu.Lock()
				defer mu.Unlock()
				finished += bottom - top
				progress(finished)
			}
			return ctx.Err()
		})
	}
	return bands, group.Wait()
}

// worker holds what serves band after band.
type worker struct {
	deflater *flate.Writer
	filtered []byte
}

// workers are kept by effort, since making one costs more than a small sprite does.
var workers = [...]*sync.Pool{
	Balanced: workerPool(8), // the lower levels miss the long repeats of pixel art
	Fastest:  workerPool(flate.BestSpeed),
	Smallest: workerPool(flate.BestCompression),
}

func workerPool(level int) *sync.Pool {
	return &sync.Pool{New: func() any {
		deflater, _ := flate.NewWriter(nil, level) // fails only for an unknown level
		return &worker{deflater: deflater}
	}}
}

func (p picture) band(top, bottom int) band {
	w := workers[p.effort].Get().(*worker)
	defer workers[p.effort].Put(w)
	stride := 1 + p.width*p.channels
	size := (bottom - top) * stride
	w.filtered = slices.Grow(w.filtered[:0], size)[:size]
	above, row := make([]byte, (p.width+1)*p.channels), make([]byte, (p.width+1)*p.channels)
	if top > 0 {
		p.load(above, top-1)
	}
	for y := top; y < bottom; y++ {
		p.load(row, y)
		filterRow(w.filtered[(y-top)*stride:][:stride], row, above, p.channels, p.effort == Smallest)
		above, row = row, above
	}
	var out bytes.Buffer
	w.deflater.Reset(&out)
	_, _ = w.deflater.Write(w.filtered) // a Buffer does not fail
	if bottom == p.height {
		_ = w.deflater.Close()
	} else {
		_ = w.deflater.Flush()
	}
	return band{out.Bytes(), size, adler32.Checksum(w.filtered)}
}

// load puts row y in dst, after the pixel of zeros that filters see on its left.
func (p picture) load(dst []byte, y int) {
	dst = dst[p.channels:]
	src := p.pix[4*p.width*y:][:4*p.width]
	if p.channels == 4 {
		copy(dst, src)
		return
	}
	for ; len(src) >= 4 && len(dst) >= 3; src, dst = src[4:], dst[3:] {
		dst[0], dst[1], dst[2] = src[0], src[1], src[2]
	}
}

func (p picture) assemble(bands []band) []byte {
	size, adler := 128, uint32(1)
	for _, b := range bands {
		size, adler = size+len(b.deflated)+12, joinAdler(adler, b.adler, b.length)
	}
	be := binary.BigEndian
	colorType := [...]byte{3: 2, 4: 6}[p.channels]
	file := append(make([]byte, 0, size), "\x89PNG\r\n\x1a\n"...)
	file = appendChunk(file, "IHDR", be.AppendUint32(nil, uint32(p.width)), be.AppendUint32(nil, uint32(p.height)), []byte{8, colorType, 0, 0, 0})
	for i, b := range bands {
		var head, tail []byte
		if i == 0 {
			head = []byte{0x78, 0x9c}
		}
		if i == len(bands)-1 {
			tail = be.AppendUint32(nil, adler)
		}
		file = appendChunk(file, "IDAT", head, b.deflated, tail)
	}
	return appendChunk(file, "IEND")
}

func appendChunk(file []byte, name string, parts ...[]byte) []byte {
	start := len(file)
	file = append(append(file, 0, 0, 0, 0), name...)
	for _, part := range parts {
		file = append(file, part...)
	}
	binary.BigEndian.PutUint32(file[start:], uint32(len(file)-start-8))
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start+4:]))
}

// joinAdler returns the Adler-32 of two runs of bytes, from that of each.
func joinAdler(first, second uint32, secondLength int) uint32 {
	const modulus = 65521
	carried := (uint64(first&0xffff) + modulus - 1) % modulus // both sums start at 1
	low := (carried + uint64(second&0xffff)) % modulus
	high := (uint64(first>>16) + uint64(second>>16) + carried*uint64(secondLength%modulus)) % modulus
	return uint32(high<<16 | low)
}
