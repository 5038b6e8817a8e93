package views

import (
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
)

// keysDialog lists every action, each group in the shortest of as many columns as fit.
func (a *App) keysDialog() {
	const columnWidth, rowHeight = 296, 21
	u := a.ui
	cols := min(max(int((u.Window.W-40)/columnWidth), 1), 4)
	var groups [][]workbench.Action
	actions := a.w.Platform.Offered()
	for i, action := range actions {
		if i == 0 || action.Group != actions[i-1].Group {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], action)
	}
	box := panel.Around(u.Window.Center(), float32(cols)*columnWidth+16, min(u.Window.H-2*panel.Margin, 680))
	u.Card(box, panel.Surface)
	box = box.Inset(8, 8)
	title := box.Top(40).Inset(panel.Margin, panel.Gap)
	if u.Button("close", title.Right(panel.RowHeight), panel.Button{Icon: panel.Cross, Quiet: true, Tip: panel.Tip{Text: "Close", Key: "Esc"}}) || u.Key("?", "F1") {
		a.w.Dialog = workbench.Dialog{}
	}
	u.Text(title, "Keys", panel.Title, panel.Ink, panel.Start)
	u.Scroll("keys", box, func(room *panel.Rect) {
		heights := make([]float32, cols)
		for _, group := range groups {
			col := slices.Index(heights, slices.Min(heights))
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
