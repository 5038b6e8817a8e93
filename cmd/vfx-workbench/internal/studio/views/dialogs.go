package views

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
)

// firstField is the one that has the keyboard when a dialog opens.
const firstField = "dialog-field"

// question is a dialog of a title, some text, rows of controls and its answers.
type question struct {
	title, text     string
	warning         string // follows the text
	leastLines      int    // of text, so that a dialog whose text changes keeps its size
	rows            int
	body            func(form)
	accept, discard string // the labels of those answers, if they are offered
}

func (a *App) describeDialog() {
	u, w, d := a.ui, a.w, &a.w.Dialog
	if a.dialog != d.Kind {
		a.dialog = d.Kind
		if d.Kind != workbench.NoDialog && !w.Notice.Bad {
			w.Notice = workbench.Notice{}
		}
		u.Focus(firstField)
	}
	if d.Kind == workbench.NoDialog {
		return
	}
	u.Fill(u.Window, panel.Shade, 0)
	switch d.Kind {
	case workbench.ShowKeys:
		a.keysDialog()
	case workbench.AskOpen:
		a.askFile(
			question{title: "Open", text: "An atlas folder, a manifest, an image or an http(s) address. You can also drop one on the window at any time.", accept: "Open"},
			"Leave empty for the samples", "Drop an atlas folder on the page, or choose a ZIP of one or a PNG. Nothing is uploaded.")
	case workbench.AskPicture:
		a.askFile(
			question{title: "Background picture", text: "A screenshot of your game, say. Type its path, or drop it here now.", accept: "Use"},
			"PNG, JPEG, GIF or WebP", "A screenshot of your game, say. Drop it here now, or choose it.")
	case workbench.AskExport:
		a.exportDialog()
	case workbench.AskOther:
		a.askFile(question{title: "Compare with another atlas", text: "An atlas folder, a manifest, an image or an http(s) address.", accept: "Compare"},
			"", "Drop an atlas folder on the page now, or choose a ZIP of one or a PNG.")
	case workbench.AskRename, workbench.AskDuplicate, workbench.AskMove:
		a.nameDialog()
	case workbench.AskRenameEffect:
		a.ask(question{
			title: "Rename " + d.Item.ID, text: "A game that asks for the old id will no longer find it.", accept: "Rename",
			rows: 1, body: func(f form) { a.path(f.row("Id"), "") },
		})
	case workbench.AskTuned:
		a.ask(question{title: "Give up your tuning?", text: "What you changed in the Bake panel for " + wording.FirstFew(d.Clashes) + " has not been baked.", discard: "Give it up"})
	case workbench.AskSource:
		a.ask(question{
			title: "Find the art of " + d.Item.ID, accept: "Find it", rows: 1, body: func(f form) { a.path(f.row(""), "") },
			text: "It is no longer at " + wording.FirstFew(d.Item.Sources()) + ". Choose it, type its path or drop it here, and the clip is baked from there.",
		})
	case workbench.AskRemove:
		a.removeDialog()
	case workbench.AskReplace:
		a.ask(question{
			title: "Replace " + d.Name.String() + "?", accept: "Replace",
			text: "The atlas has a clip of that name already. It keeps the settings that you did not change.", warning: "Its art will be replaced.",
		})
	case workbench.AskForce:
		a.ask(question{
			title: "Replace " + filepath.Base(d.Loss.File) + "?", text: d.Loss.File + " " + string(d.Loss.Doubt) + ".",
			warning: "What it holds would be lost, as would any other such file in the way.", accept: "Replace",
		})
	case workbench.AskUnsaved:
		edited := w.Files().Dirty()
		q := question{title: "Save your edits?", text: "There are unsaved edits to " + edited.String() + ".", accept: "Save", discard: "Discard"}
		if edited == nil {
			q = question{title: "Is the download in place?", discard: "Go on"}
			q.text = "Your edits are only in the download, until you copy it over the atlas's " + w.Files().Awaited().String() + "."
		} else if !edited.Savable() {
			q.title, q.text, q.accept = "Discard your edits?", q.text+" They are only a preview, with no file on disk to save them to.", ""
		}
		a.ask(q)
	case workbench.AskConflict:
		a.ask(question{
			title: "The file has changed on disk",
			text: d.Path + " was changed by something else after you began to edit. Nothing has been saved. " +
				"Merging keeps the new file, and sets in it only the values that you edited.",
			warning: strings.Join(d.Clashes, "\n"), accept: "Merge and save", discard: "Discard my edits",
		})
	}
	if u.Key("Esc") {
		w.Cancel()
	}
}

