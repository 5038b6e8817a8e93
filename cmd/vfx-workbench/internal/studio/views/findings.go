package views

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/check"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
)

// lowerSection shows the preview settings or, at a click on its heading, the
// findings. Both would not fit without scrolling.
func (a *App) lowerSection(f form) {
	all := a.w.Findings()
	dismissed := a.w.Dismissed()
	some := len(all)+len(dismissed) > 0
	shown := a.w.Panes.Findings && some
	title, other := "Preview", wording.Count(len(all), "finding")
	if shown {
		title, other = "Findings", "Preview"
	} else if len(all) == 0 {
		other = fmt.Sprintf("%d dismissed", len(dismissed))
	}
	r := f.heading(title)
	if some {
		a.button(r.Right(a.ui.ButtonWidth(other)).Inset(0, 3), "findings", panel.Button{Label: other, On: !shown && len(all) > 0, Quiet: !shown})
	}
	if shown {
		a.findings(f, all)
	} else {
		a.lookSettings(f)
	}
	if shown && len(dismissed) > 0 {
		r := f.row("")
		a.button(r.Right(a.ui.ButtonWidth("Restore")), "restore", panel.Button{Label: "Restore", Quiet: true})
		a.ui.Text(r, "Dismissed: "+strings.Join(dismissed, ", "), panel.Small, panel.Muted, panel.Start)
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
		lines := u.Wrap(workbench.Sentence(finding.Message)+".", panel.Small, f.room.W-4*panel.Margin+8, 8)
		height, answers := float32(len(lines)+1)*panel.LineHeight+2*panel.Gap, a.answers(finding)
		if len(answers) > 0 {
			height += panel.RowHeight + 2
		}
		card := f.take(height)
		f.room.Top(panel.Gap)
		r := card
		var foot panel.Rect
		if len(answers) > 0 {
			foot = r.Bottom(panel.RowHeight+2).Inset(8, 0)
		}
		var t panel.Touch
		if finding.Frame != nil {
			t = u.Touch("finding"+strconv.Itoa(i), r)
			u.Tip(r, panel.Tip{Text: "Go to this frame"})
		}
		if t.Clicked {
			a.w.Scrub(float64(*finding.Frame))
			a.w.View = workbench.Large
		}
		u.Fill(card, color.Faded(0.08), panel.Radius)
		if t.Hover {
			u.Outline(card, color.Faded(0.5), panel.Radius, 1)
		}
		r = r.Inset(8, panel.Gap)
		u.Text(r.Top(panel.LineHeight), title, panel.Body, color, panel.Start)
		u.Lines(&r, lines, panel.Small, panel.Ink, panel.Start)
		for _, answer := range answers {
			r := foot.Left(u.ButtonWidth(answer.Label))
			foot.Left(panel.Gap)
			if u.Button(answer.Label+" "+finding.Rule, r.Top(panel.RowHeight-4), answer.Button) {
				answer.do(finding)
			}
		}
	}
}

// answer is something that can be done about a finding.
type answer struct {
	panel.Button
	do func(check.Finding)
}

func (a *App) answers(finding check.Finding) (all []answer) {
	if a.w.CanMend(finding) {
		hint := panel.Tip{Text: "Bake the clip with the step that is named here", Key: tip("mend").Key}
		all = append(all, answer{panel.Button{Label: "Mend", Tip: hint}, a.w.Mend})
	}
	if a.w.CanDismiss(finding) {
		hint := panel.Tip{Text: "It is meant so: turn this rule off for this clip", Key: tip("dismiss").Key}
		all = append(all, answer{panel.Button{Label: "Dismiss", Quiet: true, Tip: hint}, a.w.Dismiss})
	}
	return all
}
