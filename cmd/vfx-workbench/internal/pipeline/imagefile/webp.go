package imagefile

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"image"

	"golang.org/x/image/vp8l"
	"golang.org/x/image/webp"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func webpSize(data []byte) (image.Point, error) {
	const flags, animated = 20, 1 << 1
	if len(data) > flags && string(data[12:16]) == "VP8X" && data[flags]&animated != 0 {
		return image.Point{}, errors.New("the file is an animated WebP; export its frames as a sheet or as separate still images")
	}
	config, err := webp.DecodeConfig(bytes.NewReader(data))
	return image.Pt(config.Width, config.Height), damaged("WebP", err)
}

func isOpaqueWebP(data []byte) bool {
	const flags, losslessFlags, hasAlpha = 20, 24, 1 << 4
	if len(data) <= losslessFlags || string(data[:4]) != "RIFF" {
		return false
	}
	switch string(data[8:16]) {
	case "WEBPVP8L":
		return data[losslessFlags]&hasAlpha == 0
	case "WEBPVP8X":
		return data[flags]&hasAlpha == 0
	}
	return string(data[8:16]) == "WEBPVP8 "
}

func decodeWebP(_ context.Context, dst texel.Image, data []byte) error {
	m, err := readWebP(data)
	if err != nil {
		return damaged("WebP", err)
	}
	if m.Bounds() != image.Rect(0, 0, dst.Width, dst.Height) {
		return damaged("WebP", errors.New("it states two sizes"))
	}
	switch m := m.(type) {
	case *image.NRGBA:
		for y := range dst.Height {
			copy(dst.Row(y, 0, dst.Width), m.Pix[y*m.Stride:])
		}
	case *image.YCbCr:
		fromVideoRange(dst, m)
	case *image.NYCbCrA:
		fromVideoRange(dst, &m.YCbCr)
		for i := range dst.Width * dst.Height {
			dst.Pix[4*i+3] = m.A[i/dst.Width*m.AStride+i%dst.Width]
		}
	default:
		return damaged("WebP", errors.ErrUnsupported)
	}
	return nil
}

// readWebP hands a plain lossless stream straight to its decoder. An image of one
// colour takes no bits, so the decoder meets the end at each pixel, and through
// package webp's layers of readers that takes several times as long.
func readWebP(data []byte) (image.Image, error) {
	const stream = 20
	if len(data) > stream && string(data[12:16]) == "VP8L" {
		if length := int64(binary.LittleEndian.Uint32(data[16:])); length <= int64(len(data)-stream) {
			return vp8l.Decode(bytes.NewReader(data[stream:][:length]))
		}
	}
	return webp.Decode(bytes.NewReader(data))
}

// fromVideoRange converts a lossy WebP, which is BT.601 with black at 16.
// Package image takes it for JPEG's full range, and would turn black to grey.
func fromVideoRange(dst texel.Image, m *image.YCbCr) {
	// A chroma sample lies between four pixels, so each pixel mixes the four nearest.
	nearest := func(at, size int) (near, far int) { return at / 2, min(max(at/2+at%2*2-1, 0), (size-1)/2) }
	level := func(v int) byte { return byte(min(max((v+1<<17)>>18, 0), 255)) }
	for y := range dst.Height {
		y0, y1 := nearest(y, dst.Height)
		for x := range dst.Width {
			x0, x1 := nearest(x, dst.Width)
			chroma := func(plane []byte) int { // in sixteenths
				near, far := plane[y0*m.CStride:], plane[y1*m.CStride:]
				return 9*int(near[x0]) + 3*int(near[x1]) + 3*int(far[x0]) + int(far[x1]) - 16*128
			}
			luma, cb, cr := 19077*16*(int(m.Y[y*m.YStride+x])-16), chroma(m.Cb), chroma(m.Cr)
			*(*[4]byte)(dst.Row(y, x, x+1)) = [4]byte{level(luma + 26149*cr), level(luma - 6419*cb - 13320*cr), level(luma + 33050*cb), 255}
		}
	}
}
