package imagefile

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/png"
	"io"
	"iter"
	"os"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/pngdec"
	"github.com/vfxatlas/vfxatlas/internal/pngenc"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

const pngSignature = "\x89PNG"

// AsPNG returns any kind of image as a PNG, so that one path serves them all. A file that
// says that it is premultiplied stays so only if alpha is that too.
// Light above white is clipped, and noted in seen unless that is nil.
func AsPNG(ctx context.Context, name string, data []byte, alpha atlasformat.Alpha, seen *Brightness) ([]byte, error) {
	if bytes.HasPrefix(data, []byte(pngSignature)) && orientationOf(data) == asStored {
		return data, nil
	}
	m, err := decodeAs(ctx, name, data, alpha, seen)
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
	if data[depth] != 16 {
		light.Convert(dst, dst.Pix, false)
		return nil
	}
	m, err := png.Decode(bytes.NewReader(data)) // our decoder has vouched for the file, but keeps only the high bytes
	if err == nil {
		samplesOf(m).into(dst, light)
	}
	return damaged("PNG", err)
}

// leadingChunks returns the chunks of those names that come before a PNG's pixels, so only the start of the file is read.
func leadingChunks(r *bufio.Reader, names ...string) map[string][]byte {
	const signature, checksum = 8, 4
	chunks := map[string][]byte{}
	for skip := signature; ; {
		var head [8]byte
		if _, err := r.Discard(skip); err != nil {
			return chunks
		}
		if _, err := io.ReadFull(r, head[:]); err != nil || string(head[4:]) == "IDAT" {
			return chunks
		}
		size, name := int(binary.BigEndian.Uint32(head[:])), string(head[4:])
		if slices.Contains(names, name) {
			chunks[name], _ = io.ReadAll(io.LimitReader(r, int64(min(size, mostProfileBytes))))
		}
		skip = size - len(chunks[name]) + checksum
	}
}

// Animated reports whether a file is an animated PNG.
func Animated(file io.Reader) bool {
	r := bufio.NewReader(file)
	head, _ := r.Peek(len(pngSignature))
	return string(head) == pngSignature && leadingChunks(r, "acTL")["acTL"] != nil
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

// pngChunks yields the name and the body of each whole chunk.
func pngChunks(data []byte) iter.Seq2[string, []byte] {
	const signature, overhead = 8, 12
	return func(yield func(string, []byte) bool) {
		for rest := data[min(signature, len(data)):]; len(rest) >= overhead; {
			length := int64(binary.BigEndian.Uint32(rest))
			if length > int64(len(rest)-overhead) || !yield(string(rest[4:8]), rest[8:8+length]) {
				return
			}
			rest = rest[overhead+length:]
		}
	}
}

// CheckAPNG refuses an animated PNG that is cut short, or that ffmpeg would refuse without saying why.
func CheckAPNG(data []byte) error {
	const depth, colorType, blendOp, withAlpha = 24, 25, 25, 4 // where the header and a frame's control have them
	stated, frames, ended := -1, 0, false
	for name, body := range pngChunks(data) {
		switch {
		case name == "acTL" && len(body) >= 4:
			stated = int(binary.BigEndian.Uint32(body))
		case name == "fcTL" && stated < 0:
			return errors.New("the animated PNG has its first fcTL chunk before its acTL, which ffmpeg cannot read; save it with another tool, or export its frames")
		case name == "fcTL":
			frames++
			if frames > 1 && data[depth] == 16 && data[colorType]&withAlpha != 0 && len(body) > blendOp && body[blendOp] == 1 {
				return errors.New("the animated PNG blends frames of 16 bits over each other, which ffmpeg cannot do; export it with 8 bits, or export its frames")
			}
		}
		ended = name == "IEND"
		if ended {
			break
		}
	}
	if frames < stated || !ended {
		return fmt.Errorf("the animated PNG is cut short: it states %d frames, and ends after %d; export or copy it again", stated, frames)
	}
	return nil
}
