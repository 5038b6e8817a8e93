package loader

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

// file is an open file of a Source, whose start has been read.
type file struct {
	name  string
	head  []byte // enough for an image's header, unless the file is shorter
	body  io.Reader
	size  int64 // as the Source claims it, or 0
	close func()
}

func open(ctx context.Context, src Source, name string) (*file, error) {
	body, err := src.Open(ctx, name)
	if err != nil {
		return nil, withFileName(name, err)
	}
	return readHead(ctx, name, body)
}

// readHead reads the start of body, which it takes over.
func readHead(ctx context.Context, name string, body io.ReadCloser) (_ *file, err error) {
	if body == nil {
		return nil, setupError(name + ": the Source's Open returned neither a reader nor an error; return one")
	}
	// Closing is the only way to interrupt a Read that blocks.
	interrupted := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		body.Close()
		close(interrupted)
	})
	f := &file{name: name, body: body, size: claimedSize(body), close: func() {
		if stop() {
			body.Close()
		} else {
			<-interrupted
		}
	}}
	if f.head, err = f.fill(ctx, make([]byte, headBytes)); err != nil {
		f.close()
		return nil, err
	}
	return f, nil
}

// withFileName makes sure that an error from a caller's Source says which file.
func withFileName(name string, err error) error {
	if errors.As(err, new(*fs.PathError)) || errors.As(err, new(*atlasformat.LimitError)) {
		return err
	}
	return advice.Errorf("%s: %w", name, err)
}

func claimedSize(body io.Reader) int64 {
	switch body := body.(type) {
	case interface{ Size() int64 }:
		return max(body.Size(), 0)
	case fs.File:
		if info, err := body.Stat(); err == nil {
			return max(info.Size(), 0)
		}
	}
	return 0
}

// fill reads into buffer until it is full or the file ends. Unlike io.ReadFull
// it tells a short file from a broken transfer.
func (f *file) fill(ctx context.Context, buffer []byte) ([]byte, error) {
	const mostEmptyReads = 100
	n := 0
	for empty := 0; n < len(buffer); {
		more, err := f.body.Read(buffer[n:])
		n += more
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a broken transfer
			break
		}
		empty++
		if more > 0 {
			empty = 0
		}
		if err == nil && empty == mostEmptyReads {
			err = io.ErrNoProgress
		}
		if err == nil {
			err = ctx.Err()
		}
		if err != nil {
			return nil, withFileName(f.name, err)
		}
	}
	return buffer[:n], nil
}

// budget bounds the reading of one file.
type budget struct {
	most  int64
	limit string // the field of Limits that most came from
	// Only the holder of oversize's one slot may read past the expected size, so
	// that many endless bodies at once cost no more memory than one.
	expected int64
	oversize chan struct{}
}

func (b budget) passedBy(name string) error {
	return pastLimit(b.limit, "%s is larger than the limit of %s; make it smaller", name, bytesize.Brief(b.most))
}

// readAll returns the whole file, head included. Memory grows with what
// arrives, not with what is claimed, and is joined only once the end is seen.
func (f *file) readAll(ctx context.Context, b budget) ([]byte, error) {
	if max(f.size, int64(len(f.head))) > b.most {
		return nil, b.passedBy(f.name)
	}
	const leastChunk, mostChunk = 64 << 10, 16 << 20
	size := int64(leastChunk)
	if f.size > int64(len(f.head)) {
		size = min(f.size+1, max(b.expected, leastChunk)) // the extra byte finds the end
	}
	var chunks [][]byte
	for start, total, waited := f.head, int64(0), false; ; start = nil {
		if total > b.expected && b.oversize != nil && !waited {
			select {
			case b.oversize <- struct{}{}:
				defer func() { <-b.oversize }()
				waited = true
			case <-ctx.Done():
				return nil, ctx.Err()
			}
		}
		chunk := allocate(int(size))
		read, err := f.fill(ctx, chunk[copy(chunk, start):])
		if err != nil {
			return nil, err
		}
		chunk = chunk[:len(start)+len(read)]
		chunks, total = append(chunks, chunk), total+int64(len(chunk))
		switch {
		case total > b.most:
			return nil, b.passedBy(f.name)
		case int64(len(chunk)) == size:
			size = min(max(total, leastChunk), mostChunk)
		case len(chunks) == 1:
			return chunk, nil
		default:
			return bytes.Join(chunks, nil), nil
		}
	}
}
