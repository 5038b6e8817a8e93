package pngdec

import (
	"bytes"
	"compress/zlib"
	"testing"

	"github.com/stretchr/testify/assert"
)

// Chunks for images of two one-byte pixels, 0 and 1.
var (
	greyHeader    = ihdr(sized(grey, 2, 1))
	indexedHeader = ihdr(sized(indexed, 2, 1))
	twoPixels     = chunk{"IDAT", compress([]byte{filterNone, 0, 1}, zlib.BestSpeed)}
	oneColor      = chunk{"PLTE", []byte{10, 20, 30}}
	oneAlpha      = chunk{"tRNS", []byte{40}}
)

func TestAnimatedIsRefusedByName(t *testing.T) {
	_, err := decodeWith(fastest, assemble(greyHeader, chunk{"acTL", make([]byte, 8)}, twoPixels, iend))
	assert.ErrorIs(t, err, ErrAnimated)
}

func TestRefusesBadChunks(t *testing.T) {
	text := chunk{"tEXt", []byte("a\x00b")}
	halves := idats(twoPixels.body, len(twoPixels.body)-4)
	for _, c := range []struct {
		message string
		chunks  []chunk
	}{
		{"two IHDR", []chunk{greyHeader, greyHeader, twoPixels}},
		{"no image data", []chunk{greyHeader}},
		{"no palette", []chunk{indexedHeader, twoPixels}},
		{"PLTE chunk is repeated", []chunk{indexedHeader, oneColor, oneColor, twoPixels}},
		{"PLTE chunk is repeated", []chunk{indexedHeader, twoPixels, oneColor}},
		{"palette has a length of 0", []chunk{indexedHeader, {"PLTE", nil}, twoPixels}},
		{"palette has a length of 4", []chunk{indexedHeader, {"PLTE", make([]byte, 4)}, twoPixels}},
		{"palette has a length of 771", []chunk{indexedHeader, {"PLTE", make([]byte, 771)}, twoPixels}},
		{"tRNS chunk is repeated", []chunk{indexedHeader, oneAlpha, oneColor, twoPixels}},
		{"tRNS chunk is repeated", []chunk{indexedHeader, oneColor, oneAlpha, oneAlpha, twoPixels}},
		{"tRNS chunk is repeated", []chunk{indexedHeader, oneColor, twoPixels, oneAlpha}},
		{"tRNS chunk has a length of 257", []chunk{indexedHeader, oneColor, {"tRNS", make([]byte, 257)}, twoPixels}},
		{"tRNS chunk has a length of 1", []chunk{greyHeader, oneAlpha, twoPixels}},
		{"extension to PNG", []chunk{greyHeader, {"NEWx", nil}, twoPixels}},
		{"ends early", []chunk{greyHeader, halves[0], text, halves[1]}},
	} {
		requireRefused(t, assemble(append(c.chunks, iend)...), c.message)
	}
}

func TestToleratesHarmlessFaults(t *testing.T) {
	greys := []byte{0, 0, 0, 255, 1, 1, 1, 255}
	for name, c := range map[string]struct {
		data, want []byte
	}{
		"bytes after IEND":       {append(assemble(greyHeader, twoPixels, iend), "more"...), greys},
		"bytes after the stream": {assemble(greyHeader, twoPixels, chunk{"IDAT", []byte("more")}, iend), greys},
		"empty IDAT chunks":      {assemble(greyHeader, chunk{name: "IDAT"}, twoPixels, chunk{name: "IDAT"}, iend), greys},
		"acTL after the image":   {assemble(greyHeader, twoPixels, chunk{"acTL", make([]byte, 8)}, iend), greys},
		"palette in a grey file": {assemble(greyHeader, oneColor, twoPixels, iend), greys},
		"tRNS beside alpha":      {assemble(ihdr(sized(greyAlpha, 1, 1)), oneAlpha, twoPixels, iend), []byte{0, 0, 0, 1}},
		"index past the palette": {assemble(indexedHeader, oneColor, oneAlpha, twoPixels, iend), []byte{10, 20, 30, 40, 0, 0, 0, 255}},
		"spare bits in tRNS":     {assemble(greyHeader, chunk{"tRNS", []byte{7, 1}}, twoPixels, iend), []byte{0, 0, 0, 255, 1, 1, 1, 0}},
	} {
		requirePixels(t, c.want, c.data, name)
	}
}

func TestAWrongChecksumCountsOnlyWhereThePixelsDepend(t *testing.T) {
	// damage returns the file with a bit of a chunk flipped, at an offset from its name.
	damage := func(name string, offset int, chunks ...chunk) []byte {
		data := assemble(append(chunks, iend)...)
		data[bytes.Index(data, []byte(name))+offset] ^= 0x20
		return data
	}
	text, greys := chunk{"tEXt", []byte("a\x00b")}, []byte{0, 0, 0, 255, 1, 1, 1, 255}
	requirePixels(t, greys, damage("tEXt", 4, greyHeader, text, twoPixels), "text before")
	requirePixels(t, greys, damage("tEXt", 8, greyHeader, twoPixels, text), "text after")
	requirePixels(t, greys, damage("PLTE", 4, greyHeader, oneColor, twoPixels), "an unused palette")
	for _, name := range []string{"PLTE", "tRNS", "IDAT"} {
		for offset := range 5 {
			requireRefused(t, damage(name, offset, indexedHeader, oneColor, oneAlpha, twoPixels), "checksum")
		}
	}
}
