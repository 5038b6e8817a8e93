package views

import (
	"errors"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
)

func tip(action string) panel.Tip {
	a := workbench.ActionByID(action)
	return panel.Tip{Text: a.Name, Key: a.Key()}
}

// button describes a button that runs an action.
func (a *App) button(r panel.Rect, action string, b panel.Button) {
	a.buttons[action] = r
	b.Tip, b.Disabled = tip(action), !a.w.Can(workbench.ActionByID(action))
	if a.ui.Button("do "+action, r, b) {
		a.w.Do(action)
	}
}

// tool is a button in a bar: its action and its looks.
type tool struct {
	action string
	panel.Button
}

func (a *App) toolsWidth(tools []tool) (width float32) {
	for _, t := range tools {
		width += a.toolWidth(t) + 4
	}
	return max(width-4, 0)
}

func (a *App) toolWidth(t tool) float32 {
	if t.Label == "" {
		return panel.RowHeight
	}
	return a.ui.ButtonWidth(t.Label)
}

func (a *App) tools(r panel.Rect, tools []tool) {
	for _, t := range tools {
		a.button(r.Left(a.toolWidth(t)), t.action, t.Button)
		r.Left(4)
	}
}

func icon(action string, icon panel.Icon, on bool) tool {
	return tool{action, panel.Button{Icon: icon, Quiet: true, On: on}}
}

func (a *App) topBar(r panel.Rect) {
	u, w := a.ui, a.w
	u.Fill(r, panel.Surface, 0)
	u.Fill(r.Bottom(1), panel.Border, 0)
	r = r.Inset(panel.Margin, 7.5)
	left := []tool{icon("list", panel.LeftPane, false)}
	right := []tool{{"save", panel.Button{Label: "Save", Primary: true}}, icon("keys", panel.Question, false), icon("inspector", panel.RightPane, false)}
	wide := r.W >= 740
	if wide {
		open, more := tool{"open", panel.Button{Label: "Open"}}, []tool{{"export", panel.Button{Label: "Export"}}}
		if w.Platform.Offers(workbench.ActionByID("ship")) {
			open.action, more = workbench.OpenMenu, append(more, tool{"ship", panel.Button{Label: "Ship", On: w.Task == workbench.ShipTask}})
		}
		left = append(left, open)
		right = slices.Concat([]tool{icon("undo", panel.Undo, false), icon("redo", panel.Redo, false)}, more, right)
	} else {
		right = slices.Delete(right, 1, 2)
	}
	middle := r.Center().X
	a.tools(r.Left(a.toolsWidth(left)), left)
	if !wide {
		if more := r.Left(panel.RowHeight); u.Button("more", more, panel.Button{Icon: panel.More, Quiet: true, Tip: panel.Tip{Text: "More"}}) {
			a.openMenu(more, a.barEntries)
		}
	}
	end := r.Right(a.toolsWidth(right))
	r = r.Inset(min(panel.Margin, r.W/50), 0)

	width := min(r.W, 332)
	title := r.Left(max(min(middle-width/2-r.X, r.W-width), 0))
	title.Right(panel.Margin)
	if title.W >= 48 {
		u.Text(title, a.place(), panel.Strong, panel.Ink, panel.Start)
		title.W = min(title.W, u.Width(a.place(), panel.Strong))
		u.Tip(title, panel.Tip{Text: w.Location})
	}
	views := []string{"Gallery", "Clip", "Sheet", "Try", "Compare"}
	if w.Selected().Effects != nil {
		views[workbench.Large] = "Edit"
	}
	if width < 220 {
		views[workbench.Gallery], views[workbench.Compare] = "All", "A/B"
	}
	ofClips := func(v workbench.View) bool {
		return w.Selected().Effects != nil && (v == workbench.Sheet || v == workbench.Compare)
	}
	if ofClips(w.View) {
		w.View = workbench.Large
	}
	if chosen := workbench.View(u.Choice("view", r.Left(width), views, int(w.View), panel.Tip{Text: "View", Key: "1 to 5"})); ofClips(chosen) {
		w.Notice.Complain(errors.New("that view is for a clip; select one in the list"))
	} else {
		w.View = chosen
	}
	a.tools(end, right)
}
