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

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/chooser"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/prefs"
)

// View is what the middle of the window shows.
type View int

// The views.
const (
	Gallery View = iota // every clip
	Large               // the selected clip
	Sheet               // its image, with the frames marked
	Try                 // copies of it, spawned at will
	Compare             // it, and another version of it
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
	Compare  Comparison
	Task     Task
	Ship     Ship
	Panes    Panes
	Dialog   Dialog
	Notice   Notice
	Jobs     []*Job
	// Focus names a field that the view should give the keyboard to, and clear.
	Focus string
	// Menu names a menu that the view should open, and clear.
	Menu string
	// Exports are pictures that the view should draw, and clear.
	Exports []Export
	Quit    bool

	Chooser chooser.Func // the system's dialogs; nil if it has none
	Prefs   prefs.Prefs

	filter     string
	items      []Item
	selected   itemKey
	selectedAt int    // where in items it was last found
	awaited    string // the name of a clip to select once it is listed
	stale      []Item // whatever the filter
	relist     bool
	anchor     string
	lastExport Dialog
	history    history
	now        time.Duration

	lastRoot                   string // the atlas that was last open, where art would most likely be added
	forms                      map[itemKey]*BakeForm
	previewed                  *BakeForm
	choosing, baking, rebaking *Job   // the latest of each kind
	shipping                   *Job   // the latest write of a shipment
	rewrites                   int    // counts the jobs that have rewritten manifests, and ended
	quitting                   bool   // as soon as nothing is being written
	changes                    int    // counts the jobs that rewrite manifests
	postponed                  func() // what follows a save that waits for them

	prefsFile   string
	remembering chan struct{} // closes when the last change is in that file

	life    context.Context // ends on Close
	stop    context.CancelFunc
	session context.Context // ends when another PATH is opened
	end     context.CancelFunc
	opened  int // counts requests to open, so that only the last takes effect
	wake    func()
	workers sync.WaitGroup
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
		Compare:  Comparison{Wipe: 0.5},
	}
	w.life, w.stop = context.WithCancel(context.Background())
	w.session, w.end = context.WithCancel(w.life)
	return w
}

// Close stops all loading, watching and baking, and waits for files being written.
func (w *Workbench) Close() {
	w.stop()
	w.workers.Wait()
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
	w.workers.Go(func() { w.post(work()) })
}

// Update moves the clocks to now and applies the work that has finished.
func (w *Workbench) Update(now time.Duration) {
	w.Playback.advance(now-w.now, w.Staged().Clip)
	w.now = now
	w.mu.Lock()
	results := w.results
	w.results = nil
	w.mu.Unlock()
	for _, apply := range results {
		apply()
	}
	w.Follow()
	w.expireSpawns()
	if now >= w.Notice.Until {
		w.Notice = Notice{}
	}
}

// Wait returns how long the state stays as it is if left alone.
func (w *Workbench) Wait() time.Duration {
	switch {
	case w.Playback.Playing && (len(w.items) > 0 || w.Staged().Clip != nil) || len(w.Exports) > 0:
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
