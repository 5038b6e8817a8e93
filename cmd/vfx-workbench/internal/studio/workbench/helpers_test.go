package workbench

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// bench is a workbench over a folder, with a clock that only the test moves.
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
	for start := time.Now(); ; time.Sleep(2 * time.Millisecond) {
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
	require.NoError(b.t, os.WriteFile(filepath.Join(b.dir, name), []byte(data), 0o666))
}
