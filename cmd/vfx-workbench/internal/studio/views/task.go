package views

import (
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
)

// taskPanel is a pane that makes something. Its outcome and its buttons stay in sight
// while the rest scrolls.
type taskPanel struct {
	id, title string
	body      func(form)
	outcome   []remark
	buttons   []tool // the last is the main one
}

// remark is a few lines of small text.
type remark struct {
	text  string
	color panel.Color
}

// failure words an error as a sentence.
func failure(err error) remark {
	return remark{workbench.Sentence(workbench.Words.Error(err)), panel.Danger}
}

func (a *App) taskPanel(r panel.Rect, p taskPanel) {
	u := a.ui
	head := r.Top(barHeight-4).Inset(panel.Margin, panel.Gap)
	closing := head.Right(panel.RowHeight)
	u.Name(head, p.title, panel.Title, panel.Ink)

	lines, height := make([][]string, len(p.outcome)), panel.RowHeight+2*panel.Margin
	for i, remark := range p.outcome {
		lines[i] = u.Wrap(remark.text, panel.Small, r.W-2*panel.Margin, max(int(r.H/3/panel.LineHeight)/len(p.outcome), 2))
		height += float32(len(lines[i])) * panel.LineHeight
	}
	foot := r.Bottom(height)
	u.Scroll(p.id, r, func(room *panel.Rect) {
		p.body(form{u, room})
		room.Top(panel.Gap)
	})

	u.Fill(foot.Top(1), panel.Border, 0)
	foot = foot.Inset(panel.Margin, 8)
	row := foot.Bottom(panel.RowHeight)
	for i, remark := range p.outcome {
		u.Lines(&foot, lines[i], panel.Small, remark.color, panel.Start)
	}
	for i, t := range p.buttons {
		a.button(row.Column(i, len(p.buttons)), t.action, t.Button)
	}
	if u.Button("close-panel", closing, panel.Button{Icon: panel.Cross, Quiet: true, Tip: panel.Tip{Text: "Close", Key: "Esc"}}) {
		a.w.Task = workbench.NoTask
	}
}

// folderRow is a path that can be typed, or chosen in the system's dialog.
func (a *App) folderRow(f form, path *string, hint string) {
	r := f.row("Folder")
	if a.w.Chooser != nil {
		a.button(r.Right(panel.RowHeight), "output", panel.Button{Icon: panel.Folder})
		r.Right(4)
	}
	*path, _ = a.ui.Field(workbench.FolderField, r, panel.Field{Text: *path, IsPath: true, Tip: panel.Tip{Text: hint + "\n" + *path}})
}

// jobBar shows the latest job at the left of the status bar.
func (a *App) jobBar(r *panel.Rect, job *workbench.Job) {
	u := a.ui
	a.button(r.Left(22).Inset(0, 2), "cancel", panel.Button{Icon: panel.Cross, Quiet: true})
	if share, known := job.Share(); known {
		track := r.Left(84).Inset(panel.Gap, r.H/2-2)
		u.Fill(track, panel.Hovered, 2)
		track.W *= share
		u.Fill(track, panel.Accent, 2)
	}
	r.Left(4)
	u.Text(r.Left(max(u.Width(job.Title+"…", panel.Small)+panel.Margin, 150)), job.Title+"…", panel.Small, panel.Ink, panel.Start)
}
