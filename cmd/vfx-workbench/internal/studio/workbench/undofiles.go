package workbench

import (
	"context"
	"fmt"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// filesChange is a step of undo that wrote files, such as a bake.
type filesChange struct {
	ws          *workspace
	root, title string
	log         *store.Log // whose reverting is the next undo or redo
	made        bool
	reverted    func() // keeps the window in step after each undo and redo; may be nil
}

// mostLogged is how many bytes of earlier files are kept for undo.
const mostLogged = 512 << 20

// changeUndoably is changeAtlas for work in one folder that Ctrl+Z can take back.
func (ws *workspace) changeUndoably(root, title string, work work) *write {
	return ws.changeAtlas(title, func(ctx context.Context, report progress) func() {
		c := &filesChange{ws: ws, root: root, title: title, log: new(store.Log)}
		apply := work(store.Logging(ctx, c.log), report)
		return func() {
			if c.log.Bytes() > 0 {
				ws.history.do(&step{change: c})
				ws.history.trim()
			}
			apply()
		}
	})
}

// joinLast makes one step of the last two, if both wrote files.
func (h *history) joinLast(title string) {
	if n := len(h.steps); n >= 2 {
		first, wasFiles := h.steps[n-2].change.(*filesChange)
		second, isFiles := h.steps[n-1].change.(*filesChange)
		if wasFiles && isFiles && first.root == second.root {
			first.log.Join(second.log)
			first.title, h.steps = title, h.steps[:n-1]
		}
	}
}

// trim forgets the oldest changes to files, once they hold too much.
func (h *history) trim() {
	held, tooOld := 0, map[*step]bool{}
	for _, s := range slices.Backward(h.steps) {
		if c, ok := s.change.(*filesChange); ok {
			tooOld[s], held = held > mostLogged, held+c.log.Bytes()
		}
	}
	h.forget(func(s *step) bool { return tooOld[s] })
}

// obstacle is an effect, as it is saved, that plays a clip which undoing would remove.
func (c *filesChange) obstacle() error {
	added := c.log.Added()
	for _, f := range c.ws.EffectsFiles {
		if f.loaded == nil || c.log.Changed(f.name()) {
			continue
		}
		for _, effect := range f.loaded.Effects {
			for _, e := range effect.Emitters {
				if slices.Contains(added, e.Clip+provenance.Frames.Suffix()) {
					return fmt.Errorf("that would remove %s, which %s in the saved %s plays; save first (Ctrl+S), and then undo", e.Clip, effect.ID, f.name())
				}
			}
		}
	}
	return nil
}

func (c *filesChange) undo(itemKey) { c.revert("Undid") }

func (c *filesChange) redo(itemKey) {
	if c.made {
		c.revert("Redid")
	}
	c.made = true
}

func (c *filesChange) revert(done string) {
	ws := c.ws
	ws.changeAtlas(c.title, func(ctx context.Context, _ progress) func() {
		next, err := c.log.Revert(ctx, c.root) // the queue lets one write at a time have it
		return func() {
			if err != nil {
				ws.history.forget(func(s *step) bool { return s.change == c })
				ws.Notice.Failed(advice.Errorf("%s cannot be taken back: %w", c.title, err))
				return
			}
			c.log = next
			if c.reverted != nil {
				c.reverted()
			}
			ws.Notice.say(done + ": " + c.title)
		}
	})
}
