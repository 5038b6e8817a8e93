package pngdec

import (
	"context"
	"fmt"
	"sync"
)

// Decode writes the pixels of the PNG in data to dst, which must hold exactly
// Width*Height*4 bytes. They are the file's own values as straight RGBA8, top
// row first: no gamma is applied, colour under alpha 0 is kept, and 16-bit
// samples keep their high byte. All checksums are verified.
//
// Scratch memory is one strip and a few rows, whatever the height.
// Decode returns ctx.Err() within one strip of a cancellation. After an error
// the content of dst is undefined. It is safe for concurrent use.
func Decode(ctx context.Context, dst, data []byte) error {
	return decode(ctx, fastest, dst, data)
}

// DecodePlain is Decode with the plain Go kernels, whatever the CPU offers. It
// lets one benchmark run measure both.
func DecodePlain(ctx context.Context, dst, data []byte) error {
	return decode(ctx, &plain, dst, data)
}

// Check returns what is wrong with the chunks of a PNG. It is far quicker than
// Decode, and finds a file that is cut short or has been damaged since it was written.
func Check(ctx context.Context, data []byte) error {
	f, err := readFormat(data)
	if err != nil {
		return err
	}
	return (&file{format: f}).readChunks(ctx, data[HeaderSize:])
}

// decoder is the state of one Decode call. Its buffers outlive the call.
type decoder struct {
	file
	kernels *kernels
	stream  inflater
	band    band
	scratch []byte
}

var decoders = sync.Pool{New: func() any { return new(decoder) }}

// maxPooled keeps the buffers of a freakishly wide image out of the pool.
const maxPooled = 4 << 20

// decode is Decode with the given kernels.
func decode(ctx context.Context, k *kernels, dst, data []byte) error {
	f, err := readFormat(data)
	if err != nil {
		return err
	}
	if need := f.Width * f.Height * 4; len(dst) != need {
		return fmt.Errorf("the buffer holds %d bytes, but the %dx%d image needs %d; size it from ReadHeader", len(dst), f.Width, f.Height, need)
	}

	d := decoders.Get().(*decoder)
	defer d.release()
	d.kernels, d.file = k, file{format: f}
	if err := d.readChunks(ctx, data[HeaderSize:]); err != nil {
		return err
	}
	if err := d.stream.start(k, d.idat); err != nil {
		return err
	}
	if d.isDirect() {
		err = d.decodeDirect(ctx, dst)
	} else {
		err = d.decodeGeneral(ctx, dst)
	}
	if err != nil {
		return err
	}
	return d.stream.finish(ctx)
}

// release returns d to the pool, without its hold on the caller's memory.
func (d *decoder) release() {
	d.idat, d.stream.target, d.stream.bitReader = nil, nil, bitReader{}
	if cap(d.scratch)+cap(d.stream.window) <= maxPooled {
		decoders.Put(d)
	}
}

// zeroedScratch returns n zero bytes, valid until the next call.
func (d *decoder) zeroedScratch(n int) []byte {
	if cap(d.scratch) < n {
		d.scratch = make([]byte, n)
	} else {
		clear(d.scratch[:n])
	}
	return d.scratch[:n]
}
