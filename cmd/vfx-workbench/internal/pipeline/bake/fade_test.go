package bake

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// steady returns frames that are all the same, with an alpha that divides well.
func steady(n int) []image.Image {
	return slices.Repeat([]image.Image{filled(4, color.NRGBA{120, 60, 0, 240})}, n)
}

// alphasAfter bakes with some edits, and returns the alpha of each frame as it plays.
func alphasAfter(t *testing.T, req Request, edits setting.Edits) (alphas []int) {
	req.Edits = edits
	bake(t, req)
	for _, tile := range tiles(t, req) {
		alphas = append(alphas, int(tile.Pix[3]))
	}
	return alphas
}

func TestFadesAreEvenAndKeptUntilTurnedOff(t *testing.T) {
	req := studio(t, steady(7)...)
	assert.Equal(t, []int{80, 160, 240, 240, 180, 120, 60}, alphasAfter(t, req, setting.Edits{"fade-in": "2", "fade-out": "3"}))
	assert.False(t, bake(t, req).Changed)
	assert.Equal(t, []int{80, 160, 150, 120, 90, 60, 30}, alphasAfter(t, req, setting.Edits{"fade-out": "7"}), "the fainter counts")
	assert.Equal(t, []int{240, 240, 240, 120}, alphasAfter(t, req, setting.Edits{"fade-in": "0", "fade-out": "1", "resample": "4"}))

	req.set("fade-in", 5)
	_, err := Bake(t.Context(), req)
	assert.Equal(t, "--fade-in 5 is longer than the clip, which has 4 frames; give at most 4", flags.Error(err))
}

func TestAFadeDimsEveryKindOfArtAlike(t *testing.T) {
	for _, c := range []struct {
		alpha, blend string
		want         []byte
	}{
		{"straight", "alpha", []byte{120, 60, 0, 120}},
		{"straight", "additive", []byte{120, 60, 0, 120}},
		{"premultiplied", "alpha", []byte{60, 30, 0, 120}},
		{"premultiplied", "additive", []byte{60, 30, 0, 120}},
	} {
		req := studio(t, steady(2)...)
		req.Edits = setting.Edits{"fade-out": "1", "alpha": c.alpha, "blend": c.blend}
		bake(t, req)
		assert.Equal(t, c.want, tiles(t, req)[1].Pix[:4], c)
	}
}

func TestFadesLieWhereTheClipStartsAndEndsAsItPlays(t *testing.T) {
	req := studio(t, steady(4)...)
	assert.Equal(t, []int{120, 240, 160, 80}, alphasAfter(t, req, setting.Edits{"fade-in": "1", "fade-out": "2", "direction": "reverse"}))
	assert.Equal(t, []int{80, 160, 240, 240, 240, 160, 80}, alphasAfter(t, req, setting.Edits{"direction": "pingpong"}))

	tweak(t, func(l *atlasformat.Layer) { l.Direction = atlasformat.Forward })
	survey, err := Plan(t.Context(), req.Root)
	require.NoError(t, err)
	require.Len(t, survey.Due, 1)
	assert.Equal(t, []int{120, 240, 160, 80}, alphasAfter(t, survey.Due[0], nil))
}
