package frame

import (
	"image"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func TestViewIsUprightHoweverTheFrameIsStored(t *testing.T) {
	// Each letter is a texel's alpha, and a dot is clear. The frame lies within a border of others' texels.
	canvas := []string{".....", ".ab..", ".cd..", "....."}
	for rotation, stored := range map[atlasformat.Rotation][]string{
		atlasformat.Upright:          {"#####", "#ab.#", "#cd.#", "#####"},
		atlasformat.HalfTurn:         {"#####", "#.dc#", "#.ba#", "#####"},
		atlasformat.Clockwise:        {"####", "#ca#", "#db#", "#..#", "####"},
		atlasformat.CounterClockwise: {"####", "#..#", "#bd#", "#ac#", "####"},
	} {
		layer := AsLayer(0, spelled(stored))
		v := ViewOf(&layer, atlasformat.Frame{X: 1, Y: 1, W: len(stored[0]) - 2, H: len(stored) - 2, Rotation: rotation, OffsetX: 1, OffsetY: 1})
		assert.Equal(t, spelled(canvas), v.Cut(image.Rect(0, 0, 5, 4)), rotation)
		assert.Equal(t, spelled([]string{"d.", ".."}), v.Cut(image.Rect(2, 2, 4, 4)), rotation)
		assert.Equal(t, image.Rect(1, 1, 3, 3), v.Visible(atlasformat.Straight, atlasformat.BlendAlpha), rotation)
		assert.Equal(t, Pixel{A: 'c'}, v.At(image.Pt(1, 2)), rotation)
		assert.Zero(t, v.At(image.Pt(0, 2)), rotation)

		var read []byte
		for at, p := range v.Within(t.Context(), image.Rect(0, 0, 3, 9)) {
			assert.Equal(t, v.At(at), p)
			read = append(read, p.A)
		}
		assert.Equal(t, "abcd", string(read), rotation)
	}
}

func spelled(rows []string) texel.Image {
	m := texel.NewImage(len(rows[0]), len(rows))
	for i, letter := range []byte(strings.Join(rows, "")) {
		if letter != '.' {
			m.Pix[4*i+3] = letter
		}
	}
	return m
}
