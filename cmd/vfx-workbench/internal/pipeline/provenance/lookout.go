package provenance

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
)

// Freshness is how a layer stands to its art. It is zero for one that records none.
type Freshness struct {
	Stale   string // why the layer is out of date, if it is
	Missing bool   // the art is gone, as in a checkout that holds none
	// Stamp changes with the art's files. Steady says that they have stopped changing.
	Stamp  uint64
	Steady bool
}

// Lookout answers [Stale] again and again for the layers of one category. It reads art
// only when its sizes or times have changed. One goroutine at a time may use it.
type Lookout struct {
	Root  string
	known map[string]sighting // by id
}

type sighting struct {
	Freshness
	record string
	since  time.Time // when the stamp was first seen
	sure   bool
}

const (
	// steadyAfter is longer than the gaps between the files of one export.
	steadyAfter = 500 * time.Millisecond
	// A file that was this new when it was read can have changed again and kept its time.
	granularity = 2 * time.Second
)

// Look returns how a layer stands now.
func (l *Lookout) Look(ctx context.Context, layer *atlasformat.Layer) Freshness {
	r, _ := Of(layer)
	if len(r.Paths) == 0 || layer.IsPacked() {
		return Freshness{}
	}
	stamp, newest := l.stamp(r)
	s, record := l.known[layer.ComponentID], string(layer.Extra(Field))
	changed, aged := s.Stamp != stamp, time.Since(newest).Abs() > granularity
	if changed {
		s.since = time.Now()
	}
	if changed || s.record != record || aged && !s.sure {
		_, reason, err := Examine(ctx, l.Root, layer)
		s.Freshness = Freshness{Stale: reason, Missing: errors.Is(err, fs.ErrNotExist), Stamp: stamp}
		if s.record, s.sure = record, aged; err != nil && !s.Missing {
			s.Stale = fmt.Sprintf("its art cannot be read: %v", err)
		}
	}
	if s.Steady = time.Since(s.since) >= steadyAfter; l.known == nil {
		l.known = map[string]sighting{}
	}
	l.known[layer.ComponentID] = s
	return s.Freshness
}

// stamp sums up the names, sizes and times of the art. It also returns the latest time.
func (l *Lookout) stamp(r Record) (stamp uint64, newest time.Time) {
	sources, _ := r.Sources(l.Root)
	files, err := art.List(sources)
	sum := fnv.New64a()
	fmt.Fprintln(sum, err)
	for _, file := range files {
		if info, err := os.Stat(file); err == nil {
			fmt.Fprintln(sum, file, info.Size(), info.ModTime().UnixNano())
			if info.ModTime().After(newest) {
				newest = info.ModTime()
			}
		}
	}
	return sum.Sum64(), newest
}
