//go:build windows || (darwin && cgo)

package chooser

import (
	"context"
	"errors"
	"runtime"
	"strings"

	"github.com/sqweek/dialog"
)

// System returns the system's dialogs.
func System() Func { return native }

// native cannot close its dialog when ctx ends, so it only stops waiting for it.
func native(ctx context.Context, r Request) (string, error) {
	type answer struct {
		path string
		err  error
	}
	answered := make(chan answer, 1)
	go func() {
		runtime.LockOSThread() // a dialog of Windows belongs to its thread
		var a answer
		if r.Kind == NewFolder && runtime.GOOS == "darwin" { // its dialog for folders can make none, so a name is typed
			r.Kind, r.Dir = NewFile, strings.TrimSuffix(r.Dir, "/"+r.Name)
		}
		switch file := dialog.File().Title(r.Title).SetStartDir(r.Dir); r.Kind {
		case File:
			a.path, a.err = file.Load()
		case Folder, NewFolder:
			a.path, a.err = dialog.Directory().Title(r.Title).SetStartDir(r.Dir).Browse()
		case NewFile:
			a.path, a.err = file.SetStartFile(r.Name).Save()
		}
		if errors.Is(a.err, dialog.ErrCancelled) {
			a = answer{}
		}
		answered <- a
	}()
	select {
	case a := <-answered:
		return a.path, a.err
	case <-ctx.Done():
		return "", ctx.Err()
	}
}
