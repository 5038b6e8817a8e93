package loader

import (
	"context"
	"embed"
	"errors"
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"reflect"
	"strings"
	"time"

	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/filestamp"
)

// FS returns a Source that reads from the root of fsys: an [os.DirFS], an
// [embed.FS], a zip.Reader, or any other.
func FS(fsys fs.FS) Source {
	if fsys == nil {
		return nil
	}
	return fsSource{fsys}
}

type fsSource struct{ fsys fs.FS }

func (s fsSource) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	f, err := s.fsys.Open(name)
	if err == nil {
		return f, nil
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	if errors.Is(err, fs.ErrNotExist) {
		if other, ok := s.otherCase(name); ok {
			err = advice.Errorf("%w, but %s differs only in letter case; rename one to match", err, other)
		} else if _, embedded := s.fsys.(embed.FS); embedded && path.Dir(name) == "." {
			err = advice.Errorf("%w; if it was embedded within a folder, make that the root with fs.Sub", err)
		}
	}
	return nil, &fs.PathError{Op: "open", Path: s.locate(name), Err: err}
}

func (s fsSource) OpenStamped(ctx context.Context, name, known string) (io.ReadCloser, string, error) {
	stamp := s.stamp(name) // before opening, so that a change in between is seen next time
	if stamp != "" && stamp == known {
		return nil, stamp, nil
	}
	content, err := s.Open(ctx, name)
	return content, stamp, err
}

func (s fsSource) stamp(name string) string {
	if _, embedded := s.fsys.(embed.FS); embedded {
		return "embedded" // and so never changes
	}
	info, err := fs.Stat(s.fsys, name)
	if err != nil || info.ModTime().IsZero() || !filestamp.Settled(info.ModTime(), time.Now()) {
		return ""
	}
	return filestamp.Of(info)
}

func (s fsSource) locate(name string) string {
	// An os.DirFS is its folder's name, which its own errors leave out.
	if root := reflect.ValueOf(s.fsys); root.Kind() == reflect.String {
		return filepath.Join(root.String(), name)
	}
	return name
}

// otherCase finds the file that name would open where letter case is ignored.
func (s fsSource) otherCase(name string) (string, bool) {
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := fs.ReadDir(s.fsys, found)
		match := ""
		for _, entry := range entries {
			if entry.Name() == part || match == "" && strings.EqualFold(entry.Name(), part) {
				match = entry.Name()
			}
		}
		if match == "" {
			return "", false
		}
		found = path.Join(found, match)
	}
	return found, found != name
}
