package workbench

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/check"
	"github.com/vfxatlas/vfxatlas/loader"
)

// checking is the state of a document's checker.
type checking struct {
	checked   *loader.Atlas      // what Findings will be of, once the checker that runs has ended
	stopCheck context.CancelFunc // nil unless one runs
	// wholeChecks counts the times that every rule was run on every clip.
	wholeChecks int
}

// check has the edited atlas looked over. After an edit to timing, a pivot or anchors,
// that takes only the clips concerned.
func (w *Workbench) check(d *Document) {
	entry, atlas, earlier := d.Entry, *d.Atlas, d.Findings
	if atlas.Manifest != nil {
		atlas.Manifest = d.edited
	}
	retuned, whole := retunedClips(d.checked, &atlas)
	switch running := d.stopCheck != nil; {
	case running && whole:
		d.stopCheck()
	case running || !whole && len(retuned) == 0: // the one that runs looks again when it ends
		return
	}
	options := check.Options{Words: commandWords, Ignore: []string{"stale"}} // which watchSources knows sooner
	if w.hasDisk() {
		options.Words = Words
	}
	ctx, stop := context.WithCancel(w.session)
	d.checked, d.stopCheck = &atlas, stop
	if whole {
		d.wholeChecks++
	}
	w.background(func() func() {
		var findings []check.Finding
		if whole {
			findings = check.Atlas(ctx, entry, &atlas, options)
		} else {
			findings = check.Again(ctx, entry, &atlas, options, earlier, retuned)
		}
		return func() {
			if ctx.Err() == nil {
				stop()
				d.Findings, d.stopCheck = findings, nil
				w.check(d)
				w.list()
			}
		}
	})
}

// retunedClips returns the clips whose timing or pivot differs. If anything else does
// that the checker goes by, it reports that the whole atlas is to be checked.
func retunedClips(was, is *loader.Atlas) (ids []string, whole bool) {
	if !DrawAlike(was, is) {
		return nil, true
	}
	if was.Manifest != nil && !slices.EqualFunc(was.Manifest.Layers, is.Manifest.Layers, func(a, b atlasformat.Layer) bool {
		return string(a.Extra(ignoreField)) == string(b.Extra(ignoreField))
	}) {
		return nil, true
	}
	for i := range is.Clips {
		switch a, b := &was.Clips[i], &is.Clips[i]; {
		case a.Blend != b.Blend || a.Alpha != b.Alpha:
			return nil, true
		case a.Pivot != b.Pivot || a.FPS != b.FPS || !slices.Equal(a.Ends, b.Ends):
			ids = append(ids, b.ID)
		}
	}
	return ids, false
}

// DrawAlike reports whether two atlases have the very same pixels, and clips that run
// through them in the same way. Then a texture of one serves the other. Either may be nil.
func DrawAlike(a, b *loader.Atlas) bool {
	if a == nil || b == nil || len(a.Layers) != len(b.Layers) || len(a.Layers) > 0 && &a.Layers[0] != &b.Layers[0] {
		return false
	}
	return slices.EqualFunc(a.Clips, b.Clips, func(a, b atlasformat.Clip) bool { return RunAlike(&a, &b) && a.Filter == b.Filter })
}

// RunAlike reports whether two clips show the same frames in the same order, however fast.
func RunAlike(a, b *atlasformat.Clip) bool {
	return a.ID == b.ID && a.LoopMode == b.LoopMode && (a.Duration() > 0) == (b.Duration() > 0) && slices.Equal(a.Frames, b.Frames)
}

// Findings returns what the checker says of the clip on the stage, and of its atlas as a whole.
func (w *Workbench) Findings() []check.Finding {
	item := w.Staged()
	all := slices.Clone(item.Findings)
	if item.Document != nil && item.Is(w.Selected()) { // a preview is no atlas
		for _, finding := range item.Document.Findings {
			if finding.Clip == "" {
				all = append(all, finding)
			}
		}
	}
	return all
}

const ignoreField = "ignore"

// ruleList is the names of rules, with commas between, so that values can be compared.
type ruleList string

var dismissed = &Setting{
	Name: "Dismissed",
	get:  func(l *atlasformat.Layer) any { return ruleList(strings.Join(check.Ignored(l), ", ")) },
	set: func(l *atlasformat.Layer, v any) {
		var field []byte
		if v != ruleList("") {
			field, _ = json.Marshal(strings.Split(string(v.(ruleList)), ", "))
		}
		_ = l.SetExtra(ignoreField, field) // it is valid JSON
	},
}

// CanDismiss reports whether the selected clip can turn off a finding's rule.
func (w *Workbench) CanDismiss(f check.Finding) bool {
	item := w.Selected()
	if !canEdit(w) || f.Clip != item.ID || !w.Savable(item.Document) || check.CanIgnore(f.Rule) != nil {
		return false
	}
	return item.Layer.Extra(ignoreField) == nil || check.Ignored(item.Layer) != nil // else the field is the user's own
}

// Dismiss turns off a finding's rule for the selected clip, as an edit.
func (w *Workbench) Dismiss(f check.Finding) {
	if w.CanDismiss(f) {
		w.edit(dismissed, ruleList(strings.Join(append(check.Ignored(w.Selected().Layer), f.Rule), ", ")))
		w.say(fmt.Sprintf("Dismissed %s for %s. Save to keep it so.", f.Rule, f.Clip))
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
	return f.Mend != nil && (w.BakeForm() != nil || w.Selected().hasSource() && !w.Running(w.baking))
}

// Mend bakes the selected clip with a finding's step. While the Bake panel is open, it sets the step there.
func (w *Workbench) Mend(f check.Finding) {
	switch item, form := w.Selected(), w.BakeForm(); {
	case !w.CanMend(f):
	case form != nil:
		form.setAll(f.Mend)
		w.say(fmt.Sprintf("Filled in the step that mends %s. Nothing is written yet.", f.Rule))
	default:
		name := item.bakeName()
		w.afterSaving(item, func() {
			w.bake(bake.Request{Root: item.Document.Entry.Dir, Category: name.Category, ID: name.ID, Edits: f.Mend}, nil)
		})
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

func (w *Workbench) toggleFindings() {
	w.Panes.Inspector, w.Panes.Findings = true, !w.Panes.Findings
	if w.BakeForm() == nil && w.Task != NoTask {
		w.Task, w.Panes.Findings = NoTask, true
	}
}
