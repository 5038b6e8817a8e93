package xtest

import (
	"encoding/binary"
	"fmt"
	"image"
	"math/bits"
)

// xwdHeader starts an X window dump. It is big-endian whatever the pixels are.
type xwdHeader struct {
	Size, Version, Format, Depth, Width, Height uint32
	_                                           uint32
	ByteOrder                                   uint32 // 0 is little-endian
	_                                           [3]uint32
	BitsPerPixel, BytesPerLine                  uint32
	_                                           uint32
	Masks                                       [3]uint32 // red, green, blue
	_                                           [2]uint32
	Colors                                      uint32 // entries of 12 bytes before the pixels
}

// decodeXWD reads the dump of a 24-bit screen.
func decodeXWD(data []byte) (*image.RGBA, error) {
	var h xwdHeader
	if _, err := binary.Decode(data, binary.BigEndian, &h); err != nil {
		return nil, fmt.Errorf("the screen's XWD header: %w", err)
	}
	first, stride := int(h.Size)+12*int(h.Colors), int(h.BytesPerLine)
	if h.Version != 7 || h.BitsPerPixel != 32 || len(data) < first+stride*int(h.Height) {
		return nil, fmt.Errorf("the screen is no whole XWD file of 32 bits a pixel: %d bytes, %+v", len(data), h)
	}
	var order binary.ByteOrder = binary.LittleEndian
	if h.ByteOrder != 0 {
		order = binary.BigEndian
	}
	picture := image.NewRGBA(image.Rect(0, 0, int(h.Width), int(h.Height)))
	for y := range int(h.Height) {
		for x := range int(h.Width) {
			value, pixel := order.Uint32(data[first+y*stride+4*x:]), picture.Pix[picture.PixOffset(x, y):]
			for c, mask := range h.Masks {
				pixel[c] = uint8(value >> bits.TrailingZeros32(mask))
			}
			pixel[3] = 255
		}
	}
	return picture, nil
}
