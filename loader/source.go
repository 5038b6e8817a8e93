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

// StampedSource is a [Source] that can tell when a file has not changed, so that [Watch] need
// not read it at each poll. [FS] and [HTTP] return one.
type StampedSource interface {
	Source
	// OpenStamped is like Open, and also returns the file's stamp: any text that changes
	// whenever the content does, such as a revision or a hash. An empty stamp promises
	// nothing, and the file is then read and compared.
	//
	// The stamp from the last poll comes as known. If it is not empty and still holds, the
	// reader is not read, and may be nil.
	OpenStamped(ctx context.Context, name, known string) (content io.ReadCloser, stamp string, err error)
}

// openStamped opens a file of any Source.
func openStamped(ctx context.Context, src Source, name, known string) (io.ReadCloser, string, error) {
	if src, ok := src.(StampedSource); ok {
		return src.OpenStamped(ctx, name, known)
	}
	content, err := src.Open(ctx, name)
	return content, "", err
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
