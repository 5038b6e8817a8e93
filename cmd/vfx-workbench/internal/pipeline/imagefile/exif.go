package imagefile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"image"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// orientation is Exif's number for how a picture is to be turned and mirrored for viewing.
type orientation int

const asStored orientation = 1

// orientationOf reads that of a JPEG, a PNG or a WebP.
func orientationOf(data []byte) orientation {
	exif := bytes.TrimPrefix(exifOf(data), []byte(exifLabel))
	if !isTIFF(exif) {
		return asStored
	}
	if o := readTIFFPage(exif, 0).first(tagOrientation, 1); o >= 2 && o <= 8 {
		return orientation(o)
	}
	return asStored
}

const exifLabel = "Exif\x00\x00"

func exifOf(data []byte) []byte {
	switch {
	case isJPEG(data):
		const app1 = 0xe1
		return jpegMetadata(bufio.NewReader(bytes.NewReader(data)), app1, exifLabel, 0)
	case bytes.HasPrefix(data, []byte(pngSignature)):
		for name, body := range pngChunks(data) {
			if name == "eXIf" {
				return body
			}
		}
	case bytes.HasPrefix(data, []byte("RIFF")):
		for rest := data[min(12, len(data)):]; len(rest) > 8; {
			end := min(8+int64(binary.LittleEndian.Uint32(rest[4:])), int64(len(rest)))
			if string(rest[:4]) == "EXIF" {
				return rest[8:end]
			}
			rest = rest[min(end+end%2, int64(len(rest))):]
		}
	}
	return nil
}

func (o orientation) shown(stored image.Point) image.Point {
	if o >= 5 {
		return image.Pt(stored.Y, stored.X)
	}
	return stored
}

func (o orientation) upright(m texel.Image) texel.Image {
	if o == asStored {
		return m
	}
	size := o.shown(image.Pt(m.Width, m.Height))
	out := texel.NewImage(size.X, size.Y)
	for y := range m.Height {
		for x := range m.Width {
			to := o.shown(image.Pt(mirror(x, m.Width, o == 2 || o == 3 || o == 7 || o == 8), mirror(y, m.Height, o == 3 || o == 4 || o == 6 || o == 7)))
			copy(out.Row(to.Y, to.X, to.X+1), m.Row(y, x, x+1))
		}
	}
	return out
}
