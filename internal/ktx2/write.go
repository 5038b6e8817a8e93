package ktx2

import (
	"fmt"
	"slices"

	"github.com/klauspost/compress/zstd"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Page is all that a file holds.
type Page struct {
	Header
	Levels [][]byte // rows of blocks of premultiplied colour, the largest level first
	Frames []Frame
	Source string // a digest of what the blocks were made from
	Number int    // the page's place in its manifest, from 1; 0 leaves it unsaid
}

// Write returns the page's file.
func Write(p Page) ([]byte, error) {
	k := slices.IndexFunc(kinds, func(k kind) bool { return k.codec == p.Codec })
	if k < 0 {
		return nil, fmt.Errorf("there is no codec %q", p.Codec)
	}
	// The file's own checksum covers the levels. The best compression saves 4% more, but its many short matches take a tenth longer to load.
	encoder, err := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedBetterCompression), zstd.WithEncoderCRC(false), zstd.WithEncoderConcurrency(1))
	if err != nil {
		return nil, err
	}
	file := make([]byte, atLevelIndex+levelIndexRow*len(p.Levels))
	copy(file, signature)
	format := kinds[k].vkFormat
	if p.SRGB {
		format++
	}
	for at, v := range map[int]int{atFormat: int(format), atTypeSize: 1, atWidth: p.Width, atHeight: p.Height, atFaces: 1, atLevels: len(p.Levels), atScheme: schemeZstd} {
		le.PutUint32(file[at:], uint32(v))
	}
	section := func(at int, data []byte) {
		le.PutUint32(file[at:], uint32(len(file)))
		le.PutUint32(file[at+4:], uint32(len(data)))
		file = append(file, data...)
	}
	section(atDescriptor, descriptor(kinds[k], p.SRGB))
	keys := appendKey(nil, "KTXwriter", []byte("vfxatlas\x00")) // the standard wants them sorted
	checksumAt := len(file) + len(keys) + 4 + len(checksumKey) + 1
	keys = appendKey(keys, checksumKey, make([]byte, 4))
	keys = appendKey(keys, framesKey, appendFrames(nil, p.Frames))
	if p.Number > 0 {
		keys = appendKey(keys, pageKey, le.AppendUint32(nil, uint32(p.Number)))
	}
	section(atKeys, appendKey(keys, sourceKey, []byte(p.Source)))

	for level, blocks := range slices.Backward(p.Levels) { // the data starts with the smallest
		if int64(len(blocks)) != p.LevelBytes(level) {
			return nil, fmt.Errorf("level %d has %d bytes, not %d", level, len(blocks), p.LevelBytes(level))
		}
		start := len(file)
		for strip := range slices.Chunk(blocks, stripSize) {
			file = append(file, encoder.EncodeAll(strip, nil)...)
		}
		for i, v := range []int{start, len(file) - start, len(blocks)} {
			le.PutUint64(file[atLevelIndex+levelIndexRow*level+8*i:], uint64(v))
		}
	}
	le.PutUint32(file[checksumAt:], checksum(file, checksumAt))
	return file, nil
}

func appendKey(keys []byte, key string, value []byte) []byte {
	keys = slices.Concat(le.AppendUint32(keys, uint32(len(key)+1+len(value))), []byte(key), []byte{0}, value)
	return append(keys, make([]byte, -len(keys)&3)...)
}

// descriptor returns the data format descriptor: a basic block, and a sample for
// each strip of a compressed block.
func descriptor(k kind, srgb bool) []byte {
	const (
		version          = 2
		bt709            = 1
		unspecified      = 0
		srgbTransfer     = 2
		colorChannel     = 0
		alphaChannel     = 15
		notSRGBQualifier = 0x10
	)
	// Default pages hold sRGB values in a UNORM format. Called linear, they would be converted by a reader that believes it.
	transfer, alpha := byte(unspecified), byte(alphaChannel)
	if srgb {
		transfer, alpha = srgbTransfer, alphaChannel|notSRGBQualifier
	}
	sample := func(firstBit, bits, channel byte) []byte {
		return []byte{firstBit, 0, bits - 1, channel, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, 0xff, 0xff}
	}
	samples := sample(0, 128, colorChannel)
	if k.codec == atlasformat.BC3 {
		samples = append(sample(0, 64, alpha), sample(64, 64, colorChannel)...)
	}
	side, size := byte(texel.Blocks.BlockSide-1), byte(24+len(samples))
	return append([]byte{
		4 + size, 0, 0, 0,
		0, 0, 0, 0, // Khronos's basic format
		version, 0, size, 0,
		k.model, bt709, transfer, premultipliedFlag,
		side, side, 0, 0,
		byte(texel.Blocks.BlockBytes), 0, 0, 0, 0, 0, 0, 0,
	}, samples...)
}
