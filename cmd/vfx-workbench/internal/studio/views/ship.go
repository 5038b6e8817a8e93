package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/compact"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

const tableRow = 22

func codecName(codec atlasformat.Codec) string { return strings.ToUpper(cmp.Or(string(codec), "png")) }

func (a *App) shipPanel(r panel.Rect) {
	a.taskPanel(r, taskPanel{
		id: "ship-panel", title: "Ship " + a.place(), outcome: a.shipOutcome(),
		buttons: []tool{
			{"compare", panel.Button{Label: "Compare", On: a.w.View == workbench.Compare}},
			{"finish", panel.Button{Label: "Write", Primary: true}},
		},
		body: func(f form) {
			a.shipSettings(f)
			a.ownShipping(f)
			if shipment := a.w.Ship.Shipment.Value; shipment != nil {
				a.shippedForms(f, shipment.Results)
				a.shippedClips(f, shipment.Results)
			}
		},
	})
}

func (a *App) shipSettings(f form) {
	u, how := a.ui, &a.w.Ship.How
	option := func(name setting.Name) (label string, tip panel.Tip) {
		o := compact.Table.Find(name)
		return o.Label, panel.Tip{Text: o.Tip}
	}
	a.folderRow(f, &how.Folder, "Where the game's copy goes. The atlas itself stays as it is.")
	label, _ := option(setting.Codec)
	r := f.row(label)
	for i, codec := range blocks.Codecs {
		on := slices.Contains(how.Codecs, codec.Name)
		if u.Checkbox("ship-"+string(codec.Name), r.Column(i, len(blocks.Codecs)), codecName(codec.Name), on, panel.Tip{Text: codec.Tip}) {
			a.w.Ship.ToggleCodec(codec.Name)
		}
	}
	goals := []string{workbench.FullSize, workbench.ByQuality, workbench.ByBudget}
	hint := panel.Tip{Text: "How each clip's scale is chosen. It is still drawn at its own size."}
	how.Goal = goals[u.Choice("ship-goal", f.row("Size"), []string{"full", "quality", "budget"}, max(slices.Index(goals, how.Goal), 0), hint)]
	switch how.Goal {
	case workbench.ByQuality:
		label, hint = option(setting.Quality)
		r = f.row(label)
		how.Quality, _ = u.Field("ship-quality", r.Column(0, 2), panel.Field{Text: how.Quality, Tip: hint})
		u.Text(r.Column(1, 2), "dB", panel.Body, panel.Muted, panel.Start)
	case workbench.ByBudget:
		label, hint = option(setting.Budget)
		how.Budget, _ = u.Field("ship-budget", f.row(label), panel.Field{Text: how.Budget, Tip: hint})
	}
	sizes := []int{1024, 2048, 4096}
	label, hint = option(setting.MaxSize)
	if now := u.Choice("ship-page", f.row(label), []string{"1024", "2048", "4096"}, slices.Index(sizes, how.MaxSize), hint); now >= 0 {
		how.MaxSize = sizes[now]
	}
	label, hint = option(setting.Linear)
	if u.Checkbox("ship-linear", f.row(" "), label, how.Linear, hint) {
		how.Linear = !how.Linear
	}
}

// ownShipping edits the selected clip's own quality and least scale.
func (a *App) ownShipping(f form) {
	item := a.w.Selected()
	if item.Layer == nil || !item.Document.Savable() {
		return
	}
	f.heading("Only for " + item.ID)
	field := func(id, label string, value float64, hint, tip string) (string, bool) {
		text := ""
		if value != 0 {
			text = decimal(value)
		}
		return a.ui.Field(id+" "+item.Name(), f.row(label), panel.Field{Text: text, Hint: hint, Tip: panel.Tip{Text: tip}})
	}
	decibels, changed := field("own-quality", "Own dB", item.Layer.Ship.Quality, "as the rest", "In decibels. It holds under a budget too")
	scale, scaled := field("own-scale", "Least scale", item.Layer.Ship.MinScale, "any", "The clip is stored at no less. 1 keeps its full size")
	if changed || scaled {
		a.w.Notice.Failed(item.SetOwnShipping(decibels, scale))
	}
}

// tableLine paints two figures at the right of r, and returns the rest of it.
func (a *App) tableLine(r panel.Rect, first, second string, color panel.Color) panel.Rect {
	a.ui.Text(r.Right(68), second, panel.Small, color, panel.End)
	a.ui.Text(r.Right(64), first, panel.Small, color, panel.End)
	return r
}

