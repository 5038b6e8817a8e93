package ktx2

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"math"
	"strings"
)

// HeaderSize is how much of a file [ReadHeader] needs.
const HeaderSize = atHeight + 4

var errCutShort = errors.New("the KTX2 file is cut short")

func damaged(part string) error { return fmt.Errorf("the KTX2 file is damaged in %s", part) }

// ReadHeader reads the start of a file.
func ReadHeader(head []byte) (Header, error) {
	switch {
	case !Is(head) && !strings.HasPrefix(signature, string(head)):
		return Header{}, errors.New("the file is not a KTX2 file")
	case len(head) < HeaderSize:
		return Header{}, errCutShort
	}
	format := le.Uint32(head[atFormat:])
	if format == 0 { // both of its kinds leave the format undefined
		return Header{}, errors.New("the file is a Basis Universal texture (ETC1S or UASTC), which would need transcoding")
	}
	for _, k := range kinds {
		if format == k.vkFormat || format == k.vkFormat+1 {
			h := Header{k.codec, format != k.vkFormat, int(le.Uint32(head[atWidth:])), int(le.Uint32(head[atHeight:]))}
			if min(h.Width, h.Height) < 1 || max(h.Width, h.Height) > math.MaxUint16 || h.Width%SideStep != 0 || h.Height%SideStep != 0 {
				return Header{}, fmt.Errorf("the KTX2 file is %dx%d, but a page's sides are multiples of %d, up to 65,472", h.Width, h.Height, SideStep)
			}
			return h, nil
		}
	}
	return Header{}, fmt.Errorf("the KTX2 file has Vulkan format %d, which is not BC7, BC3 or ASTC 4x4", format)
}

// File is a whole and undamaged file, whose levels have yet to be inflated.
type File struct {
	Header
	Frames []Frame // nil if another tool wrote the file
	Source string
	Number int // as in [Page]

	levels   [1 + ReducedLevels][]byte
	deflated bool
}

// Parse checks a file. It takes no memory for the blocks, and the result shares data.
func Parse(data []byte) (*File, error) {
	h, err := ReadHeader(data)
	if err != nil {
		return nil, err
	}
	f := &File{Header: h}
	if len(data) < atLevelIndex+levelIndexRow*len(f.levels) {
		return nil, errCutShort
	}
	word := func(at int) uint64 { return uint64(le.Uint32(data[at:])) }
	switch scheme := word(atScheme); {
	case word(atDepth) != 0 || word(atLayers) != 0 || word(atFaces) != 1:
		return nil, errors.New("the KTX2 file is an array, a cube or a volume, and not one 2D texture")
	case word(atLevels) < uint64(len(f.levels)):
		return nil, fmt.Errorf("the KTX2 file has %d mipmap levels, but a page needs %d", word(atLevels), len(f.levels))
	case scheme != schemeZstd && scheme != schemeNone:
		return nil, fmt.Errorf("the KTX2 file uses supercompression scheme %d, and not zstd", scheme)
	}
	f.deflated = word(atScheme) == schemeZstd
	descriptor, hasDescriptor := part(data, word(atDescriptor), word(atDescriptor+4))
	keys, hasKeys := part(data, word(atKeys), word(atKeys+4))
	if !hasDescriptor || !hasKeys {
		return nil, errCutShort
	}
	if err := f.findLevels(data); err != nil {
		return nil, err
	}
	if err := f.readKeys(data, keys, int(word(atKeys))); err != nil {
		return nil, err
	}
	if len(descriptor) <= atDescriptorFlags || descriptor[atDescriptorFlags]&premultipliedFlag == 0 {
		return nil, errors.New("the KTX2 file does not hold premultiplied colour")
	}
	return f, nil
}

func part(data []byte, start, length uint64) ([]byte, bool) {
	if size := uint64(len(data)); start > size || length > size-start {
		return nil, false
	}
	return data[start : start+length], true
}

func (f *File) findLevels(data []byte) error {
	// At its densest, zstd spends four bytes on 128 KiB.
	const bestRatio = 128 << 10 / 4
	for level := range f.levels {
		row, need := data[atLevelIndex+levelIndexRow*level:], f.LevelBytes(level)
		stored, ok := part(data, le.Uint64(row), le.Uint64(row[8:]))
		switch inflated := le.Uint64(row[16:]); {
		case !ok:
			return errCutShort
		case inflated != uint64(need):
			return fmt.Errorf("level %d of the KTX2 file claims %d bytes, but its size needs %d", level, inflated, need)
		case int64(len(stored)) < need/bestRatio || !f.deflated && int64(len(stored)) != need:
			return damaged("its index of levels")
		}
		f.levels[level] = stored
	}
	return nil
}

// readKeys reads our own keys, which start at that offset of the file.
func (f *File) readKeys(file, keys []byte, offset int) error {
	for at := 0; at+4 <= len(keys); {
		entry, ok := part(keys, uint64(at+4), uint64(le.Uint32(keys[at:])))
		key, value, named := bytes.Cut(entry, []byte{0})
		if !ok || !named {
			return damaged("its keys")
		}
		switch string(key) {
		case checksumKey:
			if len(value) != 4 || le.Uint32(value) != checksum(file, offset+at+4+len(key)+1) {
				return errors.New("the KTX2 file is damaged: its checksum is wrong")
			}
		case framesKey:
			if f.Frames, ok = parseFrames(value, image.Rect(0, 0, f.Width, f.Height)); !ok {
				return damaged("its list of frames")
			}
		case pageKey:
			if len(value) != 4 {
				return damaged("its page number")
			}
			f.Number = int(le.Uint32(value))
		case sourceKey:
			f.Source = string(value)
		}
		at += 4 + len(entry) + -len(entry)&3
	}
	return nil
}
