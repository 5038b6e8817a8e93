package views

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
)

const labelWidth = 68

// form lays rows out down a column.
type form struct {
	u    *panel.UI
	room *panel.Rect
}

func (f form) take(height float32) panel.Rect { return f.room.Top(height).Inset(panel.Margin, 0) }

// heading starts a section, and returns the row that its text is in.
func (f form) heading(text string) panel.Rect {
	f.room.Top(panel.Gap)
	f.u.Fill(f.room.Top(1), panel.Border, 0)
	f.room.Top(4)
	r := f.take(panel.RowHeight)
	f.u.Text(r, text, panel.Strong, panel.Ink, panel.Start)
	return r
}

// row returns the room for a control beside its label.
func (f form) row(label string) panel.Rect {
	r := f.take(panel.RowHeight)
	f.room.Top(panel.Gap)
	if label != "" {
		f.u.Text(r.Left(labelWidth), label, panel.Body, panel.Muted, panel.Start)
	}
	return r
}

func (f form) note(text string, color panel.Color) {
	lines := f.u.Wrap(text, panel.Small, f.room.W-2*panel.Margin, 12)
	r := f.take(float32(len(lines))*panel.LineHeight + panel.Gap)
	f.u.Lines(&r, lines, panel.Small, color, panel.Start)
}

func (a *App) inspector(r panel.Rect) {
	u := a.ui
	u.Fill(r, panel.Surface, 0)
	u.Fill(r.Left(1), panel.Border, 0)
	switch item := a.w.Selected(); {
	case a.w.Task == workbench.BakeTask:
		a.bakePanel(r)
	case a.w.Task == workbench.ShipTask:
		a.shipPanel(r)
	case item.Effects != nil:
		a.effectPanel(r, item)
	default:
		a.settingsPanel(r, item)
	}
}

func (a *App) settingsPanel(r panel.Rect, item workbench.Item) {
	a.ui.Scroll("inspector", r, func(room *panel.Rect) {
		f := form{a.ui, room}
		if item.Document != nil {
			a.clipHeader(f, item)
			if item.Document.Bare() {
				a.optionGrid(f, a.w.Cutter(), recipe.Options.In(recipe.Cutting))
			}
			a.settings(f, item)
			a.anchorSettings(f, item)
		} else {
			room.Y -= panel.Gap + 1 // no rule above the first heading
		}
		a.lowerSection(f)
		room.Top(panel.Gap)
	})
}

// itemTitle heads the settings of a clip or an effect.
func (a *App) itemTitle(f form, item workbench.Item) {
	f.room.Top(panel.Gap + 2)
	title := f.take(panel.RowHeight)
	a.button(title.Right(panel.RowHeight), workbench.ClipMenu, panel.Button{Icon: panel.More, Quiet: true})
	if item.Document != nil && a.w.Can(workbench.ActionByID("bake")) {
		a.button(title.Right(52).Inset(2, 1), "bake", panel.Button{Label: "Bake", Primary: a.w.Documents.IsArt()})
	}
	if item.Edited() {
		a.button(title.Right(56), "revert", panel.Button{Label: "Revert", Quiet: true})
	}
	a.marks(&title, item)
	f.u.Name(title, item.ID, panel.Title, panel.Ink)
}

func (a *App) clipHeader(f form, item workbench.Item) {
	a.itemTitle(f, item)
	l := item.Layer
	width, height := l.Canvas()
	facts := fmt.Sprintf("%d×%d px · %s", width, height, wording.Count(l.FrameCount, "frame"))
	if l.GridCols > 0 {
		facts += fmt.Sprintf(" · %d×%d grid · layer %d", l.GridCols, l.GridRows, l.LayerIndex)
	}
	if l.HasMotion() {
		facts += " · motion vectors"
	}
	f.note(facts, panel.Muted)
	if sources := item.Sources(); item.SourceMissing() {
		f.note("Its art is no longer at "+wording.FirstFew(sources)+". Press Bake to find it.", panel.Caution)
	} else if sources != nil {
		r := f.take(panel.LineHeight + panel.Gap)
		f.u.Tip(r, panel.Tip{Text: wording.FirstFew(sources)})
		f.u.Name(r, "From "+lastFolders(sources[0]), panel.Small, panel.Muted)
	}
	if item.Err != nil {
		f.note(workbench.Words.Error(item.Err), panel.Danger)
	}
	if item.Stale != "" {
		f.note(staleText(item), panel.Cool)
	}
	f.room.Top(2)
}

