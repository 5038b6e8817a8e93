package workbench

import (
	"cmp"
	"context"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/chooser"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/prefs"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Remember has the workbench read what it keeps between runs from a file, and write it there.
func (ws *workspace) Remember(file string) { ws.prefsFile, ws.Prefs = file, prefs.Read(file) }

// remember changes Prefs, and then their file.
func (ws *workspace) remember(edit func(*prefs.Prefs)) {
	edit(&ws.Prefs)
	if file := ws.prefsFile; file != "" {
		ws.queue(toPrefs, "", func(context.Context, progress) func() {
			_ = prefs.Change(file, edit) // a home that cannot be written must not nag at every step
			return func() {}
		})
	}
}

// placeOf returns a location as it can be opened from any folder. An address loses its
// password and query, which must not lie about in a file.
func placeOf(location string) string {
	if u, err := url.Parse(location); err == nil && (u.Scheme == "http" || u.Scheme == "https") {
		u.User, u.RawQuery = nil, ""
		return u.String()
	}
	if location == "" {
		return ""
	}
	place, _ := filepath.Abs(location)
	return place
}

// beside returns the folder that holds a place, or else the working one.
func beside(place string) string {
	if filepath.IsAbs(place) {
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
func (ws *workspace) choose(r chooser.Request, use func(path string), typed func()) {
	show := ws.Chooser
	if show == nil {
		typed()
		return
	}
	if ws.choosing.running() {
		ws.Notice.say("Answer the dialog that is open first. It may be behind this window.")
		return
	}
	r.Dir = existingFolder(cmp.Or(r.Dir, beside(ws.place)))
	ws.choosing = ws.Jobs.start(r.Title, func(ctx context.Context, _ progress) func() {
		path, err := show(ctx, r)
		return func() {
			if err != nil && !errors.Is(err, context.Canceled) {
				ws.Chooser = nil
				ws.Notice.Complain(advice.Errorf("%w; type the path instead", err))
				typed()
			} else if path != "" {
				use(path)
			}
		}
	})
}

// typedPath undoes the quotes that file managers copy, and expands "~".
func typedPath(text string) string {
	text = strings.Trim(strings.TrimSpace(text), `"`)
	if rest, ok := strings.CutPrefix(text, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return filepath.Join(home, rest)
		}
	}
	return text
}
