package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/chooser"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/prefs"
)

// Remember has the workbench read what it keeps between runs from a file, and write it there.
func (w *Workbench) Remember(file string) { w.prefsFile, w.Prefs = file, prefs.Read(file) }

// remember changes Prefs, and then their file.
func (w *Workbench) remember(edit func(*prefs.Prefs)) {
	if edit(&w.Prefs); w.prefsFile == "" {
		return
	}
	earlier, done := w.remembering, make(chan struct{})
	w.remembering = done
	w.workers.Go(func() {
		defer close(done)
		if earlier != nil {
			<-earlier
		}
		_ = prefs.Change(w.prefsFile, edit) // a home that cannot be written must not nag at every step
	})
}

// place returns the location as it can be opened from any folder. An address loses its
// password and query, which must not lie about in a file.
func (w *Workbench) place() string {
	if u, err := url.Parse(w.Location); err == nil && (u.Scheme == "http" || u.Scheme == "https") {
		u.User, u.RawQuery = nil, ""
		return u.String()
	}
	if w.Location == "" {
		return ""
	}
	place, _ := filepath.Abs(w.Location)
	return place
}

// nearby returns the folder that holds what is open, or else the working one.
func (w *Workbench) nearby() string {
	if place := w.place(); filepath.IsAbs(place) {
		return filepath.Dir(place)
	}
	dir, _ := os.Getwd()
	return dir
}

// existingFolder returns the nearest folder, from path up, that a dialog can start in.
func existingFolder(path string) string {
	path, _ = filepath.Abs(path)
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			break
		}
	}
	return path
}

// choose shows the system's dialog, and gives the answer to use. Where there is no such
// dialog, or it fails, typed asks in another way.
func (w *Workbench) choose(r chooser.Request, use func(path string), typed func()) {
	show := w.Chooser
	if show == nil {
		typed()
		return
	}
	if w.Running(w.choosing) {
		w.say("Answer the dialog that is open first. It may be behind this window.")
		return
	}
	r.Dir = existingFolder(cmp.Or(r.Dir, w.nearby()))
	w.choosing = w.start(w.life, r.Title, func(ctx context.Context, _ progress) func() {
		path, err := show(ctx, r)
		return func() {
			if err != nil && !errors.Is(err, context.Canceled) {
				w.Chooser = nil
				w.Complain(fmt.Errorf("%w; type the path instead", err))
				typed()
			} else if path != "" {
				use(path)
			}
		}
	})
}

func (w *Workbench) askOpen() { w.Dialog = Dialog{Kind: AskOpen, Path: w.Location} }

func (w *Workbench) chooseFile() {
	w.choose(chooser.Request{Kind: chooser.File, Title: "Open a manifest, a sheet or an animation"}, w.Open, w.askOpen)
}

func (w *Workbench) chooseFolder() {
	w.choose(chooser.Request{Kind: chooser.Folder, Title: "Open an atlas or a folder of frames"}, w.Open, w.askOpen)
}

func (w *Workbench) choosePicture() {
	w.choose(chooser.Request{Kind: chooser.File, Title: "Choose a background picture"}, w.LoadPicture,
		func() { w.Dialog = Dialog{Kind: AskPicture} })
}

// chooseOutput asks for the folder that the open panel writes to.
func (w *Workbench) chooseOutput() {
	folder, title := &w.Ship.How.Folder, "Choose the folder to ship to"
	if form := w.BakeForm(); form != nil {
		folder, title = &form.Root, "Choose the atlas's folder"
	}
	w.choose(chooser.Request{Kind: chooser.Folder, Title: title, Dir: typedPath(*folder)},
		func(path string) { *folder = path }, func() { w.Focus = FolderField })
}

func (w *Workbench) hasOutput() bool {
	form := w.BakeForm()
	return w.Task == ShipTask || form != nil && form.IsNew()
}
