package imagefile

import (
	"bytes"
	"context"
	"encoding/binary"
	"image"
	"image/png"
	"io"
	"os"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/pngdec"
	"github.com/vfxatlas/vfxatlas/internal/pngenc"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

const pngSignature = "\x89PNG"

// AsPNG returns any kind of image as a PNG, so that one path serves them all. A file that
// says that it is premultiplied stays so only if alpha is that too.
func AsPNG(ctx context.Context, name string, data []byte, alpha atlasformat.Alpha) ([]byte, error) {
	if bytes.HasPrefix(data, []byte(pngSignature)) {
		return data, nil
	}
	m, err := decodeAs(ctx, name, data, alpha)
	if err != nil {
		return nil, err
	}
	return pngenc.Encode(ctx, m.Pix, m.Width, m.Height, pngenc.Options{Effort: pngenc.Fastest})
}

func pngSize(data []byte) (image.Point, error) {
	header, err := pngdec.ReadHeader(data)
	return image.Pt(header.Width, header.Height), err
}

func leastPNG(data []byte, _ int64) int64 { return pngdec.LeastSize(data) }

func decodePNG(ctx context.Context, dst texel.Image, data []byte, light Light) error {
	const depth = 24 // where the header has it
	if err := pngdec.Decode(ctx, dst.Pix, data); err != nil || light.plain() {
		return err
	}
	exact := samples{pix: dst.Pix, width: dst.Width}
	if data[depth] == 16 { // our decoder has vouched for the file, but keeps only the high bytes
		m, err := png.Decode(bytes.NewReader(data))
		if err != nil {
			return damaged("PNG", err)
		}
		exact = samplesOf(m)
	}
	exact.into(dst, light)
	return nil
}

// Animated reports whether a file is an animated PNG. It reads the names of its chunks, as far as the pixels.
func Animated(file io.ReaderAt) bool {
	const signature, overhead = 8, 12
	var head [8]byte
	if _, err := file.ReadAt(head[:], 0); err != nil || !bytes.HasPrefix(head[:], []byte(pngSignature)) {
		return false
	}
	for at := int64(signature); ; at += overhead + int64(binary.BigEndian.Uint32(head[:])) {
		if _, err := file.ReadAt(head[:], at); err != nil || string(head[4:]) == "IDAT" {
			return false
		} else if string(head[4:]) == "acTL" {
			return true
		}
	}
}

// IsAPNG reports whether a file on disk is an animated PNG.
func IsAPNG(file string) bool {
	f, err := os.Open(file)
	if err != nil {
		return false
	}
	defer f.Close()
	return Animated(f)
}
