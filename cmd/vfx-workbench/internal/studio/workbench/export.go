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

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/chooser"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
)

// Export is a request to draw a clip or an effect for a file.
type Export struct {
	Clip    frame.Clip
	Effect  *Linked // takes the place of Clip, unless it is nil
	Take    render.Take
	Kind    render.Kind
	Moment  timeline.Moment
	Options render.Options
	file    string
	guard   store.Guard
}

// Draw needs the GL context.
func (e Export) Draw() (render.Encoder, error) {
	if e.Effect != nil {
		return render.ExportEffect(context.Background(), e.Effect.Effect, e.Take, e.Kind, e.Moment, e.Options)
	}
	return render.Export(context.Background(), e.Clip, e.Kind, e.Moment, e.Options)
}

// PlainBackgrounds are the colours of the backgrounds that have only one.
var PlainBackgrounds = map[Background]color.NRGBA{Dark: {0x0b, 0x0c, 0x0f, 0xff}, Light: {0xd9, 0xdc, 0xe1, 0xff}}

var exportEndings = map[render.Kind]string{render.Still: ".png", render.GIF: ".gif", render.Contact: "-frames.png", render.MP4: ".mp4", render.WebM: ".webm"}

// Exporter asks what to export, and writes the pictures that the view has drawn.
type Exporter struct {
	Pending []Export // for the view to draw, and to give to Finish

	ws   *workspace
	last Dialog // the answer that the next dialog starts from
}

// askExport exports the stage as it is now, though it plays on behind the dialog.
func (w *Workbench) askExport() {
	item, blending := w.Staged(), w.Blending()
	e := Export{Effect: item.Linked()}
	if stage := &w.Effect.Stage; e.Effect != nil {
		e.Take = render.Take{Seed: stage.Seed, Ramp: e.Effect.Ramp(stage.Team)}
	} else {
		e.Clip = frame.Clip{Clip: item.Clip, Atlas: item.Document.Atlas}
	}
	e.Moment, _ = w.Moment()
	e.Options = render.Options{Blend: w.Look.Blend, CrossFade: blending != Stepped, IgnoreMotion: blending != Vectors}
	w.Export.ask(item, e)
}

func (x *Exporter) ask(item Item, e Export) {
	name := strings.Map(func(r rune) rune {
		if strings.ContainsRune(`/\:*?"<>|`, r) || unicode.IsControl(r) {
			return '_'
		}
		return r
	}, item.ID)
	dir, _ := filepath.Abs(filepath.Dir(x.last.Path))
	if !x.ws.Platform.hasDisk() {
		dir = ""
	}
	x.ws.Dialog = Dialog{
		Kind: AskExport, Item: item, Path: filepath.Join(dir, name+exportEndings[x.last.Export]),
		Export: x.last.Export, Scale: cmp.Or(x.last.Scale, 1), Background: x.last.Background,
		accept: func(answer Dialog) {
			if x.ws.Chooser != nil && answer.Replacing != answer.Path {
				x.choose(e, answer)
			} else {
				x.export(e, answer, typedPath(answer.Path))
			}
		},
	}
}

// SetExportKind chooses what to export, and has the file's name follow.
func (d *Dialog) SetExportKind(kind render.Kind) {
	if stem, ok := strings.CutSuffix(d.Path, exportEndings[d.Export]); ok {
		d.Path = stem + exportEndings[kind]
	}
	d.Export = kind
}

// choose has the system's dialog name the file, and then exports.
func (x *Exporter) choose(e Export, answer Dialog) {
	r := chooser.Request{Kind: chooser.NewFile, Title: "Export a picture", Dir: filepath.Dir(answer.Path), Name: filepath.Base(answer.Path)}
	x.ws.choose(r, func(file string) {
		answer.Path = file
		if filepath.Ext(file) != "" { // that dialog has asked about replacing just this name
			answer.Replacing = file
		}
		x.export(e, answer, file)
	}, func() { x.ws.Dialog = answer })
}

func (x *Exporter) export(e Export, answer Dialog, file string) {
	ending := filepath.Ext(exportEndings[answer.Export])
	if file != "" && filepath.Ext(file) == "" {
		file += ending
	}
	e.guard = x.guard()
	refusal := e.guard.CheckNamed(x.ws.Jobs.life, file)
	if !strings.EqualFold(filepath.Ext(file), ending) {
		refusal = fmt.Errorf("%q must end in %s; change the name or the kind", file, ending)
	}
	if x.ws.Notice.Failed(refusal) {
		x.ws.Dialog = answer
		return
	}
	if _, err := os.Stat(file); err == nil && answer.Replacing != answer.Path {
		answer.Replacing = answer.Path
		x.ws.Dialog = answer
		return
	}
	e.Kind, e.file, e.Options.Scale, e.Options.Mipmaps = answer.Export, file, answer.Scale, answer.Scale < 1 || e.Effect != nil
	if background, ok := PlainBackgrounds[answer.Background]; ok {
		e.Options.Background = &background
	}
	x.last = Dialog{Path: file, Export: answer.Export, Scale: answer.Scale, Background: answer.Background}
	x.Pending = append(x.Pending, e)
}

// guard protects what is open, and the art that it was baked from.
func (x *Exporter) guard() (guard store.Guard) {
	for _, d := range x.ws.Documents {
		if d.loaded != nil {
			guard.Reads(d.Entry, d.loaded)
		} else if d.Entry.Dir != "" {
			guard.Roots = append(guard.Roots, d.Entry.Dir)
		}
	}
	return guard
}

// Finish encodes and writes what was drawn for an export.
func (x *Exporter) Finish(e Export, encode render.Encoder) {
	x.ws.queue(toPictures, "Exporting "+filepath.Base(e.file), func(ctx context.Context, _ progress) func() {
		data, err := encode()
		err = cmp.Or(err, ctx.Err())
		switch {
		case err != nil:
		case x.ws.Platform.hasDisk():
			err = store.WriteFile(ctx, e.file, data, e.guard)
		default:
			x.ws.Platform.Download(filepath.Base(e.file), data)
		}
		return func() {
			if !x.ws.Notice.Failed(err) {
				x.ws.Notice.say("Exported " + e.file)
			}
		}
	})
}
