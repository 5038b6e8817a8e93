package bake

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// refused requires a bake to fail with those words, and to change no file.
func refused(t *testing.T, req Request, want string) {
	t.Helper()
	before := snapshot(t)
	_, err := Bake(t.Context(), req)
	assert.ErrorContains(t, err, want)
	assert.Equal(t, before, snapshot(t))
}

func TestUnlistedImageIsSparedUnlessAKilledBakeLeftIt(t *testing.T) {
	req := studio(t, noise(3, 4, 4)...)
	save(t, "vfx/fx/boom.png", fixture.PNG(fixture.Noise(8, 8, 7)))
	refused(t, req, "no layer lists it")

	require.NoError(t, os.RemoveAll("vfx"))
	bake(t, req)
	require.NoError(t, os.Remove(manifest))
	fixture.Write(t, "vfx", fixture.Atlas("fx", fixture.Layer{ID: "since", Tile: 4, Cols: 5, Rows: 1}))
	bake(t, req)
	assert.Len(t, tiles(t, req), 3)
}

func TestSourceFoldersAreNotWrittenTo(t *testing.T) {
	req := studio(t, noise(2, 4, 4)...)
	req.Root = "art"
	refused(t, req, "art is a source")

	req.Root = "."
	bake(t, req)
	save(t, "other/1.png", fixture.PNG(fixture.Noise(4, 4, 7)))
	for _, id := range []string{"f8", "new"} {
		refused(t, Request{Sources: []string{"other"}, Root: ".", Category: "art", ID: id}, "the source of fx/boom")
	}
}

func TestImageThatAnotherLayerCameFromIsSpared(t *testing.T) {
	req := studio(t, noise(1, 4, 4)...)
	bake(t, req)
	z := Request{Sources: []string{"vfx/fx/boom.png"}, Root: "vfx", Category: "fx", ID: "z"}
	z.set("grid", "1x1")
	bake(t, z)
	req.set("fps", 12)
	bake(t, req) // which leaves the image as it is
	req.set("tile", 2)
	refused(t, req, "the source of fx/z")
	_, err := Remove(t.Context(), "vfx", "fx", "boom")
	assert.ErrorContains(t, err, "the source of fx/z")
	assert.FileExists(t, "vfx/fx/boom.png")

	_, err = Remove(t.Context(), "vfx", "fx", "z")
	require.NoError(t, err)
	bake(t, req)
}
