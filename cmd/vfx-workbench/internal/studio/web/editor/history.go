package editor

import (
	"slices"

	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

// maxUndos is no more than a pack.Layout keeps.
const maxUndos = 1000

// history runs beside the layout's own, which knows nothing of the preset or of
// the output's options.
type history struct {
	now          revision
	undos, redos []revision
	lastID       int
}

type revision struct {
	id           int
	preset       string
	opts         pngpack.Options
	formatChosen bool // by the user, and not by a preset
	stepped      bool // whether the layout took a step to get here
}

// record runs an edit, and makes it one step if it changed anything.
func (s *Session) record(edit func(next *revision)) {
	next, manual, places := s.now, s.layout.Manual(), s.layout.Placements()
	edit(&next)
	stepped := next.opts.Options != s.now.opts.Options || manual != s.layout.Manual() || !slices.Equal(places, s.layout.Placements())
	if !stepped && next == s.now {
		return
	}
	s.lastID++
	next.id, next.stepped = s.lastID, stepped
	s.undos = append(s.undos[max(0, len(s.undos)+1-maxUndos):], s.now)
	s.now, s.redos = next, nil
}

func (s *Session) undo() {
	if left := s.now; s.travel(&s.undos, &s.redos) && left.stepped {
		s.layout.Undo()
	}
}

func (s *Session) redo() {
	if s.travel(&s.redos, &s.undos) && s.now.stepped {
		s.layout.Redo()
	}
}

func (s *Session) travel(from, to *[]revision) bool {
	n := len(*from)
	if n > 0 {
		*to = append(*to, s.now)
		s.now, *from = (*from)[n-1], (*from)[:n-1]
	}
	return n > 0
}
