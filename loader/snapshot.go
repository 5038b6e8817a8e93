package loader

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/ktx2"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader/internal/httpget"
)

// snapshot is a copy of an atlas's files. Loading from it as a Source gives what
// the origin would have given, had nothing changed in the meantime.
type snapshot struct {
	origin    Source
	options   options
	oversize  chan struct{}
	described *Atlas   // nil if the files describe none
	metadata  []string // the files that described was made from

	mu       sync.Mutex
	versions map[string]*version
	earlier  map[string]*version // those of the snapshot before, while this is taken
}

// version is what reading one file gave. It does not change once made.
type version struct {
	data   []byte // only the start, if err is set
	err    error
	opened bool   // whether err came after opening
	stamp  string // from a [StampedSource]
}

// takeSnapshot copies the named file and the images that it lists. What has not
// changed since before, which may be nil, is neither read nor parsed again.
func takeSnapshot(ctx context.Context, src Source, name string, o options, before *snapshot) *snapshot {
	s := &snapshot{origin: src, options: o, oversize: make(chan struct{}, 1), versions: map[string]*version{}}
	if before != nil {
		s.earlier = before.versions
	}
	changed := func(name string) bool { return !s.version(ctx, name).equal(s.earlier[name]) }
	if before != nil && !slices.ContainsFunc(before.metadata, changed) {
		s.described = before.described
	} else if atlas, err := describe(ctx, s, name, o); err == nil {
		s.described = atlas
	}
	s.metadata = slices.Collect(maps.Keys(s.versions))
	if s.described != nil {
		for _, part := range s.described.parts() {
			_ = eachLayer(ctx, part, o.workers, func(ctx context.Context, i int) error {
				s.version(ctx, part.Layers[i].File) // an error is kept in the version, for the load to report
				return nil
			})
		}
	}
	s.earlier = nil
	return s
}

func (s *snapshot) equal(other *snapshot) bool {
	return maps.EqualFunc(s.versions, other.versions, (*version).equal)
}

// version returns the snapshot's copy of a file, taking it on first use.
func (s *snapshot) version(ctx context.Context, name string) *version {
	s.mu.Lock()
	v := s.versions[name]
	s.mu.Unlock()
	if v == nil {
		v = s.read(ctx, name, s.earlier[name])
		s.mu.Lock()
		s.versions[name] = v
		s.mu.Unlock()
	}
	return v
}

func (s *snapshot) read(ctx context.Context, name string, old *version) *version {
	known := ""
	if old != nil {
		known = old.stamp
	}
	body, current, err := openStamped(ctx, s.origin, name, known)
	if err != nil {
		return &version{err: withFileName(name, err)}
	}
	if known != "" && current == known {
		if body != nil {
			body.Close()
		}
		return old
	}
	f, err := readHead(ctx, name, body)
	if err != nil {
		return &version{err: err}
	}
	defer f.close()

	b := metadataBudget(s.options.limits)
	if size, err := pngSize(f.head); err == nil {
		b = imageBudget(texel.RGBA8.Bytes(size.X, size.Y, 1), s.options, s.oversize)
	} else if header, err := ktx2.ReadHeader(f.head); err == nil {
		b = imageBudget(header.LevelBytes(0), s.options, s.oversize)
	} else if s.options.pageFormats.of(f) != nil {
		b = imageBudget(0, s.options, s.oversize)
	}
	data, err := f.readAll(ctx, b)
	if err == nil {
		return &version{data: data, opened: true, stamp: current}
	}
	if !errors.As(err, new(*atlasformat.LimitError)) {
		current = "" // the same file may read well next time
	}
	return &version{data: f.head, err: err, opened: true, stamp: current}
}

func (v *version) equal(other *version) bool {
	switch {
	case other == nil:
		return false
	case v.err != nil || other.err != nil:
		return failureKind(v.err) == failureKind(other.err)
	}
	// An error page may hold the time or a nonce.
	return bytes.Equal(v.data, other.data) || isWebPage(v.data) && isWebPage(other.data)
}

// failureKind classifies an error, so that two polls can be seen to have failed alike.
// Messages would not do: they may hold a port or a request's number.
func failureKind(err error) string {
	if status, ok := errors.AsType[*httpget.StatusError](err); ok && !status.Temporary() {
		return status.Error()
	}
	if large, ok := errors.AsType[*atlasformat.LimitError](err); ok {
		return large.Limit
	}
	for _, kind := range []error{nil, fs.ErrNotExist, fs.ErrPermission} {
		if errors.Is(err, kind) {
			return fmt.Sprint(kind)
		}
	}
	return "out of reach"
}

func (s *snapshot) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	v := s.version(ctx, name)
	if !v.opened {
		return nil, v.err
	}
	return replay{bytes.NewReader(v.data), v.err}, nil
}

func (s *snapshot) locate(name string) string { return locate(s.origin, name) }

// replay reads as a file once did, up to the same end.
type replay struct {
	data *bytes.Reader
	err  error
}

func (r replay) Read(p []byte) (int, error) {
	if r.err != nil && r.data.Len() == 0 {
		return 0, r.err
	}
	return r.data.Read(p)
}

func (r replay) Size() int64 { return r.data.Size() }

func (replay) Close() error { return nil }