// shippedForms lists what a game pays for each codec that it may take.
func (a *App) shippedForms(f form, results []compact.Result) {
	for _, r := range results {
		if len(r.Notices) > 0 {
			f.note(strings.Join(workbench.Words.Texts(r.Notices), "\n"), panel.Caution)
		}
	}
	if len(results[0].Forms) == 0 {
		return // the outcome says all there is
	}
	a.tableLine(f.heading("Forms"), "memory", "files", panel.Muted)
	for i, form := range results[0].Forms {
		r, memory := f.take(tableRow), compact.TotalMemory(results, footprint.Form{Codec: form.Device, Mipmaps: true})
		a.ui.Tip(r, panel.Tip{Text: "Texture memory with mipmaps, and the size of the download"})
		r = a.tableLine(r, bytesize.Format(memory), bytesize.Format(compact.TotalFiles(results, i)), panel.Ink)
		a.ui.Text(r, codecName(form.Device), panel.Body, panel.Ink, panel.Start)
	}
}

// shippedClips lists each clip's memory in the first codec and its share of all, and below that its scale and
// its quality in each form. A click selects and compares it.
func (a *App) shippedClips(f form, results []compact.Result) {
	u, w := a.ui, a.w
	counted := footprint.Form{Codec: cmp.Or(w.Ship.How.Codecs...), Mipmaps: true}
	total := max(compact.TotalMemory(results, counted), 1)
	for n, result := range results {
		if len(result.Clips) == 0 || n >= len(w.Documents) {
			continue
		}
		a.tableLine(f.heading(result.Category), "memory", "of all", panel.Muted)
		for _, clip := range result.Clips {
			r := f.take(2*tableRow).Inset(-panel.Gap, 0)
			if !u.Visible(r) {
				continue
			}
			item := workbench.Item{Document: w.Documents[n], ID: clip.ID}
			t := u.Touch("shipped "+item.Name(), r)
			if t.Clicked {
				w.Select(item)
				w.View = workbench.Compare
			}
			if item.Is(w.Selected()) {
				u.Fill(r, panel.Accent.Faded(0.16), panel.Radius)
			} else if t.Hover {
				u.Fill(r, panel.Raised, panel.Radius)
			}
			r = r.Inset(panel.Gap, 0)
			memory := result.MemoryOf(clip, counted)
			name := a.tableLine(r.Top(tableRow), bytesize.Format(memory), fmt.Sprintf("%d%%", (100*memory+total/2)/total), panel.Ink)
			u.Name(name, fmt.Sprintf("%s  ×%.2f", clip.ID, clip.Scale), panel.Body, panel.Ink)
			for i, db := range clip.Quality {
				color := panel.Muted
				if db < quality.Plain {
					color = panel.Caution
				}
				text := codecName(result.Forms[i].Device) + " " + strings.TrimSuffix(db.String(), " dB")
				u.Text(r.Column(i, max(len(clip.Quality), 3)), text, panel.Small, color, panel.Start)
			}
		}
	}
}

func (a *App) shipOutcome() []remark {
	s := &a.w.Ship
	switch {
	case s.Shipment.Err != nil:
		return []remark{failure(s.Shipment.Err)}
	case s.Shipment.Value == nil:
		return []remark{{"Working out the result…", panel.Muted}}
	}
	var before int64
	for _, d := range a.w.Documents {
		if d.Atlas != nil {
			before += footprint.Form{Mipmaps: true}.Of(d.Atlas)
		}
	}
	form := footprint.Form{Codec: cmp.Or(s.How.Codecs...), Mipmaps: true}
	text := fmt.Sprintf("From %s to %s as %s, with mipmaps",
		bytesize.Format(before), bytesize.Format(compact.TotalMemory(s.Shipment.Value.Results, form)), codecName(form.Codec))
	remarks := []remark{{text, panel.Ink}}
	if results := s.Shipment.Value.Results; len(results) > 0 && results[len(results)-1].Holds > 0 {
		remarks = append(remarks, remark{fmt.Sprintf("The quality that holds in every form is %v.", results[len(results)-1].Holds), panel.Ink})
	}
	if !s.HasAllEdits() {
		remarks = append(remarks, remark{"Unsaved edits are not in it yet.", panel.Caution})
	}
	if n := len(a.w.Documents.Stale()); n > 0 {
		remarks = append(remarks, remark{"It has the old art of " + wording.Count(n, "clip") + ". F5 bakes the new.", panel.Caution})
	}
	return remarks
}