func (a *App) path(r panel.Rect, hint string) {
	a.w.Dialog.Path, _ = a.ui.Field(firstField, r, panel.Field{Text: a.w.Dialog.Path, Hint: hint, Live: true})
}

// askFile asks for a path, or offers the system's chooser with another text.
func (a *App) askFile(q question, hint, chooserText string) {
	if a.w.Platform.Choose != nil {
		q.text, q.accept = chooserText, "Choose…"
	} else {
		q.rows, q.body = 1, func(f form) { a.path(f.row(""), hint) }
	}
	a.ask(q)
}

func (a *App) ask(q question) {
	u, w := a.ui, a.w
	width := min(u.Window.W-2*panel.Margin, 500)
	lines := u.Wrap(q.text, panel.Body, width-40, 6)
	warnings := u.Wrap(q.warning, panel.Strong, width-40, 5)
	text := float32(max(len(lines), q.leastLines)+len(warnings)) * panel.LineHeight
	box := panel.Around(u.Window.Center(), width, 112+text+float32(q.rows)*(panel.RowHeight+panel.Gap))
	u.Card(box, panel.Surface)
	room := box.Inset(8, 16)
	f := form{u, &room}
	u.Text(f.take(panel.RowHeight), q.title, panel.Title, panel.Ink, panel.Start)
	r := f.take(text + panel.Margin)
	u.Lines(&r, lines, panel.Body, panel.Muted, panel.Start)
	u.Lines(&r, warnings, panel.Strong, panel.Caution, panel.Start)
	if q.body != nil {
		q.body(f)
	}

	r = room.Bottom(panel.RowHeight).Inset(panel.Margin, 0)
	var accept panel.Rect
	if q.accept != "" {
		accept = r.Right(max(u.ButtonWidth(q.accept), 72))
		r.Right(panel.Gap)
	}
	cancel := r.Right(72)
	answer := func(label string, r panel.Rect, key string, primary bool) bool {
		return label != "" && u.Button("answer "+key, r, panel.Button{Label: label, Primary: primary, Tip: panel.Tip{Text: label, Key: key}})
	}
	discarded := answer(q.discard, r.Left(u.ButtonWidth(q.discard)), "Ctrl+D", false)
	cancelled := answer("Cancel", cancel, "Esc", false)
	key := "Enter"
	if q.warning != "" { // a second press of Enter must not pass over a warning
		key = "Ctrl+Enter"
		u.Text(r.Inset(panel.Gap, 0), key+" goes ahead", panel.Small, panel.Muted, panel.End)
	}
	switch accepted := answer(q.accept, accept, key, true); {
	case discarded || q.discard != "" && u.Key("Ctrl+D"):
		w.Discard()
	case cancelled:
		w.Cancel()
	case accepted || q.accept != "" && u.Key(key, "Ctrl+Enter"):
		w.Accept()
	}
}

func (a *App) exportDialog() {
	u, d := a.ui, &a.w.Dialog
	q := question{title: "Export " + d.Item.ID, rows: 4, accept: "Export"}
	q.text = []string{
		"This moment, as a PNG.", "One pass through it, as a GIF that repeats.", "Its frames side by side, as a PNG.",
		"One pass through it, as a video that plays anywhere.", "One pass through it, as a video that can be transparent.",
	}[d.Export]
	kinds := []string{"Frame", "GIF", "Contact sheet", "MP4", "WebM"}
	if a.w.Platform.Download != nil { // a page cannot run ffmpeg
		kinds = kinds[:render.MP4]
	}
	if d.Replacing == d.Path && d.Path != "" {
		q.warning, q.accept = "That file exists already.", "Replace"
	} else if a.w.Chooser != nil {
		q.rows, q.accept = 3, "Export…"
	}
	q.body = func(f form) {
		if q.rows > 3 {
			a.path(f.row("File"), "")
		}
		d.SetExportKind(render.Kind(u.Choice("export-kind", f.row("Kind"), kinds, int(d.Export), panel.Tip{})))
		scales := []float64{0.5, 1, 2, 4}
		d.Scale = scales[u.Choice("export-scale", f.row("Scale"), []string{"0.5×", "1×", "2×", "4×"}, slices.Index(scales, d.Scale), panel.Tip{})]
		behind := []string{"Transparent", "Dark", "Light"}
		if clip := d.Item.Clip; d.Export == render.MP4 || clip != nil && cmp.Or(a.w.Look.Blend, clip.Blend) == atlasformat.BlendAdditive {
			behind[0] = "Black" // light needs something to add to
		}
		d.Background = workbench.Background(u.Choice("export-background", f.row("Behind"), behind, int(d.Background), panel.Tip{}))
	}
	a.ask(q)
}