func staleText(item workbench.Item) string { return "Out of date: " + item.Stale + ". F5 bakes it." }

func decimal(v float64) string { return strconv.FormatFloat(math.Round(v*1e6)/1e6, 'f', -1, 64) }

// rateUnit goes beside a rate, with the length of the clip.
func rateUnit(item workbench.Item) string {
	if item.Clip == nil || item.Clip.Duration() == 0 {
		return "fps"
	}
	return fmt.Sprintf("fps · %.3g s", item.Clip.Duration().Seconds())
}

func (a *App) settings(f form, item workbench.Item) {
	u, w, layer := a.ui, a.w, item.Layer
	r := f.row("Rate")
	field := panel.Field{Hint: "none", Tip: panel.Tip{Text: "Frames per second", Key: tip("rate").Key}}
	if rate := workbench.Rate(layer); rate > 0 {
		field.Text = decimal(rate)
	}
	if text, changed := u.Field(workbench.RateField, r.Column(0, 2), field); changed {
		w.SetRate(text)
	}
	u.Text(r.Column(1, 2), rateUnit(item), panel.Body, panel.Muted, panel.Start)

	for _, s := range workbench.Choices {
		if word, changed := a.optionChoice(s.Name, f.row(s.Option.Label), s.Option, s.Word(layer)); changed {
			w.Set(s, word)
		}
	}
	at := layer.Pivot
	if a.drag.active {
		at = a.drag.at
	}
	a.pointFields("pivot", "", f.row("Pivot"), at, "nudge", w.SetPivot)
	if item.Edited() && !item.Document.Savable() && !w.Documents.IsArt() {
		f.note("These edits are only a preview: this is not a manifest on disk.", panel.Caution)
	}
}

// pointFields shows a place on the canvas, which an action's keys can nudge, and gives set one that is typed.
func (a *App) pointFields(what, suffix string, r panel.Rect, at atlasformat.Point, action string, set func(atlasformat.Point)) {
	hint := panel.Tip{Text: "Pixels from the top left. In the Clip view it can be dragged.", Key: tip(action).Key}
	x, xChanged := a.ui.Field(what+"-x"+suffix, r.Column(0, 2), panel.Field{Text: decimal(at.X), Tip: hint})
	y, yChanged := a.ui.Field(what+"-y"+suffix, r.Column(1, 2), panel.Field{Text: decimal(at.Y), Tip: hint})
	if !xChanged && !yChanged {
		return
	}
	if typed, err := workbench.ParsePoint(x, y, what); !a.w.Notice.Failed(err) {
		set(typed)
	}
}

// stageSettings are those that clips and effects share.
func (a *App) stageSettings(f form) {
	u, w, look := a.ui, a.w, &a.w.Look
	was := int(look.Background)
	if now := u.Choice("background", f.row(""), []string{"Checker", "Dark", "Light", "Picture"}, was, tip("background")); now != was {
		w.SetBackground(workbench.Background(now))
	}
	look.Channel = u.Choice("channel", f.row("Channel"), []string{"all", "R", "G", "B", "A"}, look.Channel, tip("channel"))

	exposure := panel.Field{Hint: "as stored", Tip: panel.Tip{Text: "Restore the light above white, as a game does, and show it at so many stops, such as -3"}}
	if look.Exposure != nil {
		exposure.Text = decimal(*look.Exposure)
	}
	if text, changed := u.Field("exposure", f.row("Exposure"), exposure); changed {
		w.Notice.Failed(look.SetExposure(text))
	}

}

func (a *App) lookSettings(f form) {
	u, w, look := a.ui, a.w, &a.w.Look
	a.stageSettings(f)
	look.Blend = workbench.Blends[u.Choice("blend", f.row("Show as"), []string{"own", "alpha", "additive"}, slices.Index(workbench.Blends, look.Blend), tip("blend"))]
	f.heading("Overlays in the Clip view")
	var r panel.Rect
	for i, overlay := range []struct {
		action string
		on     bool
	}{{"edge", look.TileEdge}, {"anchors", look.Anchors}, {"pivot", look.Pivot}, {"area", look.DrawnArea}, {"onion", look.Onion}} {
		if i%3 == 0 {
			r = f.take(panel.RowHeight - 2)
		}
		if hint := tip(overlay.action); u.Checkbox(overlay.action, r.Left(102).Inset(0, 2), hint.Text, overlay.on, hint) {
			w.Do(overlay.action)
		}
	}
}
