package workbench

import (
	"cmp"
	"context"
	"fmt"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/chooser"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
)

// Export is a request to draw a clip for a file.
type Export struct {
	Clip    catalog.Clip
	Kind    render.Kind
	Moment  timeline.Moment
	Options render.Options
	file    string
}

// PlainBackgrounds are the colours of the backgrounds that have only one.
var PlainBackgrounds = map[Background]color.NRGBA{Dark: {0x0b, 0x0c, 0x0f, 0xff}, Light: {0xd9, 0xdc, 0xe1, 0xff}}

var exportEndings = map[render.Kind]string{render.Still: ".png", render.GIF: ".gif", render.Contact: "-frames.png"}

func (w *Workbench) askExport() {
	name := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) || unicode.IsControl(r) {
			return '_'
		}
		return r
	}, w.Staged().ID)
	last := w.lastExport
	dir, _ := filepath.Abs(filepath.Dir(last.Path))
	if w.Platform.Download != nil {
		dir = ""
	}
	w.Dialog = Dialog{Kind: AskExport, Path: filepath.Join(dir, name+exportEndings[last.Export]), Export: last.Export, Scale: cmp.Or(last.Scale, 1), Background: last.Background}
	w.Dialog.Item, w.Dialog.atlas = w.Staged(), w.Staged().Document.Atlas
	w.Dialog.moment, _ = w.Moment()
}

// SetExportKind chooses what to export, and has the file's name follow.
func (d *Dialog) SetExportKind(kind render.Kind) {
	if stem, ok := strings.CutSuffix(d.Path, exportEndings[d.Export]); ok {
		d.Path = stem + exportEndings[kind]
	}
	d.Export = kind
}

// chooseExport has the system's dialog name the file, and then exports.
func (w *Workbench) chooseExport(dialog Dialog) {
	again := func() { w.Dialog = dialog }
	r := chooser.Request{Kind: chooser.NewFile, Title: "Export a picture", Dir: filepath.Dir(dialog.Path), Name: filepath.Base(dialog.Path)}
	w.choose(r, func(file string) {
		if dialog.Path = file; filepath.Ext(file) != "" { // that dialog has asked about replacing just this name
			dialog.Replacing = file
		}
		w.export(dialog, file)
	}, again)
}

func (w *Workbench) export(dialog Dialog, file string) {
	item := dialog.Item
	want := filepath.Ext(exportEndings[dialog.Export])
	if file != "" && filepath.Ext(file) == "" {
		file += want
	}
	if !strings.EqualFold(filepath.Ext(file), want) {
		w.Dialog = dialog
		w.Complain(fmt.Errorf("%q must end in %s; change the name or the kind", file, want))
		return
	}
	if err := w.refuseReplacingOwnFile(file); err != nil {
		w.Dialog = dialog
		w.Complain(fmt.Errorf("%w; choose another name", err))
		return
	}
	if _, err := os.Stat(file); err == nil && dialog.Replacing != dialog.Path {
		dialog.Replacing = dialog.Path
		w.Dialog = dialog
		return
	}
	e := Export{Clip: catalog.Clip{Clip: item.Clip, Atlas: dialog.atlas}, Kind: dialog.Export, Moment: dialog.moment, file: file}
	e.Options = render.Options{
		Scale: dialog.Scale, Mipmaps: dialog.Scale < 1, Blend: w.Look.Blend,
		CrossFade: w.Blending() != Stepped, IgnoreMotion: w.Blending() != Vectors,
	}
	if background, ok := PlainBackgrounds[dialog.Background]; ok {
		e.Options.Background = &background
	}
	w.lastExport, w.lastExport.Path = dialog, file
	w.Exports = append(w.Exports, e)
}

// refuseReplacingOwnFile guards what is open, and the art that it was baked from.
func (w *Workbench) refuseReplacingOwnFile(file string) error {
	var entries []catalog.Entry
	for _, d := range w.Documents {
		entries = append(entries, d.Entry)
	}
	if err := catalog.Originals(entries, filepath.Dir(file)).RefuseReplacing(file); err != nil {
		return err
	}
	for _, d := range w.Documents {
		if d.loaded != nil && d.Entry.Holds(d.loaded, file) {
			return fmt.Errorf("%s is part of what is open", file)
		}
	}
	return nil
}

// FinishExport encodes and writes what was drawn for an export.
func (w *Workbench) FinishExport(e Export, encode render.Encoder) {
	w.start(w.life, "Exporting "+filepath.Base(e.file), func(ctx context.Context, _ progress) func() {
		data, err := encode()
		if err = cmp.Or(err, ctx.Err()); err == nil && w.Platform.Download != nil {
			w.Platform.Download(filepath.Base(e.file), data)
		} else if err == nil {
			err = store.WriteFile(e.file, data)
		}
		return func() {
			if !w.failed(err) {
				w.say("Exported " + e.file)
			}
		}
	})
}
