package pngdec

import (
	"context"
	"math/bits"
)

const (
	maxMatch    = 258
	maxDistance = 32 << 10

	// stripSize is how much is inflated at a time. With the history and the
	// rows in work it fits a level 2 cache.
	stripSize = 128 << 10

	// windowSlack is the room past the limit that one round of a symbol loop may
	// write to: a few literals, then the longest match in whole vectors.
	windowSlack = 320
)

var (
	errShortStream = damaged("its image data ends early")
	errLongStream  = damaged("it has more image data than its size allows")
	errBadStream   = damaged("its image data is not validly compressed")
)

// What an inflater reads next.
const (
	atHeader = iota
	inStored
	inHuffman
	atEnd
)

// inflater decompresses the zlib stream of an image through a sliding window.
type inflater struct {
	bitReader
	kernels *kernels

	window []byte // the history that matches refer to, then the current strip
	used   int    // window[used:pos] is inflated but not yet consumed
	pos    int
	limit  int // inflating pauses once pos reaches this
	adler  uint32

	// target, if set, is where the pixels of window[used:] will go. The AVX2
	// kernel prefetches it, so that the wait for memory overlaps the inflating.
	target []byte

	state     int
	lastBlock bool
	stored    int     // the bytes left in a stored block
	tables    *tables // of the current block
	dynamic   tables
}

// start begins a stream at the first of the given IDAT chunks.
func (z *inflater) start(k *kernels, chunks []byte) error {
	z.bitReader, z.kernels = bitReader{chunks: chunks}, k
	z.used, z.pos, z.adler = 0, 0, 1
	z.state, z.lastBlock = atHeader, false

	const deflate, presetDictionary = 8, 0x20
	method, flags := z.take(8), z.take(8)
	switch {
	case z.overrun():
		return errShortStream
	case method&15 != deflate || method>>4 > 7 || flags&presetDictionary != 0 || (method<<8|flags)%31 != 0:
		return errBadStream
	}
	return nil
}

// peek returns the next n bytes without consuming them. They are valid until
// the next call, and must not be changed: later matches copy from them.
func (z *inflater) peek(ctx context.Context, n int) ([]byte, error) {
	if z.pos-z.used < n {
		if err := z.inflateStrip(ctx, n); err != nil {
			return nil, err
		}
		if z.pos-z.used < n {
			return nil, errShortStream
		}
	}
	return z.window[z.used:][:n], nil
}

// consume moves past n bytes that peek returned.
func (z *inflater) consume(n int) { z.used += n }

// finish checks that the stream ends here, with the right checksum.
func (z *inflater) finish(ctx context.Context) error {
	if z.used == z.pos && z.state != atEnd {
		if err := z.inflateStrip(ctx, 0); err != nil {
			return err
		}
	}
	if z.used != z.pos {
		return errLongStream
	}
	z.align()
	adler := bits.ReverseBytes32(z.take(32))
	switch {
	case z.overrun():
		return errShortStream
	case adler != z.adler:
		return damaged("the checksum of its image data is wrong")
	}
	return nil
}

// inflateStrip slides the window and inflates a strip, or more if it takes that
// to have n bytes unconsumed. It stops early at the end of the stream.
func (z *inflater) inflateStrip(ctx context.Context, n int) error {
	drop := max(0, min(z.used, z.pos-maxDistance))
	kept := z.window[drop:z.pos]
	z.limit = max(n, maxDistance) + stripSize
	if len(z.window) < z.limit+windowSlack {
		z.window = make([]byte, z.limit+windowSlack)
	}
	z.pos = copy(z.window, kept)
	z.used -= drop

	from := z.pos
	for z.pos < z.limit && z.state != atEnd {
		// Checked per block as well, since empty blocks never fill a strip.
		if err := ctx.Err(); err != nil {
			return err
		}
		ok := true
		switch z.state {
		case atHeader:
			ok = z.readBlockHeader()
		case inStored:
			z.copyStored()
		case inHuffman:
			ok = z.inflateSymbols()
		}
		switch {
		case z.overrun():
			return errShortStream
		case !ok:
			return errBadStream
		}
	}
	z.adler = z.kernels.adler(z.adler, z.window[from:z.pos])
	return nil
}

// readBlockHeader begins a block, and reports whether its header is valid.
func (z *inflater) readBlockHeader() bool {
	z.lastBlock = z.take(1) == 1
	switch z.take(2) {
	case 0:
		z.align()
		size, complement := z.take(16), z.take(16)
		z.state, z.stored = inStored, int(size)
		return size^complement == 0xffff
	case 1:
		z.state, z.tables = inHuffman, fixedTables()
		return true
	case 2:
		z.state, z.tables = inHuffman, &z.dynamic
		return z.readCodes()
	}
	return false
}

// endBlock moves on to the next block, if there is one.
func (z *inflater) endBlock() {
	z.state = atHeader
	if z.lastBlock {
		z.state = atEnd
	}
}

// copyStored copies a stored block up to its end or the limit.
func (z *inflater) copyStored() {
	n := min(z.stored, z.limit-z.pos)
	z.read(z.window[z.pos:][:n])
	z.pos += n
	z.stored -= n
	if z.stored == 0 {
		z.endBlock()
	}
}

// lenOrder is the order in which a block lists its code length code.
var lenOrder = [lenSymbols]uint8{16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15}

// readCodes builds a dynamic block's tables, and reports whether they are valid.
func (z *inflater) readCodes() bool {
	lits, dists, lens := 257+int(z.take(5)), 1+int(z.take(5)), 4+int(z.take(4))
	if lits > litSymbols-2 || dists > distSymbols-2 {
		return false
	}
	var lenLengths [lenSymbols]uint8
	for _, symbol := range lenOrder[:lens] {
		lenLengths[symbol] = uint8(z.take(3))
	}
	var lenTable [1 << lenRootBits]entry
	if !buildTable(lenTable[:], lenRootBits, lenLengths[:], lenEntry) {
		return false
	}

	lengths := make([]uint8, 0, litSymbols+distSymbols)
	for len(lengths) < lits+dists {
		z.refill()
		e := lenTable[z.bits&(1<<lenRootBits-1)]
		z.take(e.size())
		length, repeat := uint8(e>>16), uint32(1)
		switch {
		case e == invalidKind, length == 16 && len(lengths) == 0:
			return false
		case length == 16:
			length, repeat = lengths[len(lengths)-1], 3+z.take(2)
		case length == 17:
			length, repeat = 0, 3+z.take(3)
		case length == 18:
			length, repeat = 0, 11+z.take(7)
		}
		for range repeat {
			lengths = append(lengths, length)
		}
	}
	return len(lengths) == lits+dists && z.dynamic.build(lengths[:lits], lengths[lits:])
}
