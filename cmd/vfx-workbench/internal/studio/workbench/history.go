package workbench

import "slices"

// change is something that was done to a clip, an effect or the files, and that can be taken back.
type change interface {
	undo(itemKey)
	redo(itemKey)
}

// step is one press of undo.
type step struct {
	change
	item   itemKey   // the clip that was changed, unless that was only in a form
	form   *BakeForm // a form's steps are undone while its panel shows, and the others while none does
	undone bool
}

// history is every step that can be undone or redone, the oldest first.
type history struct{ steps []*step }

// do makes a change, after which the steps that were undone before it cannot be redone.
func (h *history) do(next *step) {
	h.forget(func(s *step) bool { return s.undone && s.form == next.form })
	h.steps = append(h.steps, next)
	next.redo(next.item)
}

func (h *history) forget(which func(*step) bool) { h.steps = slices.DeleteFunc(h.steps, which) }

func (h *history) toUndo(form *BakeForm) *step {
	for _, s := range slices.Backward(h.steps) {
		if s.form == form && !s.undone {
			return s
		}
	}
	return nil
}

func (h *history) toRedo(form *BakeForm) *step {
	for _, s := range h.steps {
		if s.form == form && s.undone {
			return s
		}
	}
	return nil
}

// retracing returns the action that undoes or redoes the step that next finds, and selects its clip.
func retracing(id, name string, next func(*history, *BakeForm) *step, keys ...string) Action {
	return act(id, name, func(w *Workbench) {
		s := next(&w.history, w.BakeForm())
		if files, ok := s.change.(*filesChange); ok && !s.undone && w.Notice.Failed(files.obstacle()) {
			return
		}
		item := Item{Document: s.item.document, Effects: s.item.effects, ID: s.item.id}
		row := slices.IndexFunc(w.Items(), item.Is)
		if s.undone {
			s.redo(s.item)
		} else {
			s.undo(s.item)
		}
		s.undone = !s.undone
		switch items := w.Items(); {
		case s.form == nil && (item.Document != nil || item.Effect() != nil):
			w.Select(item)
		case item.Effects != nil && row >= 0 && len(items) > 0: // it has lost its name, or gone
			w.Select(items[min(row, len(items)-1)])
		}
	}, keys...).when(func(w *Workbench) bool { return next(&w.history, w.BakeForm()) != nil })
}
