package bake

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestDamagedImageIsNoticedAndRebuilt(t *testing.T) {
	const image = "vfx/fx/boom.png"
	for name, c := range map[string]struct {
		damage func(t *testing.T)
		work   bool // it may be somebody's, so it takes Force
	}{
		"deleted":      {func(t *testing.T) { require.NoError(t, os.Remove(image)) }, false},
		"junk":         {func(t *testing.T) { save(t, image, []byte("junk")) }, false},
		"torn":         {func(t *testing.T) { save(t, image, []byte(snapshot(t)[image][:70])) }, false},
		"another size": {func(t *testing.T) { save(t, image, fixture.PNG(fixture.Noise(4, 2, 7))) }, true},
		"another grid": {func(t *testing.T) { tweak(t, func(l *atlasformat.Layer) { l.GridRows++ }) }, false},
	} {
		t.Run(name, func(t *testing.T) {
			req := studio(t, noise(2, 4, 4)...)
			bake(t, req)
			want := tiles(t, req)
			c.damage(t)
			other := req
			other.ID = "other"
			assert.Contains(t, said(bake(t, other)), "boom.png does not load")
			survey, err := Plan(t.Context(), "vfx")
			require.NoError(t, err)
			require.Len(t, survey.Due, 1)
			if c.work {
				refused(t, survey.Due[0], "retouched")
				survey.Due[0].Force = true
			}
			bake(t, survey.Due[0])
			assert.Equal(t, want, tiles(t, req))
		})
	}
}

func TestPlanReportsADamagedImageThatItCannotRebuild(t *testing.T) {
	studio(t)
	fixture.Write(t, "vfx", fixture.Atlas("fx", fixture.Layer{ID: "bad"}, fixture.Layer{ID: "good"}))
	save(t, "vfx/fx/bad.png", nil)
	survey, err := Plan(t.Context(), "vfx")
	assert.ErrorContains(t, err, "bad.png does not load")
	assert.Equal(t, Survey{NoSource: 1, Failed: 1}, survey)
}
