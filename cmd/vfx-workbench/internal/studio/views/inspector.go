package views

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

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
	switch a.w.Task {
	case workbench.BakeTask:
		a.bakePanel(r)
	case workbench.ShipTask:
		a.shipPanel(r)
	default:
		a.settingsPanel(r)
	}
}

func (a *App) settingsPanel(r panel.Rect) {
	u := a.ui
	u.Scroll("inspector", r, func(room *panel.Rect) {
		f := form{u, room}
		if item := a.w.Selected(); item.Document != nil {
			a.clipHeader(f, item)
			if item.Document.Bare() {
				a.gridFields(f, item)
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

func (a *App) clipHeader(f form, item workbench.Item) {
	f.room.Top(panel.Gap + 2)
	title := f.take(panel.RowHeight)
	if a.w.Offers(workbench.ActionByID(workbench.ClipMenu)) {
		a.button(title.Right(panel.RowHeight), workbench.ClipMenu, panel.Button{Icon: panel.More, Quiet: true})
	}
	if a.w.Can(workbench.ActionByID("bake")) {
		a.button(title.Right(52).Inset(2, 1), "bake", panel.Button{Label: "Bake", Primary: a.w.IsArt()})
	}
	if item.Edited() {
		a.button(title.Right(56), "revert", panel.Button{Label: "Revert", Quiet: true})
	}
	a.marks(&title, item)
	f.u.Name(title, item.ID, panel.Title, panel.Ink)
	l := item.Layer
	width, height := l.Canvas()
	facts := fmt.Sprintf("%d×%d px · %s", width, height, wording.Count(l.FrameCount, "frame"))
	if l.GridCols > 0 {
		facts += fmt.Sprintf(" · %d×%d grid · layer %d", l.GridCols, l.GridRows, l.LayerIndex)
	}
	f.note(facts, panel.Muted)
	if item.Err != nil {
		f.note(workbench.Words.Error(item.Err), panel.Danger)
	}
	if item.Stale != "" {
		f.note(staleText(item), panel.Cool)
	}
	f.room.Top(2)
}

func (a *App) gridFields(f form, item workbench.Item) {
	u, grid := a.ui, item.Document.Entry.Grid
	// typed shows a field, and cuts the image anew once set has read what was typed.
	typed := func(id string, r panel.Rect, field panel.Field, set func(string) error) {
		text, changed := u.Field(id, r, field)
		if !changed {
			return
		}
		if err := set(strings.TrimSpace(text)); err != nil {
			a.w.Complain(err)
		} else {
			a.w.SetGrid(grid)
		}
	}
	orZero := func(set func(string) error) func(string) error {
		return func(text string) error { return set(cmp.Or(text, "0")) }
	}
	field := panel.Field{Text: grid.String(), Hint: "auto", Tip: panel.Tip{Text: "Columns and rows, such as 6x5", Key: tip("grid").Key}}
	sized := grid.Size.W > 0
	if !sized {
		field.Text = cmp.Or(field.Text, "1x1")
	}
	typed(workbench.GridField, f.row("Grid"), field, func(text string) error {
		if grid.Frames = 0; text == "" && sized {
			grid.Cols, grid.Rows = 0, 0
			return nil
		}
		return grid.Set(text)
	})
	field = panel.Field{Text: strconv.Itoa(item.Layer.FrameCount), Tip: panel.Tip{Text: "How many cells of the grid to play"}}
	typed("frames", f.row("Frames"), field, func(text string) (err error) {
		if grid.Frames, err = strconv.Atoi(text); err != nil {
			return fmt.Errorf("%q is no count of frames; type a whole number", text)
		}
		return nil
	})

	r := f.row("Spacing")
	field = panel.Field{Text: grid.Spacing.String(), Hint: "0", Tip: panel.Tip{Text: "Pixels between cells, such as 4, or 4,2 for across and down"}}
	typed("spacing", r.Column(0, 3), field, orZero(grid.Spacing.Set))
	u.Text(r.Column(1, 3), "Margin", panel.Body, panel.Muted, panel.End)
	field = panel.Field{Text: grid.Margin.String(), Hint: "0", Tip: panel.Tip{Text: "Pixels around all the cells"}}
	typed("margin", r.Column(2, 3), field, orZero(grid.Margin.Set))
	field = panel.Field{Text: grid.Size.String(), Hint: "auto", Tip: panel.Tip{Text: "A cell's size, such as 64x48, for a sheet that is padded out"}}
	typed("cell", f.row("Cell"), field, orZero(grid.Size.Set))

	orders := []string{"rows", "columns"}
	was := max(slices.Index(orders, string(grid.Order)), 0)
	now := u.Choice("order", f.row("Order"), orders, was, panel.Tip{Text: "The way that frames run through the grid"})
	if grid.Frames = 0; now != was && grid.Order.Set(orders[now]) == nil {
		a.w.SetGrid(grid)
	}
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

var settingRows = []struct {
	label, tip string
	setting    *workbench.Setting
}{
	{"Loop", "Play once, repeat, or follow a parameter from 0 to 1", workbench.LoopMode},
	{"Direction", "The order in which the frames play", workbench.Direction},
	{"Blend", "Cover what lies behind, or add light to it", workbench.Blend},
	{"Filter", "Smooth, or crisp for pixel art", workbench.Filter},
	{"Alpha", "Whether the image's colour is already multiplied by its alpha", workbench.Alpha},
}

// shortWords are labels for the manifest's words where those do not fit.
var shortWords = map[string]string{"parameterized": "param", "premultiplied": "premult", "pingpong": "ping-pong", "srgb": "sRGB"}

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

	for _, row := range settingRows {
		labels, was := shortLabels(row.setting.Words), row.setting.Chosen(layer)
		if now := u.Choice(row.setting.Name, f.row(row.label), labels, was, panel.Tip{Text: row.tip, Key: tip(row.setting.Name).Key}); now != was {
			w.Choose(row.setting, now)
		}
	}

	r = f.row("Pivot")
	at := layer.Pivot
	if a.drag.active {
		at = a.drag.at
	}
	hint := panel.Tip{Text: "Pixels from the top left. In the Clip view it can be dragged.", Key: tip("nudge").Key}
	x, xChanged := u.Field("pivot-x", r.Column(0, 2), panel.Field{Text: decimal(at.X), Tip: hint})
	y, yChanged := u.Field("pivot-y", r.Column(1, 2), panel.Field{Text: decimal(at.Y), Tip: hint})
	if xChanged || yChanged {
		w.TypePivot(x, y)
	}
	if item.Edited() && !w.Savable(item.Document) && !w.IsArt() {
		f.note("These edits are only a preview: this is not a manifest on disk.", panel.Caution)
	}
}

func (a *App) lookSettings(f form) {
	u, w, look := a.ui, a.w, &a.w.Look
	was := int(look.Background)
	if now := u.Choice("background", f.row(""), []string{"Checker", "Dark", "Light", "Picture"}, was, tip("background")); now != was {
		w.SetBackground(workbench.Background(now))
	}
	look.Blend = workbench.Blends[u.Choice("blend", f.row("Show as"), []string{"own", "alpha", "additive"}, slices.Index(workbench.Blends, look.Blend), tip("blend"))]
	look.Channel = u.Choice("channel", f.row("Channel"), []string{"all", "R", "G", "B", "A"}, look.Channel, tip("channel"))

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
