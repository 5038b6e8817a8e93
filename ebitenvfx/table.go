package ebitenvfx

import (
	"encoding/binary"
	"image"
	"math"
)

// table tells the shader where the cutouts of a cross-fade lie. A vertex has room for only one,
// so it points to a record here, which is for one frame of a clip. The table is itself a piece.
//
// A record is three entries: the frame, the next frame and the vectors between them. An entry is
// three texels of two 16-bit numbers: a cutout's place on its sheet, its size and its offset.
type table struct {
	piece   *piece
	perRow  int
	records int // so far
}

const (
	entryTexels  = 3
	recordTexels = 3 * entryTexels
)

func newTable(clips []cutClip) *table {
	records := 0
	for _, clip := range clips {
		records += len(clip.frames)
	}
	perRow := int(math.Ceil(math.Sqrt(float64(records) / recordTexels))) // near square
	size := image.Pt(perRow*recordTexels, (records+perRow-1)/perRow)
	return &table{piece: &piece{source: source{size: size}, pixels: make([]byte, 4*size.X*size.Y)}, perRow: perRow}
}

// add writes a record of cutouts that have been arranged, and returns its place on the table's sheet.
func (t *table) add(frame, next, field cutout) image.Point {
	record := t.piece.pixels[4*recordTexels*t.records:][:0]
	for _, c := range []cutout{frame, next, field} {
		if c.piece == nil {
			break
		}
		for _, pair := range [entryTexels]image.Point{c.at, c.size, c.offset} {
			record = binary.LittleEndian.AppendUint32(record, uint32(pair.X)|uint32(pair.Y)<<16)
		}
	}
	at := t.piece.at.Add(image.Pt(t.records%t.perRow*recordTexels, t.records/t.perRow))
	t.records++
	return at
}
