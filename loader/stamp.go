package loader

import (
	"context"
	"embed"
	"errors"
	"io"
	"io/fs"
	"os"
	"reflect"
	"time"
)

// granularity is the coarsest step of file times, that of FAT. A file written
// this recently can change again and keep its time.
const granularity = 2 * time.Second

// stamp is what a Source said about a file just before it was read. The zero
// stamp vouches for nothing, so the file is read again and compared.
type stamp struct {
	// From a file system. Only the identity is taken from info, whose other
	// answers may follow the file, as those of an fstest.MapFS do.
	info               fs.FileInfo
	size, mtime, ctime int64

	// From a server.
	etag, modified string
	taken          time.Time
}

var errUnchanged = errors.New("unchanged")

// openIfChanged opens a file, or returns errUnchanged if known still holds.
func openIfChanged(ctx context.Context, src Source, name string, known stamp) (io.ReadCloser, stamp, error) {
	var current stamp
	switch src := src.(type) {
	case *httpSource:
		return src.openIfChanged(ctx, name, known)
	case fsSource:
		if current = src.stamp(name); current.sameFile(known) {
			return nil, known, errUnchanged
		}
	}
	body, err := src.Open(ctx, name)
	return body, current, err
}

func (s fsSource) stamp(name string) stamp {
	info, err := fs.Stat(s.fsys, name)
	if err != nil {
		return stamp{}
	}
	_, constant := s.fsys.(embed.FS)
	if !constant && (info.ModTime().IsZero() || recent(info.ModTime()) || recent(changeTime(info))) {
		return stamp{}
	}
	return stamp{info: info, size: info.Size(), mtime: info.ModTime().UnixNano(), ctime: changeTime(info).UnixNano()}
}

func recent(t time.Time) bool { return time.Since(t).Abs() <= granularity }

func (s stamp) sameFile(other stamp) bool {
	if s.info == nil || other.info == nil || s.size != other.size || s.mtime != other.mtime || s.ctime != other.ctime {
		return false
	}
	hasIdentity := os.SameFile(s.info, s.info)
	return !hasIdentity || os.SameFile(s.info, other.info)
}

// changeTime returns a Unix file's ctime, which a tool that restores the
// modification time cannot set back. Elsewhere it is the zero time.
func changeTime(info fs.FileInfo) time.Time {
	if sys := reflect.Indirect(reflect.ValueOf(info.Sys())); sys.Kind() == reflect.Struct {
		for _, name := range []string{"Ctim", "Ctimespec"} { // its name differs by system
			if field := sys.FieldByName(name); field.CanAddr() {
				if t, ok := field.Addr().Interface().(interface{ Unix() (int64, int64) }); ok {
					return time.Unix(t.Unix())
				}
			}
		}
	}
	return time.Time{}
}

func (s *httpSource) openIfChanged(ctx context.Context, name string, known stamp) (io.ReadCloser, stamp, error) {
	var conditions []header
	if known.etag != "" {
		conditions = []header{{"If-None-Match", known.etag}}
	} else if known.modified != "" {
		conditions = []header{{"If-Modified-Since", known.modified}}
	}
	d, err := s.start(ctx, name, conditions)
	if err != nil {
		return nil, stamp{}, err
	}
	answer := d.current.response
	if answer.status != statusNotModified {
		return d, answer.stamp(), nil
	}
	d.Close()
	// By date, "not modified" is also said of a file replaced by an older one.
	// Where the answer has no date to show that, only fetching now and then can.
	const audit = 5 * time.Second
	modified := answer.header("Last-Modified")
	if known.etag != "" || modified == known.modified || modified == "" && time.Since(known.taken) < audit {
		return nil, known, errUnchanged
	}
	return s.openIfChanged(ctx, name, stamp{})
}

func (r response) stamp() stamp {
	current := stamp{etag: r.header("ETag"), modified: r.header("Last-Modified"), taken: time.Now()}
	// Many servers make the ETag from the same time, so it is no safer.
	if modified, ok := parseDate(current.modified); ok && r.date().Sub(modified).Abs() <= granularity {
		return stamp{}
	}
	return current
}
