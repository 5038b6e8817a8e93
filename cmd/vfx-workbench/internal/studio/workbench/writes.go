package workbench

import "slices"

// target is a kind of file that the window writes.
type target int

const (
	toAtlases target = iota
	toShipment
	toPictures
	toPrefs
)

// writeQueue is the way by which every file is written. The writes to one target take turns, in
// the order in which they were asked for, so a save never finds the lock held by the window's own bake.
type writeQueue struct{ writes []*write }

// write is one entry of the queue.
type write struct {
	target target
	ready  func() bool // whether what it is to write exists yet; nil for always
	begin  func() *Job // returns nil if it is over at once

	begun bool
	job   *Job
}

// pending reports whether a write has yet to end. It is false for nil.
func (w *write) pending() bool { return w != nil && (!w.begun || w.job.running()) }

// withdraw gives up a write that has not begun, and reports whether there was one.
func (w *write) withdraw() bool {
	if w == nil || w.begun {
		return false
	}
	w.begun = true
	return true
}

// add queues a write, which begins at once if it can.
func (q *writeQueue) add(w *write) *write {
	q.writes = append(q.writes, w)
	q.advance()
	return w
}

// advance begins each write whose turn has come. One that begins may add others.
func (q *writeQueue) advance() {
	for {
		q.writes = slices.DeleteFunc(q.writes, func(w *write) bool { return !w.pending() })
		i := slices.IndexFunc(q.writes, func(w *write) bool { return !w.begun && q.first(w.target) == w && (w.ready == nil || w.ready()) })
		if i < 0 {
			return
		}
		next := q.writes[i]
		next.begun = true
		next.job = next.begin()
	}
}

// first returns the write to a target that is under way or next, or nil.
func (q *writeQueue) first(t target) *write {
	if i := slices.IndexFunc(q.writes, func(w *write) bool { return w.target == t && w.pending() }); i >= 0 {
		return q.writes[i]
	}
	return nil
}

func (q *writeQueue) idle() bool { return !slices.ContainsFunc(q.writes, (*write).pending) }
