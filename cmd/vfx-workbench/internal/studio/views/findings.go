package views

import (
	"fmt"
	"strconv"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/check"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
)

// lowerSection shows the preview settings or, at a click on its heading, the
// findings. Both would not fit without scrolling.
func (a *App) lowerSection(f form) {
	all := a.w.Findings()
	shown := a.w.Panes.Findings && len(all) > 0
	title, other := "Preview", wording.Count(len(all), "finding")
	if shown {
		title, other = "Findings", "Preview"
	}
	if r := f.heading(title); len(all) > 0 {
		a.button(r.Right(a.ui.ButtonWidth(other)).Inset(0, 3), "findings", panel.Button{Label: other, On: !shown})
	}
	if shown {
		a.findings(f, all)
	} else {
		a.lookSettings(f)
	}
}

// findings lists what the checker says. A click on one goes to its frame.
func (a *App) findings(f form, all []check.Finding) {
	u := a.ui
	for i, finding := range all {
		title, color := finding.Rule, panel.Caution
		if finding.Severity == check.Error {
			color = panel.Danger
		}
		if finding.Frame != nil {
			title += fmt.Sprintf(" · frame %d", *finding.Frame)
		} else if finding.Clip == "" {
			title += " · " + finding.File
		}
		lines := u.Wrap(finding.Message, panel.Small, f.room.W-4*panel.Margin+8, 8)
		r := f.take(float32(len(lines)+1)*panel.LineHeight + 2*panel.Gap)
		f.room.Top(panel.Gap)
		var t panel.Touch
		if finding.Frame != nil {
			t = u.Touch("finding"+strconv.Itoa(i), r)
			u.Tip(r, panel.Tip{Text: "Go to this frame"})
		}
		if t.Clicked {
			a.w.Scrub(float64(*finding.Frame))
			a.w.View = workbench.Large
		}
		u.Fill(r, color.Faded(0.08), panel.Radius)
		if t.Hover {
			u.Outline(r, color.Faded(0.5), panel.Radius, 1)
		}
		r = r.Inset(8, panel.Gap)
		u.Text(r.Top(panel.LineHeight), title, panel.Body, color, panel.Start)
		u.Lines(&r, lines, panel.Small, panel.Ink, panel.Start)
	}
}
