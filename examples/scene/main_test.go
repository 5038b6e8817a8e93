//go:build cgo

package main

import (
	"image"
	"image/draw"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/xtest"
)

func read(t *testing.T, name string) *image.RGBA {
	file, err := os.Open(name)
	require.NoError(t, err)
	defer file.Close()
	decoded, err := png.Decode(file)
	require.NoError(t, err)
	m := image.NewRGBA(decoded.Bounds())
	draw.Draw(m, m.Rect, decoded, image.Point{}, draw.Src)
	return m
}

// razorEdges counts the grey pixels that are far brighter than the one below.
func razorEdges(m *image.RGBA) (n int) {
	for y := height * 2 / 3; y < height-1; y++ {
		for x := range width {
			c, below := m.RGBAAt(x, y), m.RGBAAt(x, y+1)
			if max(c.R, c.G, c.B)-min(c.R, c.G, c.B) < 20 && int(c.G)-int(below.G) > 30 {
				n++
			}
		}
	}
	return n
}

func TestScene(t *testing.T) {
	binary, display := xtest.Build(t, "."), xtest.Start(t, width, height)
	still := func(flags ...string) *image.RGBA {
		file := filepath.Join(t.TempDir(), "still.png")
		process := display.Run(binary, append(flags, "-still", file)...)
		require.Zero(t, process.Wait(), process.Output())
		return read(t, file)
	}
	soft := still()
	assert.Less(t, razorEdges(soft), 20)
	assert.Greater(t, razorEdges(still("-hard")), 300)

	documented, apart := read(t, "../../docs/scene.png"), 0
	for i, v := range soft.Pix {
		if max(v, documented.Pix[i])-min(v, documented.Pix[i]) > 24 {
			apart++
		}
	}
	most, at := gltest.Difference(t, documented, soft)
	assert.Less(t, apart, 2000, "docs/scene.png is out of date, by up to %d at %v", most, at)

	playing := display.Run(binary)
	display.Await(playing, "both teams' fires", func(screen *image.RGBA) bool {
		var blue, green int
		for p := range slices.Chunk(screen.Pix, 4) {
			if r, g, b := int(p[0]), int(p[1]), int(p[2]); b > 200 && b > r+90 {
				blue++
			} else if g > 180 && g > max(r, b)+60 {
				green++
			}
		}
		return min(blue, green) > 500
	})
}
