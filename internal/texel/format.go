package texel

// Format says how pixel data lies in memory: as rows of square blocks, top row
// first. An uncompressed format has blocks of one pixel.
type Format struct {
	BlockSide  int // in pixels
	BlockBytes int
}

// RGBA8 is the format of an [Image].
var RGBA8 = Format{BlockSide: 1, BlockBytes: 4}

// Blocks is the format of every codec.
var Blocks = Format{BlockSide: 4, BlockBytes: 16}

// MostBytes is where [Format.Bytes] stops counting, so that sizes claimed by a
// file can be compared with a limit and still be added to one another.
const MostBytes = 1 << 61

// Count returns how many blocks cover a side of that many pixels.
func (f Format) Count(pixels int) int { return (pixels + f.BlockSide - 1) / f.BlockSide }

// RowBytes returns the length of one row of blocks.
func (f Format) RowBytes(width int) int { return f.Count(width) * f.BlockBytes }

// Bytes returns the length of that many images of one size.
func (f Format) Bytes(width, height, images int) int64 {
	return int64(min(float64(f.BlockBytes)*float64(f.Count(width))*float64(f.Count(height))*float64(images), MostBytes))
}
