package motion

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func TestStoredVectorsKeepZeroAndTheirRange(t *testing.T) {
	f := Field{image.Rect(1, 0, 2, 1), []vector{{5, -5, 0, 2}}}
	m, span := texel.NewImage(2, 1), Range([]Field{f})
	f.Store(m, m.RGBA().Rect, span)
	assert.Equal(t, []byte{128, 128, 128, 128, 255, 1, 128, 179}, m.Pix)
	assert.InDeltaSlice(t, []float32{5, -5, 0, 2}, new(Load(m, image.Pt(3, 2), span).at(4, 2).parts())[:], span/254)
}

func TestResizedVectorsAreInTheNewPixels(t *testing.T) {
	f := newField(image.Rect(0, 0, 8, 8))
	for i := range f.vectors {
		f.vectors[i] = vector{8, 8, -4, -4}
	}
	small := f.Resized(image.Pt(32, 32), image.Pt(16, 8))
	assert.Equal(t, image.Rect(0, 0, 4, 2), small.rect)
	assert.InDeltaSlice(t, []float32{4, 2, -2, -1}, new(small.at(3, 1).parts())[:], 1e-4)
}
