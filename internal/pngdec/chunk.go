package pngdec

import (
	"context"
	"encoding/binary"
	"errors"
	"hash/crc32"
)

// chunkOverhead is a chunk's length, name and checksum.
const chunkOverhead = 12

// opaque is full alpha in a pixel held as a little-endian uint32.
const opaque = 0xff << 24

var errCriticalChunk = errors.New("the file needs an extension to PNG that is not supported; export it as a standard PNG")

// file is what the chunks say about an image.
type file struct {
	format
	palette    [256]uint32 // little-endian RGBA
	hasPalette bool
	hasTRNS    bool
	key        [3]uint16 // with tRNS, the transparent grey or RGB value
	idat       []byte    // the file from its first IDAT chunk on
}

// readChunks checks every chunk from the end of IHDR to IEND, and records those
// that affect the pixels.
func (f *file) readChunks(ctx context.Context, data []byte) error {
	for {
		if err := ctx.Err(); err != nil {
			return err
		}
		name, body, rest, ok := splitChunk(data)
		if !ok {
			return errTruncated
		}
		end := 8 + len(body)
		if stated := binary.BigEndian.Uint32(data[end:]); crc32.ChecksumIEEE(data[4:end]) != stated && !f.ignores(name, body, stated) {
			return damaged("the checksum of its %q chunk is wrong", string(name))
		}

		var err error
		switch string(name) {
		case "IHDR":
			err = damaged("it has two IHDR chunks")
		case "PLTE":
			err = f.readPalette(body)
		case "tRNS":
			err = f.readTransparency(body)
		case "acTL":
			// After the image data it has no meaning.
			if f.idat == nil {
				err = ErrAnimated
			}
		case "IDAT":
			if f.idat == nil {
				f.idat = data
			}
		case "IEND":
			return f.checkComplete()
		default:
			// A capital first letter marks a chunk that may not be skipped.
			if name[0]&0x20 == 0 {
				err = errCriticalChunk
			}
		}
		if err != nil {
			return err
		}
		data = rest
	}
}

// ignores reports whether a chunk with a wrong checksum has no bearing on the pixels.
func (f *file) ignores(name, body []byte, checksum uint32) bool {
	switch string(name) {
	case "PLTE":
		return f.color != indexed
	case "tRNS":
		return f.color == greyAlpha || f.color == rgba
	case "acTL":
		return f.idat != nil
	}
	// The damage may be to the name of a chunk that does matter.
	for _, other := range []string{"IDAT", "PLTE", "tRNS", "acTL"} {
		if crc32.Update(crc32.ChecksumIEEE([]byte(other)), crc32.IEEETable, body) == checksum {
			return false
		}
	}
	return 'a' <= name[0] && name[0] <= 'z'
}

// splitChunk splits off the first chunk of data, if all of it is there.
func splitChunk(data []byte) (name, body, rest []byte, ok bool) {
	if len(data) < chunkOverhead {
		return nil, nil, nil, false
	}
	size := binary.BigEndian.Uint32(data)
	if uint64(size) > uint64(len(data)-chunkOverhead) {
		return nil, nil, nil, false
	}
	return data[4:8], data[8:][:size], data[chunkOverhead:][size:], true
}

// checkComplete returns an error if a required chunk is missing.
func (f *file) checkComplete() error {
	switch {
	case f.idat == nil:
		return damaged("it has no image data")
	case f.color == indexed && !f.hasPalette:
		return damaged("it has no palette")
	}
	return nil
}

// readPalette records a PLTE chunk. Entries past its end are opaque black, as
// in browsers.
func (f *file) readPalette(body []byte) error {
	switch {
	case f.color != indexed:
		return nil // only a hint for displays with few colours
	case f.hasPalette || f.idat != nil:
		return damaged("its PLTE chunk is repeated or out of order")
	case len(body) == 0 || len(body)%3 != 0 || len(body) > 3*len(f.palette):
		return damaged("its palette has a length of %d bytes", len(body))
	}
	f.hasPalette = true
	for i := range f.palette {
		f.palette[i] = opaque
		if len(body) > 0 {
			f.palette[i] |= uint32(body[0]) | uint32(body[1])<<8 | uint32(body[2])<<16
			body = body[3:]
		}
	}
	return nil
}

// readTransparency records a tRNS chunk.
func (f *file) readTransparency(body []byte) error {
	switch {
	case f.color == greyAlpha || f.color == rgba:
		return nil // a leftover that some editors write; the alpha channel rules
	case f.hasTRNS || f.idat != nil || f.color == indexed && !f.hasPalette:
		return damaged("its tRNS chunk is repeated or out of order")
	case f.color == indexed && len(body) <= len(f.palette):
		for i, alpha := range body {
			f.palette[i] = f.palette[i]&^opaque | uint32(alpha)<<24
		}
	case f.color != indexed && len(body) == 2*f.channels():
		for i := range f.channels() {
			f.key[i] = binary.BigEndian.Uint16(body[2*i:]) & (0xffff >> (16 - f.depth))
		}
	default:
		return damaged("its tRNS chunk has a length of %d bytes", len(body))
	}
	f.hasTRNS = true
	return nil
}
