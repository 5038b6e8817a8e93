package astc

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"runtime"
	"strconv"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/outside"
	"github.com/vfxatlas/vfxatlas/internal/pngdec"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

const (
	effort = "-medium"
	// revision is raised whenever we change what becomes of astcenc's blocks.
	revision = "1"

	// An image goes through astcenc in strips, so that there is progress to tell
	// and no temporary file is large. Blocks do not depend on their neighbours.
	stripBlocks = 1 << 15
	longestSide = 1<<16 - 4 // of a TGA file
)

// Identity returns astcenc's version and the way that we run it.
func Identity(ctx context.Context) (string, error) {
	output, err := run(ctx, "", "-version")
	if err != nil {
		return "", err
	}
	return outside.FirstLine(output) + " 4x4 " + effort + ", revision " + revision, nil
}

// Encode returns the blocks of an image whose sides are multiples of 4.
func Encode(ctx context.Context, m texel.Image, srgb bool, progress func(blocks int)) ([]byte, error) {
	data := make([]byte, 0, len(m.Pix)/4)
	err := eachStrip(ctx, m, func(strip texel.Image) error {
		file, err := convert(ctx, "-c"+profile(srgb), "texels.tga", "blocks.astc", tga(strip),
			"4x4", effort, "-silent", "-j", strconv.Itoa(runtime.GOMAXPROCS(0)))
		if err != nil {
			return err
		}
		blocks, ok := bytes.CutPrefix(file, header(strip))
		if !ok || len(blocks) != len(strip.Pix)/4 {
			return unexpected(strip)
		}
		keepBlack(blocks, strip)
		data = append(data, blocks...)
		progress(len(blocks) / 16)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return data, nil
}

// Decode expands as many blocks as an image of that size has. An invalid block comes out magenta.
func Decode(ctx context.Context, data []byte, width, height int, srgb bool) (texel.Image, error) {
	m := texel.NewImage(width, height)
	err := eachStrip(ctx, m, func(strip texel.Image) error {
		blocks := data[:len(strip.Pix)/4]
		data = data[len(blocks):]
		file, err := convert(ctx, "-d"+profile(srgb), "blocks.astc", "texels.png",
			append(header(strip), blocks...), "-silent")
		if err != nil {
			return err
		}
		// Neither side converts anything, so what PNG calls straight colour is the texels as they are.
		h, err := pngdec.ReadHeader(file)
		if err != nil || h.Width != strip.Width || h.Height != strip.Height || pngdec.Decode(ctx, strip.Pix, file) != nil {
			return cmp.Or(ctx.Err(), unexpected(strip))
		}
		return nil
	})
	if err != nil {
		return texel.Image{}, err
	}
	return m, nil
}

func unexpected(strip texel.Image) error {
	return fmt.Errorf("%s did not write the %dx%d image that it was asked for; check that it is Arm's, version 4 or later",
		program, strip.Width, strip.Height)
}

func profile(srgb bool) string {
	if srgb {
		return "s"
	}
	return "l"
}

func eachStrip(ctx context.Context, m texel.Image, do func(strip texel.Image) error) error {
	if m.Width > longestSide {
		return fmt.Errorf("the image is %d px wide, but one in ASTC may be at most %d", m.Width, longestSide)
	}
	if len(m.Pix) == 0 {
		return ctx.Err()
	}
	rows := min(stripBlocks/(m.Width/4)*4, longestSide)
	for top := 0; top < m.Height; top += rows {
		height := min(rows, m.Height-top)
		pix := m.Pix[4*m.Width*top:][:4*m.Width*height]
		if err := do(texel.Image{Pix: pix, Width: m.Width, Height: height}); err != nil {
			return err
		}
	}
	return nil
}

// header returns the start of an .astc file: its magic number, the block's size, and the image's in 24 bits each.
func header(m texel.Image) []byte {
	h := []byte{0x13, 0xab, 0xa1, 0x5c, 4, 4, 1}
	for _, side := range []int{m.Width, m.Height, 1} {
		h = append(h, byte(side), byte(side>>8), byte(side>>16))
	}
	return h
}

// tga returns an uncompressed TGA file, which is the cheapest that astcenc reads.
func tga(m texel.Image) []byte {
	const trueColor, bitsPerPixel, topFirstWithAlpha = 2, 32, 0x28
	file := make([]byte, 18, 18+len(m.Pix))
	file[2], file[16], file[17] = trueColor, bitsPerPixel, topFirstWithAlpha
	binary.LittleEndian.PutUint16(file[12:], uint16(m.Width))
	binary.LittleEndian.PutUint16(file[14:], uint16(m.Height))
	for p := m.Pix; len(p) >= 4; p = p[4:] {
		file = append(file, p[2], p[1], p[0], p[3])
	}
	return file
}
