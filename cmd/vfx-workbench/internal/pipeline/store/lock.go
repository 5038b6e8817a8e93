package store

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/gofrs/flock"
)

// errRemoved means that the writer before made the folder, failed, and took it away.
var errRemoved = errors.New("the folder was removed")

// lock waits for the folder's lock, which the system frees if its holder dies.
// Locking the folder itself leaves nothing among the assets. Windows and some
// network file systems cannot, and get a hidden file instead.
func lock(ctx context.Context, dir string) (unlock func(), err error) {
	for _, l := range []*flock.Flock{
		flock.New(dir, flock.SetFlag(os.O_RDONLY)),
		flock.New(filepath.Join(dir, ".vfxatlas.lock"), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666)),
	} {
		_, err = l.TryLockContext(ctx, 10*time.Millisecond)
		switch {
		case err == nil && inPlace(l):
			return func() {
				_ = l.Unlock()
				if runtime.GOOS == "windows" && l.Path() != dir {
					os.Remove(l.Path()) // which Windows refuses while another writer has it open
				}
			}, nil
		case err == nil || errors.Is(err, fs.ErrNotExist) && l.Path() == dir:
			_ = l.Unlock()
			return nil, errRemoved
		case ctx.Err() != nil:
			return nil, ctx.Err()
		}
	}
	return nil, writeError(dir, err)
}

// inPlace reports whether the path still leads to what was locked.
func inPlace(l *flock.Flock) bool {
	held, err := l.Stat()
	now, missing := os.Stat(l.Path())
	return missing == nil && (err != nil || os.SameFile(held, now))
}
