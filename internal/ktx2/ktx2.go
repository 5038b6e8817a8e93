package ktx2

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Header is what the start of a file says.
type Header struct {
	Codec         atlasformat.Codec
	SRGB          bool
	Width, Height int
}

func (h Header) String() string {
	text := fmt.Sprintf("%dx%d px of %s", h.Width, h.Height, h.Codec)
	if h.SRGB {
		text += " in sRGB"
	}
	return text
}

// ReducedLevels is how many mipmap levels follow the first.
const ReducedLevels = 4

// SideStep is what a page's sides are multiples of, for whole blocks on every level.
const SideStep = 4 << ReducedLevels

// LevelBytes returns the length of a level's blocks.
func (h Header) LevelBytes(level int) int64 {
	return texel.Blocks.Bytes(h.Width>>level, h.Height>>level, 1)
}

const signature = "\xabKTX 20\xbb\r\n\x1a\n"

// Is reports whether a file starts as a KTX2 file does.
func Is(head []byte) bool { return bytes.HasPrefix(head, []byte(signature)) }

// Where the fixed fields lie. All are 32 bits, but for those of the level index.
const (
	atFormat      = 12
	atTypeSize    = 16
	atWidth       = 20
	atHeight      = 24
	atDepth       = 28
	atLayers      = 32
	atFaces       = 36
	atLevels      = 40
	atScheme      = 44
	atDescriptor  = 48 // its offset, then its length
	atKeys        = 56 // the same
	atLevelIndex  = 80
	levelIndexRow = 24 // offset, length, and length when inflated
)

// The supercompression schemes.
const (
	schemeNone = 0
	schemeZstd = 2
)

// Our keys.
const (
	checksumKey = "vfxatlasChecksum"
	framesKey   = "vfxatlasFrames"
	pageKey     = "vfxatlasPage"
	sourceKey   = "vfxatlasSource"
)

// kind is a codec as KTX2 numbers it.
type kind struct {
	codec    atlasformat.Codec
	vkFormat uint32 // the UNORM one; the next is its sRGB twin
	model    byte   // in the data format descriptor
}

var kinds = []kind{{atlasformat.BC3, 137, 130}, {atlasformat.BC7, 145, 134}, {atlasformat.ASTC, 157, 162}}

// The flag of the data format descriptor that means premultiplied alpha, and its place there.
const (
	premultipliedFlag = 1
	atDescriptorFlags = 15
)

var le = binary.LittleEndian

// checksum covers the whole file but for its own four bytes, which lie at that offset.
func checksum(file []byte, at int) uint32 {
	return crc32.Update(crc32.ChecksumIEEE(file[:at]), crc32.IEEETable, file[at+4:])
}
