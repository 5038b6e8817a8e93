// Command canvas is the workbench in a page, compiled to WebAssembly.
package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"syscall/js"
	"testing/fstest"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/host"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/views"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/web/index"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

// page is what site/workbench.js offers.
var page = js.Global().Get("page")

func main() {
	if err := run(context.Background()); err != nil {
		page.Call("say", err.Error())
	}
}

func run(ctx context.Context) error {
	served, err := readIndex(ctx)
	if err != nil {
		return err
	}
	return host.Run(ctx, host.Options{}, func(window input.Window) (input.Program, error) {
		w := workbench.New(window.Wake)
		w.Platform = workbench.Platform{Find: findDropped, Read: readDropped, Download: download, Choose: func() { page.Call("choose") }}
		var list catalog.Lister
		if served.Live {
			list = func(ctx context.Context) ([]catalog.Entry, error) {
				now, err := readIndex(ctx)
				return entries(now), err
			}
		}
		w.ShowFrom(served.Title, entries(served), list)
		page.Call("say", "")
		return views.New(w, window.Clipboard)
	})
}

func readIndex(ctx context.Context) (served index.Index, err error) {
	body, err := loader.HTTP("./", loader.HTTPRetries(0)).Open(ctx, index.File)
	if err != nil {
		return served, err
	}
	defer body.Close()
	if err := json.NewDecoder(body).Decode(&served); err != nil {
		return served, advice.Errorf("%s: %w; export the site again", index.File, err)
	}
	return served, nil
}

func entries(served index.Index) (all []catalog.Entry) {
	source := loader.HTTP(index.Folder + "/")
	if served.Live {
		source = servedFolder{source.(loader.StampedSource)}
	}
	for _, e := range served.Atlases {
		all = append(all, catalog.Entry{Source: source, Name: e.Name, Grid: e.Grid, Fixed: !served.Live, Abridged: e.Abridged, Effects: served.Effects})
	}
	return all
}

// servedFolder speaks of a missing file as of one on disk, since its address is not the user's doing.
type servedFolder struct{ loader.StampedSource }

func (f servedFolder) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	body, _, err := f.OpenStamped(ctx, name, "")
	return body, err
}

func (f servedFolder) OpenStamped(ctx context.Context, name, known string) (io.ReadCloser, string, error) {
	body, stamp, err := f.StampedSource.OpenStamped(ctx, name, known)
	if errors.Is(err, fs.ErrNotExist) {
		err = &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return body, stamp, err
}

// dropped copies the files that were last dropped or chosen.
func dropped() fstest.MapFS {
	files, list := fstest.MapFS{}, page.Call("takeFiles")
	for i := range list.Length() {
		bytes := list.Index(i).Get("bytes")
		file := &fstest.MapFile{Data: make([]byte, bytes.Length())}
		js.CopyBytesToGo(file.Data, bytes)
		files[list.Index(i).Get("path").String()] = file
	}
	return files
}

func findDropped(ctx context.Context, title string) ([]catalog.Entry, error) {
	return catalog.FindInBundle(ctx, dropped(), cmp.Or(title, "what was dropped"))
}

func readDropped(name string) ([]byte, error) { return fs.ReadFile(dropped(), name) }

func download(name string, data []byte) {
	bytes := js.Global().Get("Uint8Array").New(len(data))
	js.CopyBytesToJS(bytes, data)
	page.Call("download", name, bytes)
}
