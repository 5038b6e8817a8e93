//go:build !js

package loader

import (
	"image"
	"os"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

const vectorsFile = "fx/b.motion.png"

func moving() fstest.MapFS {
	return fixture.Atlas("fx", spark, fixture.Sliding("a"), fixture.Sliding("b"))
}

func TestVectorsLoadUnpreparedIntoSlicesOfTheirOwn(t *testing.T) {
	var steps [][2]int
	atlas := mustLoad(t, FS(moving()), Prepare(Preparation{Linear: true, Mipmaps: true}),
		Progress(func(done, total int) { steps = append(steps, [2]int{done, total}) }))
	assert.Equal(t, [][2]int{{0, 5}, {1, 5}, {2, 5}, {3, 5}, {4, 5}, {5, 5}}, steps)
	require.Len(t, atlas.Motion.Layers, 2)
	assert.Equal(t, fixture.Pixels(fixture.Sliding("b").Motion), atlas.Motion.Layers[1].Pixels)
	assert.Nil(t, atlas.Clips[0].Motion)
	assert.Equal(t, 1, atlas.Clips[2].Motion.Fields[0].Layer)
	assert.EqualValues(t, 4*(96*32*3+24*8*2), atlas.TextureBytes())
	assert.Equal(t, image.Rect(0, 6, 32, 26), atlas.MotionBounds(&atlas.Clips[2], 0))
	assert.Zero(t, atlas.MotionBounds(&atlas.Clips[2], 2))
}

func TestOnlyFetchesTheVectorsOfItsClips(t *testing.T) {
	source := FS(changed(moving(), "fx/a.motion.png", nil))
	assert.Nil(t, mustLoad(t, source, Only("spark")).Motion)
	atlas := mustLoad(t, source, Only("b"))
	require.Len(t, atlas.Motion.Layers, 1)
	assert.Equal(t, 0, atlas.Clips[0].Motion.Fields[0].Layer)
	_ = refused(t, source, []Option{Only("a")}, `layers[1] "a"`, "fx/a.motion.png")
}

func TestBadVectorsFailTheirClip(t *testing.T) {
	source := FS(changed(moving(), vectorsFile, fixture.PNG(fixture.Noise(4, 4, 1))))
	_ = refused(t, source, nil, `fx.manifest.json: layers[2] "b": fx/b.motion.png is 4x4, but its 3x1 grid of 8 px tiles needs 24x8`)
	atlas := mustLoad(t, source, Partial())
	require.Len(t, atlas.Failed, 1)
	assert.Equal(t, []any{2, "b", vectorsFile}, []any{atlas.Failed[0].Position, atlas.Failed[0].Clip, atlas.Failed[0].File})
	assert.Len(t, atlas.Clips, 2)
	_, err := atlas.Prepare(Preparation{})
	require.NoError(t, err)

	atlas.Clips[1].Motion.Fields[0].X = 99
	_, err = atlas.Prepare(Preparation{})
	require.ErrorContains(t, err, `clip "a": Motion needs`)
}

func TestWatchSeesAChangeOfTheVectorsAlone(t *testing.T) {
	dir := fixture.Write(t, t.TempDir(), moving())
	updates := Watch(t.Context(), FS(os.DirFS(dir)), "fx", PollInterval(time.Millisecond), Partial())
	require.NoError(t, next(t, updates).Err)
	vectors := fixture.Noise(24, 8, 2)
	fixture.Write(t, dir, fstest.MapFS{vectorsFile: {Data: fixture.PNG(vectors)}})
	assert.Equal(t, fixture.Pixels(vectors), next(t, updates).Atlas.Motion.Layers[1].Pixels)
	require.NoError(t, os.Remove(dir+"/"+vectorsFile))
	assert.ErrorContains(t, next(t, updates).Err, vectorsFile)
}
