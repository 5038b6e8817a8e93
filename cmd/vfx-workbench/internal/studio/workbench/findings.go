package workbench

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/check"
)

// Findings returns what the checker says of the clip on the stage, and of its atlas as a whole.
func (w *Workbench) Findings() []check.Finding {
	item := w.Staged()
	all := slices.Clone(item.Findings)
	if item.Document != nil && item.Is(w.Selected()) { // what is found in a preview's stand-in atlas does not apply
		for _, finding := range item.Document.Findings {
			if finding.Clip == "" {
				all = append(all, finding)
			}
		}
	}
	return all
}

const ignoreField = "ignore"

var dismissed = &Setting{
	Name: "Dismissed",
	get:  func(l *atlasformat.Layer) any { return slices.Concat(check.Ignored(l)) },
	set: func(l *atlasformat.Layer, v any) {
		var field []byte
		if len(v.([]string)) > 0 {
			field, _ = json.Marshal(v)
		}
		_ = l.SetExtra(ignoreField, field) // it is valid JSON
	},
	merge: func(base, mine, theirs any) (any, bool) {
		var merged []string
		for _, rule := range slices.Concat(mine.([]string), theirs.([]string)) {
			in := func(rules any) bool { return slices.Contains(rules.([]string), rule) }
			if stays, _ := mergeValue(in(base), in(mine), in(theirs)); stays && !in(merged) {
				merged = append(merged, rule)
			}
		}
		return merged, false
	},
}

// CanDismiss reports whether the selected clip can turn off a finding's rule.
func (w *Workbench) CanDismiss(f check.Finding) bool {
	item := w.Selected()
	if !canEdit(w) || f.Clip != item.ID || !item.Document.Savable() || check.CanIgnore(f.Rule) != nil {
		return false
	}
	return item.Layer.Extra(ignoreField) == nil || check.Ignored(item.Layer) != nil // else the field is the user's own
}

// Dismiss turns off a finding's rule for the selected clip, as an edit.
func (w *Workbench) Dismiss(f check.Finding) {
	if w.CanDismiss(f) {
		w.edit(dismissed, append(check.Ignored(w.Selected().Layer), f.Rule))
		w.Notice.say(fmt.Sprintf("Dismissed %s for %s. Save to keep it so.", f.Rule, f.Clip))
	}
}

// Dismissed lists the rules that the selected clip turns off.
func (w *Workbench) Dismissed() []string {
	if !canEdit(w) {
		return nil
	}
	return check.Ignored(w.Selected().Layer)
}

// CanMend reports whether a finding names a step, and there is art to run that on.
func (w *Workbench) CanMend(f check.Finding) bool {
	return f.Mend != nil && (w.BakeForm() != nil || w.Selected().hasSource() && !w.baker.baking.pending())
}

// Mend bakes the selected clip with a finding's step. While the Bake panel is open, it sets the step there.
func (w *Workbench) Mend(f check.Finding) {
	switch item, form := w.Selected(), w.BakeForm(); {
	case !w.CanMend(f):
	case form != nil:
		form.setAll(f.Mend)
		w.Notice.say(fmt.Sprintf("Filled in the step that mends %s. Nothing is written yet.", f.Rule))
	default:
		w.baker.bakeWith(item, nil, f.Mend)
	}
}

// onFirstFinding returns the action that does something to the first finding that it can.
func onFirstFinding(id, name string, can func(*Workbench, check.Finding) bool, do func(*Workbench, check.Finding), key string) Action {
	first := func(w *Workbench) int {
		return slices.IndexFunc(w.Findings(), func(f check.Finding) bool { return can(w, f) })
	}
	return act(id, name, func(w *Workbench) {
		do(w, w.Findings()[first(w)])
	}, key).when(func(w *Workbench) bool { return first(w) >= 0 })
}

func toggleFindings(w *Workbench) {
	w.Panes.Inspector, w.Panes.Findings = true, !w.Panes.Findings
	if w.BakeForm() == nil && w.Task != NoTask {
		w.Task, w.Panes.Findings = NoTask, true
	}
}
