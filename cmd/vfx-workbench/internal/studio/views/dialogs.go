package views

import (
	"cmp"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
)

const pathField = "dialog-path"

// question is a dialog of a title, some text, rows of controls and its answers.
type question struct {
	title, text     string
	warning         string // follows the text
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
		u.Focus(pathField)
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
	case workbench.AskBake:
		a.bakeDialog()
	case workbench.AskUnsaved:
		q := question{title: "Save your edits?", text: "There are unsaved edits to " + a.editedNames() + ".", accept: "Save", discard: "Discard"}
		if !w.Dirty() {
			q = question{title: "Is the download in place?", discard: "Go on"}
			q.text = "Your edits are only in the download, until you copy it over the atlas's " + strings.Join(w.Awaited(), ", ") + "."
		} else if !w.CanSave() {
			q.title, q.text, q.accept = "Discard your edits?", q.text+" They are only a preview, with no manifest on disk to save them to.", ""
		}
		a.ask(q)
	case workbench.AskConflict:
		a.ask(question{
			title: "The manifest has changed on disk",
			text: d.Document.Entry.Name + " was changed by something else after you began to edit. Nothing has been saved. " +
				"Merging keeps the new file, and sets in it only the values that you edited.",
			warning: strings.Join(d.Clashes, "\n"), accept: "Merge and save", discard: "Discard my edits",
		})
	}
	if u.Key("Esc") {
		w.Cancel()
	}
}

func (a *App) editedNames() string {
	var names []string
	for _, d := range a.w.Documents {
		if d.Dirty() {
			names = append(names, d.Entry.Name)
		}
	}
	return strings.Join(names, ", ")
}

func (a *App) path(r panel.Rect, hint string) {
	a.w.Dialog.Path, _ = a.ui.Field(pathField, r, panel.Field{Text: a.w.Dialog.Path, Hint: hint, Live: true})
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
	text := float32(len(lines)+len(warnings)) * panel.LineHeight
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
	}
	switch accepted := answer(q.accept, accept, key, true); {
	case discarded || q.discard != "" && u.Key("Ctrl+D"):
		w.Discard()
	case cancelled:
		w.Cancel()
	case accepted || q.accept != "" && u.Key(key):
		w.Accept()
	}
}

func (a *App) bakeDialog() {
	u, d := a.ui, &a.w.Dialog
	q := question{title: "Add to atlas", rows: 5, accept: "Add"}
	q.text = "Bakes this art as a layer, with your edits. The preview repeats; choose below how it plays in a game."
	replacing := d.Replacing == d.Target()
	if replacing {
		q.warning, q.accept = "That layer exists already. Its art will be replaced.", "Replace"
	}
	q.body = func(f form) {
		a.path(f.row("Folder"), "The atlas root; it is made if need be")
		b := &d.Bake
		b.Category, _ = u.Field("bake-category", f.row("Category"), panel.Field{Text: b.Category, Live: true})
		b.ID, _ = u.Field("bake-id", f.row("Id"), panel.Field{Text: b.ID, Live: true})
		b.Tile, _ = u.Field("bake-tile", f.row("Tile"), panel.Field{Text: b.Tile, Hint: "Pixels a side, to resize", Live: true})
		modes := append([]string{"as it was"}, workbench.LoopMode.Words...)
		if !replacing {
			modes = modes[1:] // a new layer that is told nothing is a oneshot, which comes first
		}
		skipped := len(modes) - len(workbench.LoopMode.Words)
		was := max(b.LoopMode+skipped, 0)
		if now := u.Choice("bake-loop", f.row("Loop"), modes, was, panel.Tip{}); now != was {
			b.LoopMode = now - skipped
		}
	}
	a.ask(q)
}

func (a *App) exportDialog() {
	u, d := a.ui, &a.w.Dialog
	q := question{title: "Export " + a.w.Selected().ID, rows: 4, accept: "Export"}
	q.text = []string{"The current frame, as a PNG.", "One pass through the clip, as a GIF that repeats.", "Every frame side by side, as a PNG."}[d.Export]
	if d.Replacing == d.Path && d.Path != "" {
		q.warning, q.accept = "That file exists already.", "Replace"
	}
	q.body = func(f form) {
		a.path(f.row("File"), "")
		d.SetExportKind(render.Kind(u.Choice("export-kind", f.row("Kind"), []string{"Frame", "Animated GIF", "Contact sheet"}, int(d.Export), panel.Tip{})))
		scales := []float64{0.5, 1, 2, 4}
		d.Scale = scales[u.Choice("export-scale", f.row("Scale"), []string{"0.5×", "1×", "2×", "4×"}, slices.Index(scales, d.Scale), panel.Tip{})]
		behind := []string{"Transparent", "Dark", "Light"}
		if clip := a.w.Selected().Clip; clip != nil && cmp.Or(a.w.Look.Blend, clip.Blend) == atlasformat.BlendAdditive {
			behind[0] = "Black" // light needs something to add to
		}
		d.Background = workbench.Background(u.Choice("export-background", f.row("Behind"), behind, int(d.Background), panel.Tip{}))
	}
	a.ask(q)
}

// keysDialog lists every action, its groups flowing down as many columns as fit.
func (a *App) keysDialog() {
	const columnWidth, rowHeight = 272, 22
	u := a.ui
	cols := min(max(int((u.Window.W-64)/columnWidth), 1), 3)
	var groups [][]workbench.Action
	actions := a.w.Offered()
	for i, action := range actions {
		if i == 0 || action.Group != actions[i-1].Group {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], action)
	}
	box := panel.Around(u.Window.Center(), float32(cols)*columnWidth+16, min(u.Window.H-2*panel.Margin, 634))
	u.Card(box, panel.Surface)
	box = box.Inset(8, 8)
	title := box.Top(40).Inset(panel.Margin, panel.Gap)
	if u.Button("close", title.Right(panel.RowHeight), panel.Button{Icon: panel.Cross, Quiet: true, Tip: panel.Tip{Text: "Close", Key: "Esc"}}) || u.Key("?", "F1") {
		a.w.Dialog = workbench.Dialog{}
	}
	u.Text(title, "Keys", panel.Title, panel.Ink, panel.Start)
	u.Scroll("keys", box, func(room *panel.Rect) {
		heights := make([]float32, cols)
		for i, group := range groups {
			col := i * cols / len(groups)
			column := panel.Rect{X: room.X + float32(col)*columnWidth, Y: room.Y + heights[col], W: columnWidth, H: room.H}.Inset(panel.Margin, 0)
			u.Text(column.Top(rowHeight), group[0].Group, panel.Strong, panel.Accent, panel.Start)
			for _, action := range group {
				row := column.Top(rowHeight)
				key := row.Right(u.Width(action.Key(), panel.Small)+13).Inset(0, 2)
				u.Fill(key, panel.Hovered, 4)
				u.Text(key, action.Key(), panel.Small, panel.Ink, panel.Middle)
				u.Text(row, action.Name, panel.Body, panel.Muted, panel.Start)
			}
			heights[col] = column.Y + panel.Margin - room.Y
		}
		room.Top(slices.Max(heights))
	})
}
