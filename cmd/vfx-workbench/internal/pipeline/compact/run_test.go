package compact

import (
	"context"
	"image"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestSameInputGivesSameBytes(t *testing.T) {
	source, root, other := write(t, everyKind(27)...), t.TempDir(), t.TempDir()
	for _, want := range []bool{true, false} {
		changed, err := attempt(t, source, root, within(64))
		require.NoError(t, err)
		assert.Equal(t, want, changed)
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	_, err := attempt(t, source, other, within(64))
	require.NoError(t, err)
	assert.Equal(t, tree(t, root), tree(t, other))
}

func TestOnlyPagesOfAnEarlierRunAreRemoved(t *testing.T) {
	source := write(t, everyKind(27)...)
	many, one := compacted(t, find(t, source)[0], within(48)), compacted(t, find(t, source)[0], Defaults())
	require.Greater(t, many.Pages, one.Pages)
	theirs := fstest.MapFS{"fx/0.png": {Data: []byte("theirs")}, "other/0.01234567.png": {Data: []byte("another atlas's")}}
	_, err := attempt(t, source, fixture.Write(t, many.root, theirs), Defaults())
	require.NoError(t, err)
	assert.Equal(t, tree(t, fixture.Write(t, one.root, theirs)), tree(t, many.root))
}

func TestSourcesAreNeverOverwritten(t *testing.T) {
	grid, otherGrid := write(t, fixture.Layer{ID: "a"}), write(t, fixture.Layer{ID: "b"})
	packed := compacted(t, find(t, grid)[0], Defaults()).root
	broken := fixture.Write(t, t.TempDir(), fstest.MapFS{manifestName: {Data: []byte("{,}")}})
	art := fixture.Write(t, t.TempDir(), fstest.MapFS{"boom/1.png": {Data: fixture.PNG(fixture.Noise(4, 4, 1))}})
	frames := filepath.Join(art, "boom")
	for _, c := range [][3]string{
		{grid, grid + "/fx/..", "is being read"}, {packed, packed, "is being read"},
		{grid, otherGrid, "someone's source"}, {grid, broken, "someone's source"},
		{frames, art, "among the frames"}, {frames, frames, "among the frames"},
	} {
		before := tree(t, c[1])
		_, err := attempt(t, c[0], c[1], within(4))
		assert.ErrorContains(t, err, c[2])
		assert.Equal(t, before, tree(t, c[1]))
	}
}

func TestSourceNamedLikeAPageIsKept(t *testing.T) {
	const name = "fx/0.01234567.png"
	dir := fixture.Write(t, t.TempDir(), fstest.MapFS{
		name:      {Data: fixture.PNG(fixture.Noise(4, 4, 1))},
		"fx.json": {Data: []byte(`{"meta":{"image":"` + name + `"},"frames":{"a":{"frame":{"x":0,"y":0,"w":4,"h":4}}}}`)},
	})
	_, err := attempt(t, filepath.Join(dir, "fx.json"), dir, Defaults())
	require.NoError(t, err)
	assert.FileExists(t, filepath.Join(dir, name))
}

func TestFailureLeavesTheOldOutputWhole(t *testing.T) {
	root := compactLayers(t, Defaults(), fixture.Layer{ID: "old"}).root
	source := fixture.Write(t, write(t, fixture.Layer{ID: "new"}), fixture.Atlas("zap", strip("a", nil, spot(32, image.Rect(1, 1, 30, 30), 1))))
	fixture.Write(t, root, fstest.MapFS{"zap": {Data: []byte("a file where the second atlas's pages go")}})
	before := tree(t, root)

	_, err := attempt(t, source, root, Defaults())
	assert.ErrorContains(t, err, "zap")
	_, err = attempt(t, source, root, within(16))
	assert.ErrorContains(t, err, "over the page size")

	ctx, cancel := context.WithCancel(t.Context())
	_, _, err = Run(ctx, find(t, source)[:1], root, Defaults(), func(int, int) { cancel() })
	assert.ErrorIs(t, err, context.Canceled)

	require.NoError(t, os.Truncate(filepath.Join(source, "zap", "a.png"), 100))
	_, err = attempt(t, source, root, Defaults())
	assert.ErrorContains(t, err, "zap/a.png")
	assert.Equal(t, before, tree(t, root))
}
