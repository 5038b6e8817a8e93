package provenance

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/filestamp"
)

// Freshness is how a layer stands to its art. It is zero for one that records none.
type Freshness struct {
	Stale   string // why the layer is out of date, if it is
	Missing bool   // the art is gone, as in a checkout that holds none
	// Stamp changes with the art's files. Steady says that they have stopped changing.
	Stamp  uint64
	Steady bool
}

// SourceWatcher answers [Stale] again and again for the layers of one category. It reads art
// only when its sizes or times have changed. One goroutine at a time may use it.
type SourceWatcher struct {
	Root string
	last map[string]lastCheck // by id
}

// lastCheck is what reading a layer's art found, and what that depended on.
type lastCheck struct {
	Freshness
	record    string
	changedAt time.Time // when the stamp was first seen
	settled   bool      // the art was old enough for its stamp to be trusted
}

// steadyAfter is longer than the gaps between the files of one export.
const steadyAfter = 500 * time.Millisecond

// Check returns how a layer stands now.
func (w *SourceWatcher) Check(ctx context.Context, layer *atlasformat.Layer) Freshness {
	r, _ := Of(layer)
	if len(r.Paths) == 0 || layer.IsPacked() {
		return Freshness{}
	}
	sources, _ := r.Sources(w.Root)
	files, _, err := r.Files(sources)
	if err != nil {
		files = sources // so that an empty folder differs from one that is gone
	}
	stamp, settled := filestamp.Sum(files)
	c, record := w.last[layer.ComponentID], string(layer.Extra(Field))
	changed := c.Stamp != stamp
	if changed {
		c.changedAt = time.Now()
	}
	if changed || c.record != record || settled && !c.settled {
		reason, err := Stale(ctx, w.Root, layer)
		c.Freshness = Freshness{Stale: reason, Missing: errors.Is(err, fs.ErrNotExist), Stamp: stamp}
		c.record, c.settled = record, settled
		if err != nil && !c.Missing {
			c.Stale = fmt.Sprintf("its art cannot be read: %v", err)
		}
	}
	c.Steady = time.Since(c.changedAt) >= steadyAfter
	if w.last == nil {
		w.last = map[string]lastCheck{}
	}
	w.last[layer.ComponentID] = c
	return c.Freshness
}
