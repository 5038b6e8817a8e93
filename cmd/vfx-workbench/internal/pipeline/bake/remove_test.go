package bake

import (
	"maps"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestKilledRemoveCanBeRunAgain(t *testing.T) {
	const image = "vfx/fx/boom.png"
	remove := func() error {
		_, err := Remove(t.Context(), "vfx", "fx", "boom")
		return err
	}
	for _, baked := range []bool{true, false} {
		req := studio(t, noise(2, 4, 4)...)
		if fixture.Write(t, "vfx", fixture.Atlas("fx", fixture.Layer{ID: "boom"}, fixture.Layer{ID: "other"})); baked {
			bake(t, req)
		}
		before, r := snapshot(t), newRemoval("vfx", "fx", "boom")
		require.NoError(t, remove())
		after := snapshot(t)
		require.Len(t, after, len(before)-1)
		assert.ErrorContains(t, remove(), "has no layer")

		note, png := map[string]string{"vfx/" + r.note: string(r.digest())}, map[string]string{image: before[image]}
		states := [][]map[string]string{{before, note}, {note, png}, {note}}
		if baked {
			states = append(states, []map[string]string{png}) // the first release wrote no note
		}
		for _, state := range states {
			for _, files := range state {
				for name, data := range maps.All(files) {
					save(t, name, []byte(data))
				}
			}
			require.NoError(t, remove())
			assert.Equal(t, after, snapshot(t))
		}

		save(t, image, fixture.PNG(fixture.Noise(8, 8, 3)))
		require.NoError(t, os.WriteFile("vfx/"+r.note, r.digest(), 0o666))
		assert.ErrorContains(t, remove(), "has no layer")
		assert.FileExists(t, image, "it is somebody's art")
	}
}
