package views

import (
	"fmt"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
)

// bannerAndStage heads the stage with why the files on disk are not what is
// shown, if they are not.
func (a *App) bannerAndStage(stage panel.Rect) {
	u := a.ui
	var first error
	var fixed, stale bool
	count := 0
	note := func(err error, selected, isFixed, shown bool) {
		if err != nil {
			count++
		}
		if err != nil && (first == nil || selected) {
			first, fixed, stale = err, isFixed, shown
		}
	}
	for _, d := range a.w.Documents {
		note(a.scene.problem(d), d == a.w.Selected().Document, d.Entry.Fixed, d.Shown != nil)
	}
	for _, f := range a.w.EffectsFiles {
		note(f.Err, f == a.w.Selected().Effects, f.Entry.Fixed, f.Edited != nil)
	}
	if first == nil || a.w.Documents.IsArt() && a.w.BakeForm() != nil { // the Bake panel says what is wrong with art
		a.stage(stage)
		return
	}
	title := "Cannot load. It will open once it is mended."
	if fixed {
		title = "Cannot load. Mend it, and open it again."
	} else if stale {
		title = "Cannot reload. Showing the last good version."
	}
	if count > 1 {
		title += fmt.Sprintf(" (%d files)", count)
	}
	lines := u.Wrap(workbench.Words.Error(first), panel.Body, stage.W-2*panel.Margin-26, 4)
	below := stage
	r := below.Top(float32(len(lines)+1)*panel.LineHeight + 18)
	// A passing error must not move a picture that is being studied, so there it
	// lies on top. Other views have controls that it must not hide.
	if a.w.View != workbench.Large && a.w.View != workbench.Sheet {
		stage = below
	}
	u.Inert(u.Hover(r), func() { a.stage(stage) })
	u.Fill(r, 0x381c20f4, 0)
	r = r.Inset(panel.Margin, 9)
	mark := r.Left(26)
	u.Icon(panel.Rect{X: mark.X, Y: mark.Y, W: 16, H: panel.LineHeight}, panel.Warning, panel.Danger)
	u.Text(r.Top(panel.LineHeight), title, panel.Strong, panel.Danger, panel.Start)
	u.Lines(&r, lines, panel.Body, panel.Ink, panel.Start)
}

// notice floats a passing message over the foot of the stage.
func (a *App) notice(stage panel.Rect) {
	u, notice := a.ui, a.w.Notice
	if notice.Text == "" {
		return
	}
	most := min(u.Window.W-96, 560)
	lines, width := u.Wrap(notice.Text, panel.Body, most, 5), float32(0)
	for _, line := range lines {
		width = max(width, min(u.Width(line, panel.Body), most))
	}
	box := panel.Rect{W: width + 2*panel.Margin + 25, H: float32(len(lines))*panel.LineHeight + 18}
	box.X, box.Y = max(min(stage.Center().X-box.W/2, u.Window.W-box.W-panel.Margin), panel.Margin), stage.Y+stage.H-box.H-56
	if a.w.Dialog.Kind != workbench.NoDialog { // in a small window, it would hide the answers
		box.X, box.Y = u.Window.Center().X-box.W/2, u.Window.H-box.H-panel.Gap
	}
	u.Card(box, panel.Hovered)
	u.Mark("notice", box)
	box = box.Inset(panel.Margin, 9)
	mark := box.Left(24)
	mark.W, mark.H = 16, panel.LineHeight
	if notice.Bad {
		u.Icon(mark, panel.Warning, panel.Danger)
	} else {
		u.Fill(panel.Around(mark.Center(), 8, 8), panel.Cool, 4)
	}
	u.Lines(&box, lines, panel.Body, panel.Ink, panel.Start)
}
