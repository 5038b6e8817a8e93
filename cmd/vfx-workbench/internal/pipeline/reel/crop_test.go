package reel

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func TestCropKeepsWhatAnyFrameShowsAndItsTiming(t *testing.T) {
	small, large := texel.NewImage(4, 4), texel.NewImage(8, 8)
	sequence := art.FromImages([]texel.Image{small, large})
	sequence.Durations = []float64{20, 50}
	whole := FromSequence(sequence, 2)
	_, err := Crop(t.Context(), whole)
	assert.ErrorIs(t, err, ErrBlank)

	small.Row(0, 0, 1)[3], large.Row(6, 3, 4)[3] = 255, 255
	cropped, err := Crop(t.Context(), whole)
	require.NoError(t, err)
	assert.Equal(t, image.Rect(2, 2, 4, 7), cropped.Kept)
	require.Len(t, cropped.Frames, 2)
	assert.Equal(t, []float64{20, 50}, []float64{cropped.Frames[0].Duration, cropped.Frames[1].Duration})
	assert.Equal(t, image.Rect(0, 0, 8, 8), whole.Kept)
}
