package imagefile

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"slices"

	"golang.org/x/image/tiff"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func isTIFF(data []byte) bool {
	return slices.Contains([]string{"II*\x00", "MM\x00*", "II+\x00", "MM\x00+"}, string(data[:min(len(data), 4)]))
}

// The tags that package tiff passes over, or refuses without saying why.
const (
	tagSubfileType  = 254
	tagBits         = 258
	tagCompression  = 259
	tagPhotometric  = 262
	tagFillOrder    = 266
	tagOrientation  = 274
	tagSamples      = 277
	tagPlanar       = 284
	tagPredictor    = 317
	tagExtraSamples = 338
	tagSampleFormat = 339
	tagProfile      = 34675

	associatedAlpha, unassociatedAlpha = 1, 2 // as extra samples
)

// tiffPage is the directory of one image in a TIFF.
type tiffPage struct {
	order binary.ByteOrder
	tags  map[int]tiffTag
	next  int64
}

type tiffTag struct {
	count, size int
	values      []byte // within the file
}

// readTIFFPage reads the directory at an offset, or the first for 0. It leaves damage for package tiff to find.
func readTIFFPage(data []byte, at int64) tiffPage {
	const entry = 12
	p := tiffPage{order: binary.LittleEndian, tags: map[int]tiffTag{}}
	if data[0] == 'M' {
		p.order = binary.BigEndian
	}
	within := func(at, length int64) []byte {
		if at+length > int64(len(data)) {
			return nil
		}
		return data[at : at+length]
	}
	if first := within(4, 4); at == 0 && first != nil {
		at = int64(p.order.Uint32(first))
	}
	count := within(at, 2)
	if count == nil {
		return p
	}
	entries := within(at+2, entry*int64(p.order.Uint16(count)))
	for e := range slices.Chunk(entries, entry) {
		size := map[uint16]int{1: 1, 3: 2, 4: 4, 7: 1}[p.order.Uint16(e[2:])]
		length, values := int64(size)*int64(p.order.Uint32(e[4:])), e[8:]
		if length > 4 {
			values = within(int64(p.order.Uint32(values)), length)
		}
		if length > 0 && values != nil {
			p.tags[int(p.order.Uint16(e))] = tiffTag{int(length) / size, size, values[:length]}
		}
	}
	if next := within(at+2+int64(len(entries)), 4); next != nil && entries != nil {
		p.next = int64(p.order.Uint32(next))
	}
	return p
}

// first returns a tag's first value, or the usual one if the page lacks it.
func (p tiffPage) first(tag, usual int) int {
	switch t := p.tags[tag]; t.size {
	case 1:
		return int(t.values[0])
	case 2:
		return int(p.order.Uint16(t.values))
	case 4:
		return int(p.order.Uint32(t.values))
	}
	return usual
}

const blackIsZero = 1

func (p tiffPage) isFax() bool {
	return p.first(tagCompression, 1) == 3 || p.first(tagCompression, 1) == 4
}

// obstacle names what package tiff would misread, or is empty.
func (p tiffPage) obstacle(data []byte) string {
	const smallerCopy = 1 // a thumbnail or a mipmap
	switch channels := p.first(tagSamples, 1); {
	case data[2] == '+' || data[3] == '+':
		return "is a BigTIFF"
	case p.next != 0 && readTIFFPage(data, p.next).first(tagSubfileType, 0)&smallerCopy == 0:
		return "has several pages"
	case p.first(tagSampleFormat, 1) != 1 || p.first(tagPredictor, 1) > 2:
		return "holds floating-point or signed numbers"
	case channels > 1 && p.first(tagPlanar, 1) != 1:
		return "stores its channels one after another"
	case channels == 2 || channels > 4 || channels != max(p.tags[tagBits].count, 1):
		return fmt.Sprintf("has %d channels", channels)
	case p.first(tagOrientation, 1) > 1:
		return "is stored turned or mirrored"
	case p.isFax() && p.first(tagPhotometric, 0) > blackIsZero:
		return "has fax compression and a palette"
	case p.first(tagFillOrder, 1) != 1 && p.first(tagBits, 1) > 1:
		return "stores its bits backward"
	}
	return ""
}

func unsupportedTIFF(how string) error {
	return fmt.Errorf("the TIFF %s; export each frame as an EXR, a PNG, or a plain RGB or RGBA TIFF of 8 or 16 bits, with LZW, ZIP or no compression", how)
}

func tiffFailure(err error) error {
	if feature, ok := errors.AsType[tiff.UnsupportedError](err); ok {
		return unsupportedTIFF(fmt.Sprintf("has a feature that cannot be read (%s)", string(feature)))
	}
	return damaged("TIFF", err)
}

// readableTIFF returns the file for package tiff. Photoshop saves an alpha channel as a
// fourth of no stated use, which is here stated to be alpha.
func readableTIFF(data []byte) *bytes.Reader {
	if readTIFFPage(data, 0).first(tagExtraSamples, -1) == 0 {
		data = slices.Clone(data)
		if p := readTIFFPage(data, 0); p.tags[tagExtraSamples].size == 2 {
			p.order.PutUint16(p.tags[tagExtraSamples].values, unassociatedAlpha)
		}
	}
	return bytes.NewReader(data)
}

func tiffSize(data []byte) (image.Point, error) {
	if obstacle := readTIFFPage(data, 0).obstacle(data); obstacle != "" {
		return image.Point{}, unsupportedTIFF(obstacle)
	}
	config, err := tiff.DecodeConfig(readableTIFF(data))
	return image.Pt(config.Width, config.Height), tiffFailure(err)
}

func tiffTraits(data []byte) Traits {
	p := readTIFFPage(data, 0)
	t := Traits{Profile: profileOfICC(p.tags[tagProfile].values)}
	if p.first(tagSamples, 1) == 4 {
		t.Alpha = atlasformat.Straight
		if p.first(tagExtraSamples, 0) == associatedAlpha {
			t.Alpha = atlasformat.Premultiplied
		}
	}
	return t
}

func decodeTIFF(_ context.Context, dst texel.Image, data []byte, light Light) error {
	m, err := tiff.Decode(readableTIFF(data))
	if err != nil {
		return tiffFailure(err)
	}
	// Package tiff takes a fax's runs for the colours that they are named after, whatever the file says.
	if p := readTIFFPage(data, 0); p.isFax() && p.first(tagPhotometric, 0) == blackIsZero {
		if grey, ok := m.(*image.Gray); ok {
			for i, v := range grey.Pix {
				grey.Pix[i] = 255 - v
			}
		}
	}
	samplesOf(m).into(dst, light)
	return nil
}
