package loader

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/bakestamp"
	"github.com/vfxatlas/vfxatlas/internal/filestamp"
)

// An atlas is several files, and a tool may replace them while they are being read. The
// pages of a packed manifest are named after their content, and a baked image has a stamp.
// Nothing ties any other image to its metadata, so that is looked at again after loading.

// checkStamp refuses an image that is from another bake than its manifest.
func (l *Layer) checkStamp(png []byte) error {
	if !bakestamp.Contradicts(png, l.record) {
		return nil
	}
	return fmt.Errorf("%s is from another bake than its manifest; load it again if a bake is under way, "+
		"and otherwise copy the two together, or run vfx-workbench bake --all", l.File)
}

// recordingSource notes the size and time of each file on disk that it opens.
type recordingSource struct {
	fsSource
	stamps sync.Map // by name
}

// recording returns a Source to describe an atlas from, and a function that reports
// whether the files that were read from it have changed since.
func recording(src Source) (Source, func(*Atlas) error) {
	files, _ := src.(fsSource)
	if _, ok := files.fsys.(fs.StatFS); !ok {
		return src, func(*Atlas) error { return nil }
	}
	s := &recordingSource{fsSource: files}
	return s, s.checkUnchanged
}

func (s *recordingSource) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	s.stamps.LoadOrStore(name, s.stampNow(name))
	return s.fsSource.Open(ctx, name)
}

func (s *recordingSource) stampNow(name string) string {
	info, err := fs.Stat(s.fsys, name)
	if err != nil {
		return ""
	}
	return filestamp.Of(info)
}

func (s *recordingSource) checkUnchanged(a *Atlas) error {
	handMade := a.Manifest != nil && a.Manifest.Format == atlasformat.Grid && slices.ContainsFunc(a.Layers, func(l Layer) bool { return l.record == "" })
	if a.Sheet == nil && !handMade {
		return nil
	}
	for name, stamp := range s.stamps.Range {
		if s.stampNow(name.(string)) != stamp {
			return fmt.Errorf("%s changed while the atlas was being loaded; load it again", name)
		}
	}
	return nil
}
