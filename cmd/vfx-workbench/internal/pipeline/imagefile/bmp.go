package imagefile

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"
	"io"
	"math/bits"

	"golang.org/x/image/bmp"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

const bmpFileHeader, bmpInfoHeader = 14, 40

// isBMP asks for more than "BM", with which a TGA may start.
func isBMP(data []byte) bool {
	return len(data) >= bmpFileHeader+4 && string(data[:2]) == "BM" && binary.LittleEndian.Uint32(data[bmpFileHeader:]) < 256
}

var errUnsupportedBMP = errors.New("the BMP is compressed or has an unusual layout; export it as a PNG, or as a plain BMP of 24 or 32 bits")

// bmp32 is a BMP of four bytes a pixel. Package bmp refuses the headers that image editors
// write for these, and drops the alpha of the plainest, so they are read here.
type bmp32 struct {
	size     image.Point
	topDown  bool
	pix      []byte
	places   [4]int // of R, G, B and A within a pixel; -1 for no alpha
	unstated bool   // the fourth byte may be alpha or padding
}

// readBMP32 returns nil for a BMP of another depth.
func readBMP32(data []byte) (*bmp32, error) {
	const plain, masked, maskedWithAlpha, masks = 0, 3, 6, bmpFileHeader + bmpInfoHeader
	word := func(at int) uint32 { return binary.LittleEndian.Uint32(data[at:]) }
	if len(data) < masks || word(bmpFileHeader) < bmpInfoHeader || word(26)>>16 != 32 {
		return nil, nil
	}
	height, start, layout := int(int32(word(22))), int64(word(10)), word(30)
	b := &bmp32{size: image.Pt(int(int32(word(18))), max(height, -height)), topDown: height < 0, places: [4]int{2, 1, 0, 3}, unstated: layout == plain}
	if start < masks || b.size.X < 1 || float64(start)+4*float64(b.size.X)*float64(b.size.Y) > float64(len(data)) {
		return nil, damaged("BMP", io.ErrUnexpectedEOF)
	}
	b.pix = data[start:][:4*b.size.X*b.size.Y]
	if b.unstated {
		return b, nil
	}
	stated := 3
	if layout == maskedWithAlpha || word(bmpFileHeader) >= bmpInfoHeader+16 {
		stated = 4
	}
	if layout != masked && layout != maskedWithAlpha || start < int64(masks+4*stated) {
		return nil, errUnsupportedBMP
	}
	b.places[3] = -1
	for c := range stated {
		if mask := word(masks + 4*c); c < 3 || mask != 0 {
			if b.places[c] = bits.TrailingZeros32(mask) / 8; mask == 0 || mask != 0xff<<(8*b.places[c]) {
				return nil, errUnsupportedBMP
			}
		}
	}
	return b, nil
}

// padded reports whether the fourth bytes are taken for padding, since all are 0.
func (b *bmp32) padded() bool {
	for i := 3; b.unstated && i < len(b.pix); i += 4 {
		if b.pix[i] != 0 {
			return false
		}
	}
	return b.unstated
}

func bmpFailure(err error) error {
	if errors.Is(err, bmp.ErrUnsupported) {
		return errUnsupportedBMP
	}
	return damaged("BMP", err)
}

func bmpSize(data []byte) (image.Point, error) {
	if b, err := readBMP32(data); err != nil {
		return image.Point{}, err
	} else if b != nil {
		return b.size, nil
	}
	config, err := bmp.DecodeConfig(bytes.NewReader(data))
	return image.Pt(config.Width, config.Height), bmpFailure(err)
}

// leastBMP allows one bit a pixel.
func leastBMP(_ []byte, pixels int64) int64 { return pixels / 8 }

func bmpTraits(data []byte) (t Traits) {
	if b, _ := readBMP32(data); b != nil && b.places[3] >= 0 {
		if t.MaybeClear = b.padded(); !t.MaybeClear {
			t.Alpha = atlasformat.Straight
		}
	}
	return t
}

func decodeBMP(_ context.Context, dst texel.Image, data []byte) error {
	b, _ := readBMP32(data) // bmpSize has checked it
	if b == nil {
		m, err := bmp.Decode(bytes.NewReader(data))
		if err != nil {
			return bmpFailure(err)
		}
		samplesOf(m).into(dst, Light{})
		return nil
	}
	opaque := b.places[3] < 0 || b.padded()
	for y := range dst.Height {
		from := b.pix[4*dst.Width*(dst.Height-1-y):]
		if b.topDown {
			from = b.pix[4*dst.Width*y:]
		}
		for row, i := dst.Row(y, 0, dst.Width), 0; i < len(row); i += 4 {
			row[i], row[i+1], row[i+2], row[i+3] = from[i+b.places[0]], from[i+b.places[1]], from[i+b.places[2]], 255
			if !opaque {
				row[i+3] = from[i+b.places[3]]
			}
		}
	}
	return nil
}
