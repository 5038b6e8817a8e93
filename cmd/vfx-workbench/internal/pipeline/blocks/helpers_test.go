package blocks

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

var ourCodecs = []atlasformat.Codec{atlasformat.BC7, atlasformat.BC3}

func eachCodec(t *testing.T, test func(t *testing.T, codec atlasformat.Codec)) {
	for _, codec := range append(ourCodecs, atlasformat.ASTC) {
		t.Run(string(codec), func(t *testing.T) {
			if err := Check(codec); err != nil {
				corpus.Skip(t, err)
			}
			test(t, codec)
		})
	}
}

func roundTrip(t *testing.T, codec atlasformat.Codec, m texel.Image, linear bool) (data []byte, decoded texel.Image) {
	t.Helper()
	data, err := Encode(t.Context(), codec, m, Options{Linear: linear})
	require.NoError(t, err)
	decoded, err = Decode(t.Context(), codec, data, m.Width, m.Height, linear)
	require.NoError(t, err)
	return data, decoded
}

func paint(width, height int, at func(x, y int) [4]int) texel.Image {
	m := texel.NewImage(width, height)
	for i := range width * height {
		for c, value := range at(i%width, i/width) {
			m.Pix[4*i+c] = uint8(min(max(value, 0), 255))
		}
	}
	return m
}

// puffs is soft, grainy balls in empty space: on opaque black in the upper half,
// and with alpha in the lower. Integers alone make it, so it is the same everywhere.
func puffs(width, height int) texel.Image {
	r := rand.NewPCG(1, 2)
	return paint(width, height, func(x, y int) [4]int {
		dx, dy := x%62-31, y%58-29
		heat := max(0, 700-dx*dx-dy*dy) * (60 + int(r.Uint64()%8)) / 128
		alpha := heat * (40 + x%62) / 64
		if y < height/2 {
			alpha = 255
		}
		return [4]int{heat, heat * heat / 400, heat * (y % 58) / 150, alpha}
	})
}

// shadows is [puffs] in black.
func shadows() texel.Image {
	m := puffs(124, 116)
	for i := 0; i < len(m.Pix); i += 4 {
		clear(m.Pix[i : i+3])
	}
	return m
}

// shards is hard-edged cells of two to four colours with some grain, opaque in the upper half.
func shards(width, height int) texel.Image {
	r := rand.NewPCG(3, 4)
	return paint(width, height, func(x, y int) (color [4]int) {
		cell := rand.NewPCG(uint64((x+y/3)/5), uint64((y+x/4)/5))
		grain := int(r.Uint64()%16) * (x * 4 / width)
		for c := range color {
			color[c] = int(cell.Uint64()%256) + grain*(int(cell.Uint64()%3)-1)
		}
		if y < height/2 {
			color[3] = 255
		}
		return color
	})
}

func randomBytes(n int) []byte {
	data := make([]byte, n)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data)
	return data
}

func psnr(a, b texel.Image) float64 {
	sum := 0
	for i := range a.Pix {
		d := int(a.Pix[i]) - int(b.Pix[i])
		sum += d * d
	}
	return 10 * math.Log10(255*255*float64(len(a.Pix))/float64(sum))
}
