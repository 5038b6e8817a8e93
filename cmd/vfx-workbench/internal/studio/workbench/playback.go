package workbench

import (
	"math"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
)

// Playback holds the clocks.
type Playback struct {
	Playing  bool
	Speed    float64
	Replay   bool // a oneshot starts again after a pause
	Sweep    bool // the parameter moves by itself
	Blending Blending

	Elapsed time.Duration // drives thumbnails and spawned effects
	Time    time.Duration // the selected clip's age
	Param   float64       // the selected clip's parameter
	falling bool          // the sweep is on its way down
}

// Blending is what shows between one frame and the next.
type Blending int

// The ways to blend.
const (
	Stepped Blending = iota
	Faded
	Vectors // which is Faded for a clip that has none
)

func hasVectors(clip *atlasformat.Clip) bool { return clip != nil && clip.Motion != nil }

// Blending returns the way that the clip on the stage is in fact blended.
func (w *Workbench) Blending() Blending {
	least, most := w.blendings()
	return min(max(w.Playback.Blending, least), most)
}

// blendings returns the ways that apply now. A clip that is compared with itself must
// be blended better than its reference, or the two would be the same.
func (w *Workbench) blendings() (least, most Blending) {
	most = Faded
	if hasVectors(w.Staged().Clip) {
		most = Vectors
	}
	if how, itself := w.Compare.Reference().Blending(); itself && w.View == Compare {
		least = how + 1
	}
	return least, most
}

// String names the way for people.
func (b Blending) String() string { return []string{"No blending", "Cross-fade", "Motion vectors"}[b] }

func (w *Workbench) nextBlending() {
	switch least, most := w.blendings(); {
	case w.Blending() == most:
		w.Playback.Blending = least
	case w.Blending()+1 == most:
		w.Playback.Blending = Vectors // so that other clips use theirs
	default:
		w.Playback.Blending = Faded
	}
	w.Notice.say(w.Blending().String())
}

// Speeds are the steps of playing speed.
var Speeds = []float64{0.1, 0.25, 0.5, 1, 2, 4}

// advance returns the time that has passed on the stage.
func (p *Playback) advance(by time.Duration, staged Item) time.Duration {
	if !p.Playing {
		return 0
	}
	clip := staged.Clip
	by = time.Duration(float64(by) * p.Speed)
	p.Elapsed += by
	switch {
	case p.Sweep && (staged.Effects != nil || clip != nil && clip.LoopMode == atlasformat.Parameterized):
		along := p.Param // from 0 to 2: up, then down
		if p.falling {
			along = 2 - along
		}
		along = math.Mod(along+float64(by)/float64(timeline.Sweep), 2)
		p.Param, p.falling = 1-math.Abs(1-along), along > 1
	case clip == nil:
	case clip.LoopMode == atlasformat.Loop:
		p.Time += by // not wrapped, since a rounded length would drift
	case clip.LoopMode == atlasformat.OneShot && p.Replay:
		p.Time = (p.Time + by) % (clip.Duration() + timeline.Pause)
	case clip.LoopMode == atlasformat.OneShot:
		p.Time = min(p.Time+by, clip.Duration())
	}
	return by
}

// Moment returns where the selected clip is, and whether it shows. It does not
// in the pause before a replay.
func (w *Workbench) Moment() (m timeline.Moment, visible bool) {
	p, clip := &w.Playback, w.Staged().Clip
	m = timeline.Moment{Age: p.Time, Param: p.Param}
	return m, clip != nil && (!p.Playing || !p.Replay || !m.Sample(clip).Done)
}

// Scrub moves the selected clip to a position counted in frames. A timed clip
// pauses there; a parameterized one stops its sweep.
func (w *Workbench) Scrub(position float64) {
	p, clip := &w.Playback, w.Staged().Clip
	switch {
	case clip == nil:
	case clip.LoopMode == atlasformat.Parameterized:
		p.Param, p.Sweep = timeline.At(clip, position).Param, false
	default: // the very end of a loop is its start again
		age := timeline.At(clip, min(position, float64(len(clip.Frames))-0.01)).Age
		p.Time, p.Elapsed, p.Playing = age, max(p.Elapsed+age-p.Time, 0), false
	}
}

// step goes that many frames on, round the ends.
func (w *Workbench) step(by int) {
	if w.Staged().Effects != nil {
		w.Playback.Seek(w.Playback.Time + time.Duration(by)*time.Second/60)
	} else if clip := w.Staged().Clip; clip != nil {
		m, _ := w.Moment()
		n := len(clip.Frames)
		w.Scrub(float64(((m.Sample(clip).Frame+by)%n + n) % n))
		w.Playback.Playing = false
	}
}

func (w *Workbench) togglePlay() {
	p := &w.Playback
	m, _ := w.Moment()
	over := m.Sample(w.Staged().Clip).Done
	if l := w.Staged().Linked(); l != nil {
		over = !l.Endless && m.Age >= l.Length
	}
	if over && (!p.Playing || !p.Replay) {
		p.Time, p.Playing = 0, true
	} else {
		p.Playing = !p.Playing
	}
}

// Seek pauses at an age.
func (p *Playback) Seek(age time.Duration) { p.Time, p.Playing = max(age, 0), false }

func (p *Playback) restart() { p.Time, p.Elapsed, p.Param, p.falling = 0, 0, 0, false }

func (p *Playback) nudgeParam(by float64) {
	p.Param, p.Sweep = min(max(math.Round((p.Param+by)*100)/100, 0), 1), false
}

func (p *Playback) changeSpeed(steps int) {
	p.Speed = Speeds[min(max(slices.Index(Speeds, p.Speed)+steps, 0), len(Speeds)-1)]
}

func (p *Playback) toggleSweep() {
	p.Sweep = !p.Sweep
	p.Playing = p.Playing || p.Sweep
}
