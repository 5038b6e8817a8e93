package reel

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func TestDroppedFramesFadeAsACrossFadeWould(t *testing.T) {
	sheet := texel.Image{Pix: bytes.Repeat([]byte{240}, 4*6), Width: 6, Height: 1}
	r, err := Resample(3, true)(t.Context(), FromSheet(sheet, grid.Grid{Cols: 6, Rows: 1}))
	require.NoError(t, err)
	r, err = Fade(0, 2, atlasformat.Forward)(t.Context(), r)
	require.NoError(t, err)
	var alphas []byte
	for _, kept := range r.Frames {
		for _, f := range append([]Frame{kept}, kept.Dropped...) {
			m, _, err := f.Load(t.Context())
			require.NoError(t, err)
			alphas = append(alphas, m.Pix[3])
		}
	}
	assert.Equal(t, []byte{240, 200, 160, 120, 80, 160}, alphas, "the last is on its way to the first")
}
