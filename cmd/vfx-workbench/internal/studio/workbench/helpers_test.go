package workbench

import (
	"fmt"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// simulate runs a test on a simulated clock, which leaps ahead whenever all work is waiting for it.
func simulate(t *testing.T, test func(*testing.T)) {
	t.Parallel()
	synctest.Test(t, test)
}

// writeFiles dates the files by the simulated clock, which is the one that the watchers judge their age by.
func writeFiles(t *testing.T, dir string, files fstest.MapFS) string {
	fixture.Write(t, dir, files)
	for name := range files {
		require.NoError(t, os.Chtimes(filepath.Join(dir, name), time.Time{}, time.Now()))
	}
	return dir
}

// bench is a workbench over a folder. Playback moves only when the test calls pass.
type bench struct {
	*Workbench
	t   *testing.T
	dir string
}

type fields = map[string]any

// effects has a clip of each loop mode, all of four frames at 10 fps.
func effects() []fixture.Layer {
	return []fixture.Layer{
		{ID: "boom", Tile: 8, Cols: 4, Rows: 1, Fields: fields{"loopMode": "oneshot", "palette": []int{1, 2}}},
		{ID: "flämme", Tile: 8, Cols: 2, Rows: 2},
		{ID: "shield", Tile: 8, Cols: 4, Rows: 1, Fields: fields{"loopMode": "parameterized", "fps": 0}},
	}
}

func open(t *testing.T) *bench {
	return openAt(t, fixture.Write(t, t.TempDir(), fixture.Atlas("fx", effects()...)))
}

func openAt(t *testing.T, location string) *bench {
	b := &bench{New(func() {}), t, location}
	t.Cleanup(b.Close)
	b.Open(location)
	b.await("the load", func() bool { return len(b.Documents) > 0 })
	b.settle()
	return b
}

func (b *bench) await(what string, done func() bool) {
	b.t.Helper()
	for start := time.Now(); ; time.Sleep(10 * time.Millisecond) {
		if b.Update(b.now); done() {
			return
		}
		require.Less(b.t, time.Since(start), 30*time.Second, "waiting for %s; notice: %s", what, b.Notice.Text)
	}
}

func (b *bench) settle() {
	b.t.Helper()
	b.await("rest", func() bool { return !slices.ContainsFunc(b.Documents, (*Document).Busy) })
}

func (b *bench) pass(d time.Duration) { b.Update(b.now + d) }

func (b *bench) press(keys ...string) {
	for _, key := range keys {
		b.Press(key)
	}
}

func (b *bench) frame() int {
	m, _ := b.Moment()
	return m.Sample(b.Selected().Clip).Frame
}

func (b *bench) ids() (ids []string) {
	for _, item := range b.Items() {
		ids = append(ids, item.ID)
	}
	return ids
}

func (b *bench) read(name string) string {
	data, err := os.ReadFile(filepath.Join(b.dir, name))
	require.NoError(b.t, err)
	return string(data)
}

func (b *bench) put(name, data string) {
	writeFiles(b.t, b.dir, fstest.MapFS{name: {Data: []byte(data)}})
}

// rest waits for every job, and for what follows from it.
func (b *bench) rest() {
	b.t.Helper()
	b.await("the jobs", func() bool { return len(b.Jobs.Running()) == 0 && !b.Opening.Running() && b.writes.idle() })
	b.settle()
}

// succeed is rest, for work that must not be complained of.
func (b *bench) succeed() {
	b.t.Helper()
	b.rest()
	require.False(b.t, b.Notice.Bad, b.Notice.Text)
}

func (b *bench) awaitSelected(name string) {
	b.t.Helper()
	b.await(name, func() bool { return b.Selected().Name() == name })
	b.settle()
}

func (b *bench) layers() []atlasformat.Layer {
	b.t.Helper()
	m, err := atlasformat.Parse([]byte(b.read(manifest)))
	require.NoError(b.t, err)
	return m.Layers
}

func blob(frame int) *image.NRGBA {
	return fixture.Box(64, 64, image.Rect(20-frame, 20-frame, 44+frame, 44+frame), color.NRGBA{255, 160, 40, 200})
}

// paint writes frames into a folder.
func paint(t *testing.T, dir string, frames ...image.Image) string {
	files := fstest.MapFS{}
	for i, m := range frames {
		files[fmt.Sprintf("f%d.png", i)] = &fstest.MapFile{Data: fixture.PNG(m)}
	}
	return writeFiles(t, dir, files)
}

// openBaked opens an atlas whose clips fx/a and fx/b were baked from the folders ../a and ../b.
func openBaked(t *testing.T, frames ...image.Image) *bench {
	if frames == nil {
		frames = []image.Image{blob(0), blob(1), blob(2), blob(3)}
	}
	dir := t.TempDir()
	for _, id := range []string{"a", "b"} {
		source := paint(t, filepath.Join(dir, id), frames...)
		_, err := bake.Bake(t.Context(), bake.Request{Sources: []string{source}, Root: filepath.Join(dir, "vfx"), Category: "fx", ID: id})
		require.NoError(t, err)
	}
	return openAt(t, filepath.Join(dir, "vfx"))
}

// repaint changes the first frame of a clip's art.
func (b *bench) repaint(id string, m image.Image) { paint(b.t, filepath.Join(b.dir, "..", id), m) }

// holdLock keeps every writer of a folder waiting.
func holdLock(t *testing.T, root string) (release func()) {
	change, err := store.Begin(t.Context(), root, store.Guard{})
	require.NoError(t, err)
	return change.Close
}
