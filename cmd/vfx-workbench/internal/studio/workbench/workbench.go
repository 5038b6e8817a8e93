// Package workbench is the state of the workbench: what is open, selected,
// playing and edited. It knows nothing of windows or GL; package views shows it.
//
// All of it belongs to one goroutine. Slow work runs on others, and its results
// are applied by [Workbench.Update].
package workbench

import (
	"context"
	"sync"
	"time"
)

// View is what the middle of the window shows.
type View int

// The views.
const (
	Gallery View = iota // every clip
	Large               // the selected clip
	Sheet               // its image, with the frames marked
	Try                 // copies of it, spawned at will
)

// Workbench is the whole state.
type Workbench struct {
	Platform  Platform
	Location  string // the PATH that is open; empty for the samples
	Opening   string // a PATH that is being looked at
	Documents []*Document

	View     View
	Playback Playback
	Look     Look
	Trial    Trial
	Panes    Panes
	Dialog   Dialog
	Notice   Notice
	// Focus names a field that the view should give the keyboard to, and clear.
	Focus string
	// Exports are pictures that the view should draw, and clear.
	Exports []Export
	Baking  *Baking // nil unless a bake is under way
	Quit    bool

	filter     string
	items      []Item
	selected   itemKey
	selectedAt int // where in items it was last found
	lastExport Dialog
	history    history
	now        time.Duration

	lastRoot, lastCategory string // where art would most likely be added

	life    context.Context // ends on Close
	stop    context.CancelFunc
	session context.Context // ends when another PATH is opened
	end     context.CancelFunc
	opened  int // counts requests to open, so that only the last takes effect
	wake    func()
	jobs    sync.WaitGroup
	mu      sync.Mutex
	results []func()
}

// Panes says which side panes are shown.
type Panes struct {
	List, Inspector bool
	Findings        bool // take the place of the inspector's preview settings
}

// Notice is a passing message.
type Notice struct {
	Text  string
	Bad   bool
	Until time.Duration
}

// New returns a workbench with nothing open. From any goroutine, it calls wake
// when there is something new for Update.
func New(wake func()) *Workbench {
	w := &Workbench{
		Platform: desktop,
		wake:     wake,
		Playback: Playback{Playing: true, Speed: 1, Replay: true, Sweep: true},
		Look:     Look{Background: Dark, Pivot: true, TileEdge: true},
		Panes:    Panes{List: true, Inspector: true},
	}
	w.life, w.stop = context.WithCancel(context.Background())
	w.session, w.end = context.WithCancel(w.life)
	return w
}

// Close stops all loading, watching and baking, and waits for files being written.
func (w *Workbench) Close() {
	w.stop()
	w.jobs.Wait()
}

// post has apply run by the next Update. Any goroutine may call it.
func (w *Workbench) post(apply func()) {
	w.mu.Lock()
	w.results = append(w.results, apply)
	w.mu.Unlock()
	w.wake()
}

// background runs work on another goroutine, and then what it returns on this.
func (w *Workbench) background(work func() (apply func())) {
	w.jobs.Go(func() { w.post(work()) })
}

// Update moves the clocks to now and applies the work that has finished.
func (w *Workbench) Update(now time.Duration) {
	w.Playback.advance(now-w.now, w.Selected().Clip)
	w.now = now
	w.mu.Lock()
	results := w.results
	w.results = nil
	w.mu.Unlock()
	for _, apply := range results {
		apply()
	}
	w.expireSpawns()
	if now >= w.Notice.Until {
		w.Notice = Notice{}
	}
}

// Wait returns how long the state stays as it is if left alone.
func (w *Workbench) Wait() time.Duration {
	switch {
	case w.Playback.Playing && len(w.items) > 0 || len(w.Exports) > 0:
		return 0
	case w.Notice.Text != "":
		return w.Notice.Until - w.now
	}
	return time.Hour
}

func (w *Workbench) say(text string) {
	w.Notice = Notice{text, false, w.now + max(3*time.Second, time.Duration(len(text))*60*time.Millisecond)}
}

// Complain shows an error for long enough to read it.
func (w *Workbench) Complain(err error) {
	w.Notice = Notice{Words.Error(err), true, w.now + 8*time.Second}
}
