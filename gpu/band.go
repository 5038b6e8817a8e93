package gpu

import (
	"github.com/vfxatlas/vfxatlas/loader"
)

// band is a run of whole rows of one layer at one level.
type band struct {
	level, slice     int
	y, width, height int
	pixels           []byte
	compressed       bool
	vectors          bool // it is for the array of motion vectors
}

// take cuts off as many rows as that many bytes hold, and at least one.
func (b *band) take(f format, bytes int) band {
	part, rows := *b, max(bytes/f.RowBytes(b.width), 1)
	part.height = min(rows, f.Count(b.height)) * f.BlockSide
	part.pixels = b.pixels[:min(int(f.Bytes(part.width, part.height, 1)), len(b.pixels))]
	b.y, b.height, b.pixels = b.y+part.height, b.height-part.height, b.pixels[len(part.pixels):]
	return part
}

// bandsOf lists the levels of a prepared layer that an array has room for.
func bandsOf(l *loader.Layer, levels int) (bands []band) {
	width, height := l.Size()
	for level, blocks := range l.Blocks {
		bands = append(bands, band{level: level, slice: l.Index, width: width >> level, height: height >> level, pixels: blocks, compressed: true})
	}
	if l.Pixels != nil {
		bands = append(bands, band{slice: l.Index, width: width, height: height, pixels: l.Pixels})
		for i, level := range l.Mipmaps[:min(len(l.Mipmaps), levels-1)] {
			bands = append(bands, band{level: i + 1, slice: l.Index, width: level.Rect.Dx(), height: level.Rect.Dy(), pixels: level.Pix})
		}
	}
	return bands[:min(len(bands), levels)]
}
