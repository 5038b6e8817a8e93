package loader

import (
	"context"
	"io"
)

// Source is where an atlas's files come from. [FS] and [HTTP] make one, or implement it for an
// archive of your own.
type Source interface {
	// Open returns the content of a file, whose name is a path below the atlas root with forward
	// slashes. It is called from several goroutines at once. When a load is cancelled, a reader
	// may be closed during a Read.
	Open(ctx context.Context, name string) (io.ReadCloser, error)
}

// locate returns name as the user would look for it.
func locate(src Source, name string) string {
	if src, ok := src.(interface{ locate(string) string }); ok {
		return src.locate(name)
	}
	return name
}

// release has src drop what it keeps between requests, so that a finished load
// leaves no goroutine behind.
func release(src Source) {
	if src, ok := src.(interface{ release() }); ok {
		src.release()
	}
}
