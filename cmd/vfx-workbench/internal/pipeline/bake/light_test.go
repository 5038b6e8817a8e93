package bake

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func flatGrey(v uint8) image.Image {
	return fixture.Box(4, 4, image.Rect(0, 0, 4, 4), color.NRGBA{v, v, v, 200})
}

func TestLightIsRecordedKeptAndTurnedOff(t *testing.T) {
	t.Setenv("SOURCE_DATE_EPOCH", "1")
	req := studio(t)
	save(t, "art/f1.png", fixture.WithChunk(fixture.PNG(flatGrey(64)), "gAMA", []byte{0, 1, 0x86, 0xa0}))
	assert.Contains(t, said(bake(t, req)), "so its linear light looks too dark; bake it with --source-space linear")
	plain := snapshot(t)

	lit := req
	lit.set("source-space", imagefile.Linear)
	lit.set("exposure", 1.0)
	result := bake(t, lit)
	assert.NotContains(t, said(result), "gAMA")
	assert.Contains(t, string(result.Layer.Extra(provenance.Field)), `"sourceSpace":"linear","exposure":1`)
	assert.Equal(t, []byte{188, 188, 188, 200}, tiles(t, req)[0].Pix[:4])
	assert.False(t, bake(t, req).Changed, "both are kept")

	tweak(t, func(l *atlasformat.Layer) {
		r, _ := provenance.Of(l)
		r.Exposure = 0
		require.NoError(t, r.Store(l))
	})
	survey, err := Plan(t.Context(), req.Root)
	require.NoError(t, err)
	require.Len(t, survey.Due, 1)
	bake(t, survey.Due[0])
	assert.Equal(t, []byte{137, 137, 137, 200}, tiles(t, req)[0].Pix[:4])

	lit.set("source-space", imagefile.SRGB)
	lit.set("exposure", 0.0)
	bake(t, lit)
	assert.Equal(t, plain, snapshot(t))
}

func TestAlphaFollowsTheKindOfArt(t *testing.T) {
	fixture.NeedFFmpeg(t)
	req := studio(t, flatGrey(9))
	bake(t, req)
	save(t, "exr/1.exr", fixture.FlatEXR(4, 4, 0.5, 0.25, 0, 0).Bytes())
	glow := req
	glow.Sources = []string{"exr"}
	result := bake(t, glow)
	assert.Equal(t, atlasformat.Premultiplied, result.Layer.Alpha)
	assert.Contains(t, said(result), "now premultiplied")
	assert.Equal(t, []byte{188, 137, 0, 0}, tiles(t, req)[0].Pix[:4])

	glow.set("alpha", atlasformat.Straight)
	bake(t, glow)
	glow.unset("alpha")
	assert.Equal(t, atlasformat.Straight, bake(t, glow).Layer.Alpha, "what was given is kept")
	glow.set("alpha", atlasformat.Premultiplied)
	bake(t, glow)
	assert.Equal(t, atlasformat.Straight, bake(t, req).Layer.Alpha)
}

func TestAVideoBakesAtItsOwnRate(t *testing.T) {
	req := studio(t)
	req.Sources = []string{"boom.webm"}
	fixture.Video(t, "boom.webm", noise(12, 16, 16), "30000/1001", "-c:v libvpx-vp9 -pix_fmt yuva420p")
	layer := bake(t, req).Layer
	assert.Equal(t, 12, layer.FrameCount)
	assert.Equal(t, 29.97003, layer.FPS)
	assert.Nil(t, layer.Durations)
	assert.False(t, bake(t, req).Changed)
	assert.ErrorIs(t, (&store.Guard{Roots: []string{req.Root}}).Check("boom.webm", store.Own), store.ErrSource)
}

func TestPassesAreJoinedOnlyForALayerThatHasThem(t *testing.T) {
	req := studio(t, flatGrey(1), flatGrey(2))
	bake(t, req)
	for _, n := range []int{8, 9} {
		save(t, fmt.Sprintf("art/mv%d.png", n), fixture.PNG(flatGrey(3)))
	}
	assert.Equal(t, 4, bake(t, req).Layer.FrameCount)
	req.ID = "new"
	refused(t, req, "the sequences f, mv share frame numbers")
	_, err := os.Stat("vfx/fx/new.png")
	assert.ErrorIs(t, err, os.ErrNotExist)
}
