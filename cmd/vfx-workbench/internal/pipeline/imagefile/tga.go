package imagefile

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// A TGA's image types, before 8 is added for run-length coding.
const (
	tgaMapped = 1
	tgaColor  = 2
	tgaGrey   = 3
)

var errTGAShort = damaged("TGA", errors.New("it is cut short"))

type tga struct {
	size                     image.Point
	kind, depth              int
	coded                    bool
	rightToLeft, topToBottom bool
	alphaBits                int
	firstEntry               int
	palette                  [][4]byte
	body                     []byte
}

func tgaSize(data []byte) (image.Point, error) {
	t, err := parseTGA(data)
	return t.size, err
}

func parseTGA(data []byte) (t tga, err error) {
	const header = 18
	if len(data) < header {
		return t, errTGAShort
	}
	word := func(at int) int { return int(binary.LittleEndian.Uint16(data[at:])) }
	t = tga{
		size: image.Pt(word(12), word(14)), kind: int(data[2] &^ 8), coded: data[2]&8 != 0, depth: int(data[16]), firstEntry: word(3),
		alphaBits: int(data[17] & 15), rightToLeft: data[17]&16 != 0, topToBottom: data[17]&32 != 0,
	}
	isColor := func(depth int) bool { return depth == 15 || depth == 16 || depth == 24 || depth == 32 }
	narrow, entryDepth := t.depth == 8 || t.depth == 16, int(data[7])
	known := t.kind == tgaColor && isColor(t.depth) || t.kind == tgaGrey && narrow || t.kind == tgaMapped && narrow && data[1] == 1 && isColor(entryDepth)
	if !known || data[1] > 1 || data[17]>>6 != 0 {
		return t, fmt.Errorf("the file is not a TGA that can be read (type %d, %d bits a pixel); export it with 24 or 32 bits", data[2], t.depth)
	}
	entries, entrySize := int(data[1])*word(5), (entryDepth+7)/8
	start := header + int(data[0])
	if len(data) < start+entries*entrySize {
		return t, errTGAShort
	}
	for i := 0; i < entries && t.kind == tgaMapped; i++ {
		t.palette = append(t.palette, t.color(data[start+i*entrySize:][:entrySize]))
	}
	t.body = data[start+entries*entrySize:]
	pixels, each := int64(t.size.X)*int64(t.size.Y), int64(t.depth+7)/8
	if t.coded {
		pixels, each = (pixels+127)/128, each+1
	}
	if int64(len(t.body)) < pixels*each {
		return t, errTGAShort
	}
	return t, nil
}

func (t *tga) color(p []byte) [4]byte {
	switch len(p) {
	case 3:
		return [4]byte{p[2], p[1], p[0], 255}
	case 4:
		return [4]byte{p[2], p[1], p[0], p[3]}
	}
	v := binary.LittleEndian.Uint16(p)
	widen := func(v uint16) byte { return byte(v&31<<3 | v&31>>2) }
	c := [4]byte{widen(v >> 10), widen(v >> 5), widen(v), 255}
	if t.alphaBits > 0 && v>>15 == 0 {
		c[3] = 0
	}
	return c
}

func (t *tga) pixel(p []byte) (c [4]byte, ok bool) {
	switch {
	case t.kind == tgaColor:
		return t.color(p), true
	case t.kind == tgaGrey && len(p) == 1:
		return [4]byte{p[0], p[0], p[0], 255}, true
	case t.kind == tgaGrey:
		return [4]byte{p[0], p[0], p[0], p[1]}, true
	}
	i := int(p[0]) - t.firstEntry
	if len(p) == 2 {
		i += int(p[1]) << 8
	}
	if i < 0 || i >= len(t.palette) {
		return c, false
	}
	return t.palette[i], true
}

func decodeTGA(ctx context.Context, dst texel.Image, data []byte) error {
	t, err := parseTGA(data)
	if err != nil {
		return err
	}
	body, each := t.body, (t.depth+7)/8
	left, repeat := 0, false // of the current packet, which may run on into the next row
	var c [4]byte
	var anyAlpha byte
	for y := 0; y < dst.Height && ctx.Err() == nil; y++ {
		row := dst.Row(mirror(y, dst.Height, !t.topToBottom), 0, dst.Width)
		for x := range dst.Width {
			fresh := !repeat
			if t.coded && left == 0 && len(body) > 0 {
				left, repeat, fresh, body = int(body[0]&127)+1, body[0] > 127, true, body[1:]
			}
			if t.coded && left == 0 || fresh && len(body) < each {
				return errTGAShort
			}
			left--
			if fresh {
				var ok bool
				if c, ok = t.pixel(body[:each]); !ok {
					return damaged("TGA", errors.New("a pixel is not in its palette"))
				}
				body, anyAlpha = body[each:], anyAlpha|c[3]
			}
			*(*[4]byte)(row[4*mirror(x, dst.Width, t.rightToLeft):]) = c
		}
	}
	// Some tools write alpha without declaring it, and others fill a spare byte with zeros.
	if disownsAlpha(data) || t.alphaBits == 0 && anyAlpha == 0 {
		for i := 3; i < len(dst.Pix); i += 4 {
			dst.Pix[i] = 255
		}
	}
	return ctx.Err()
}

func mirror(at, size int, reversed bool) int {
	if reversed {
		return size - 1 - at
	}
	return at
}

// disownsAlpha reports whether a TGA 2 extension area calls the fourth channel undefined.
func disownsAlpha(data []byte) bool {
	const footer, attributesType = 26, 494
	if len(data) < footer || !bytes.HasSuffix(data, []byte("TRUEVISION-XFILE.\x00")) {
		return false
	}
	area := int64(binary.LittleEndian.Uint32(data[len(data)-footer:]))
	return area != 0 && area+attributesType < int64(len(data)) && (data[area+attributesType] == 1 || data[area+attributesType] == 2)
}
