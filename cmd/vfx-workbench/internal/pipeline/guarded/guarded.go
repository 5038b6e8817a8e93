// Package guarded is the one reader of whole files. It refuses a file that is too
// large before taking memory for it, and never waits on a pipe or a device.
package guarded

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Reader reads files of one kind.
type Reader struct {
	Most   int64       // bytes
	Remedy advice.Text // for a file that is larger
}

var limits = atlasformat.Limits{}.WithDefaults()

// The readers for the loader's own default limits.
var (
	Image    = Reader{limits.FileBytes, advice.Textf("export it smaller")}
	Archive  = Reader{limits.FileBytes, advice.Textf("split it into smaller files")}
	Metadata = Reader{limits.MetadataBytes, advice.Textf("split the atlas")}
)

// File reads a file on disk.
func (r Reader) File(name string) ([]byte, error) { return r.FS(disk{}, name) }

// disk takes the system's own paths, which os.DirFS does not.
type disk struct{}

func (disk) Open(name string) (fs.File, error)     { return os.Open(name) }
func (disk) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// FS reads a file of fsys.
func (r Reader) FS(fsys fs.FS, name string) ([]byte, error) {
	info, err := fs.Stat(fsys, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file; put one in its place, or choose another", name)
	}
	file, err := fsys.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return r.Rest(name, file)
}

// Source reads a file of a loader's source.
func (r Reader) Source(ctx context.Context, source loader.Source, name string) ([]byte, error) {
	file, err := source.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return r.Rest(name, file)
}

// Rest reads an open file to its end.
func (r Reader) Rest(name string, file io.Reader) ([]byte, error) {
	size := statedSize(file)
	if size > r.Most {
		return nil, r.tooLarge(name)
	}
	// Most files are as long as they say, and then this is the only allocation.
	stated := bytes.NewBuffer(make([]byte, 0, min(size, limits.FileBytes)+bytes.MinRead))
	_, err := stated.ReadFrom(io.LimitReader(file, size))
	var more []byte
	if err == nil {
		more, err = io.ReadAll(io.LimitReader(file, r.Most-size+1))
	}
	switch {
	case err != nil:
		return nil, advice.Errorf("%s: %w", name, err)
	case int64(stated.Len()+len(more)) > r.Most:
		return nil, r.tooLarge(name)
	}
	return append(stated.Bytes(), more...), nil
}

func (r Reader) tooLarge(name string) error {
	return advice.Errorf("%s is larger than the limit of %s; %s", name, bytesize.Brief(r.Most), r.Remedy)
}

func statedSize(file io.Reader) int64 {
	switch file := file.(type) {
	case interface{ Size() int64 }:
		return max(file.Size(), 0)
	case fs.File:
		if info, err := file.Stat(); err == nil {
			return max(info.Size(), 0)
		}
	}
	return 0
}
