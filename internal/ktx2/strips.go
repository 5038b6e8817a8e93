package ktx2

import "github.com/klauspost/compress/zstd"

// stripSize is how many bytes of a level go into one zstd frame. A row of frames can be inflated
// side by side. It is valid zstd, but some readers, such as Bevy's, take only the first.
const stripSize = 256 << 10

// strip is some zstd, and the bytes of its level that it holds.
type strip struct {
	deflated   []byte
	start, end int
}

// stripsOf cuts a level at its zstd frames, if they state sizes that add up. Otherwise it is one strip.
func stripsOf(level []byte, size int) (strips []strip) {
	start := 0
	for rest := level; len(rest) > 0; {
		length, holds := firstFrame(rest)
		if length == 0 || holds > uint64(size-start) || len(strips) > size/stripSize {
			return []strip{{level, 0, size}}
		}
		strips = append(strips, strip{rest[:length], start, start + int(holds)})
		rest, start = rest[length:], start+int(holds)
	}
	if start != size {
		return []strip{{level, 0, size}}
	}
	return strips
}

// firstFrame returns the length of the frame at the start of data, and that of its content.
// The first is 0 if either is unknown.
func firstFrame(data []byte) (length int, holds uint64) {
	const blockHeader, repeatedByte = 3, 1
	var header zstd.Header
	if header.Decode(data) != nil || !header.HasFCS || header.HasCheckSum {
		return 0, 0
	}
	for length = header.HeaderSize; length+blockHeader <= len(data); {
		bits := int(data[length]) | int(data[length+1])<<8 | int(data[length+2])<<16
		last, kind, size := bits&1 == 1, bits>>1&3, bits>>3
		if kind == repeatedByte {
			size = 1
		}
		length += blockHeader + size
		if last && length <= len(data) {
			return length, header.FrameContentSize
		}
	}
	return 0, 0
}
