package catalog

import (
	"bytes"
	"context"
	"io"
	"io/fs"
)

// Memory is a [loader.Source] of files that are not on disk, by name.
type Memory map[string][]byte

// Open implements [loader.Source].
func (m Memory) Open(_ context.Context, name string) (io.ReadCloser, error) {
	data, ok := m[name]
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return io.NopCloser(bytes.NewReader(data)), nil
}
