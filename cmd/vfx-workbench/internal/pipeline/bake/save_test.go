package bake

import (
	"fmt"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func layers(t *testing.T) []atlasformat.Layer {
	m, err := guarded.ReadManifest(manifest)
	require.NoError(t, err)
	return m.Layers
}

func TestAnEditThatIsSavedDuringABakeIsKept(t *testing.T) {
	for _, id := range []string{"boom", "last", "new"} { // the edit is always to boom
		for moment, edited := 0, true; edited; moment++ {
			req, now := twoLayers(t), 0
			edited = false
			edit := func() {
				if now++; now == moment+1 {
					edited = true
					tweak(t, func(l *atlasformat.Layer) { l.Filter = atlasformat.FilterNearest })
				}
			}
			req.ID, req.Edits = id, setting.Edits{"tile": "2"}
			req.Progress = func(done, _ int) {
				if done == 0 {
					edit()
				}
			}
			_, err := Bake(store.Observe(t.Context(), edit), req)
			require.NoError(t, err)
			assert.Equal(t, edited, layers(t)[0].Filter == atlasformat.FilterNearest, "baking %s, moment %d", id, moment)
			assert.Equal(t, 2, tiles(t, req)[0].Width)
			require.True(t, edited || moment > 5)
		}
	}
}

func TestABakeGoesByAnEditOfItsOwnLayer(t *testing.T) {
	t.Setenv("SOURCE_DATE_EPOCH", "1")
	nearest := func() { tweak(t, func(l *atlasformat.Layer) { l.Filter = atlasformat.FilterNearest }) }
	req := twoLayers(t)
	req.Edits = setting.Edits{"tile": "2"}
	nearest()
	bake(t, req)
	want := snapshot(t)

	twoLayers(t)
	once := sync.OnceFunc(nearest)
	req.Progress = func(int, int) { once() }
	bake(t, req)
	assert.Equal(t, want, snapshot(t))
}

func TestAllGoesByTheManifestAsItIsWhenItWrites(t *testing.T) {
	for _, editAt := range []string{"the plan", "a", "c"} {
		requests := changedLayers(t, "fx/a", "fx/b", "fx/c")
		moved := fixture.Noise(6, 6, 9)
		edit := func() {
			_, err := Remove(t.Context(), "vfx", "fx", "a", Despite{})
			require.NoError(t, err)
			save(t, "moved/1.png", fixture.PNG(moved))
			bake(t, Request{Sources: []string{"moved"}, Root: "vfx", Category: "fx", ID: "b"})
		}
		if editAt == "the plan" {
			edit()
		}
		told, err := bakeAll(t.Context(), requests, func(req Request) {
			if req.ID == editAt {
				edit()
			}
		})
		require.NoError(t, err)
		assert.Equal(t, []string{"b", "c"}, told, editAt)
		assert.Equal(t, "b c", idsIn(t, "fx"), editAt)
		assert.NoFileExists(t, "vfx/fx/a.png")
		assert.Equal(t, pixels(moved), tiles(t, Request{Root: "vfx", Category: "fx", ID: "b"})[0], editAt)
		assert.Empty(t, due(t), editAt)
	}
}

func TestBakesAtOnceAllLand(t *testing.T) {
	req := studio(t, noise(2, 4, 4)...)
	var group errgroup.Group
	for i := range 12 {
		req := req
		req.ID = fmt.Sprint("clip", i)
		group.Go(func() error {
			_, err := Bake(t.Context(), req)
			return err
		})
	}
	require.NoError(t, group.Wait())
	assert.Len(t, layers(t), 12)
	req.ID = "clip0"
	assert.Len(t, tiles(t, req), 2)
}

func TestAKilledRemoveCanBeRunAgain(t *testing.T) {
	twoLayers(t)
	var states []map[string]string
	_, err := Remove(store.Observe(t.Context(), func() { states = append(states, snapshot(t)) }), "vfx", "fx", "boom", Despite{})
	require.NoError(t, err)
	done := snapshot(t)
	require.Greater(t, len(states), 3)
	for step, state := range states {
		t.Chdir(t.TempDir())
		for name, data := range state {
			save(t, name, []byte(data))
		}
		_, err := Remove(t.Context(), "vfx", "fx", "boom", Despite{})
		require.NoError(t, err, "step %d", step)
		assert.Equal(t, done, snapshot(t), "step %d", step)
	}
	save(t, boomImage, fixture.PNG(fixture.Noise(8, 8, 3)))
	_, err = Remove(t.Context(), "vfx", "fx", "boom", Despite{})
	assert.ErrorContains(t, err, "has no layer")
	assert.FileExists(t, boomImage, "it is somebody's art")
}
