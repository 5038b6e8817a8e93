package views

import (
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
)

const (
	trackHeight = 22
	rulerHeight = 28
	namesWidth  = 176
)

func timelineHeight(item workbench.Item, room panel.Rect) float32 {
	return min(rulerHeight+trackHeight*float32(max(len(item.Effect().Emitters), 2))+panel.Gap, 0.45*room.H)
}

// timeScale lays seconds along a strip.
type timeScale struct {
	panel.Rect
	seconds float64
}

func (s timeScale) x(seconds float64) float32 { return s.X + s.W*float32(min(seconds/s.seconds, 1)) }

func (s timeScale) at(x float32) float64 { return max(float64((x-s.X)/s.W)*s.seconds, 0) }

// timeDrag keeps the scale still while something on it is dragged.
type timeDrag struct {
	seconds float64
	grabbed float64 // how far past the thing's own time
}

// dragged returns the time that a thing on the timeline is dragged to, in hundredths.
func (a *App) dragged(t panel.Touch, scale timeScale, now float64) (float64, bool) {
	if t.Pressed {
		a.timeDrag.grabbed = scale.at(a.ui.Pointer.X) - now
	}
	to := max(float64((a.ui.Pointer.X-scale.X)/scale.W)*scale.seconds-a.timeDrag.grabbed, 0)
	return math.Round(100*to) / 100, t.Held && t.Drag != panel.Point{}
}

// effectTimeline has a bar for each emitter, and a mark for each cue.
func (a *App) effectTimeline(r panel.Rect, item workbench.Item) {
	u, l := a.ui, item.Linked()
	u.Fill(r, panel.Surface, 0)
	u.Fill(r.Top(1), panel.Border, 0)
	if l != nil && u.Gesture() == 0 || a.timeDrag.seconds == 0 {
		a.timeDrag.seconds = 1
		if l != nil {
			a.timeDrag.seconds = max(1.1*l.Length.Seconds(), 0.2)
		}
	}
	names := min(namesWidth, r.W/2)
	scale := timeScale{panel.Rect{X: r.X + names + panel.Gap, Y: r.Y, W: max(r.W-names-panel.Gap-panel.Margin, 1), H: r.H}, a.timeDrag.seconds}
	head := r.Top(rulerHeight)
	buttons := head.Left(names).Inset(panel.Gap, 3)
	a.button(buttons.Column(0, 2), workbench.NewEmitterMenu, panel.Button{Label: "+ Emitter"})
	a.button(buttons.Column(1, 2), "cue", panel.Button{Label: "+ Cue"})
	a.ruler(head, scale, item)
	u.Scroll("tracks", r, func(room *panel.Rect) {
		for i := 0; item.Effect() != nil && i < len(item.Effect().Emitters); i++ {
			a.track(room.Top(trackHeight), names, scale, item, i)
		}
	})
	u.Fill(panel.Rect{X: scale.x(a.w.Playback.Time.Seconds()), Y: scale.Y, W: 1, H: scale.H}, panel.Accent, 0)
}

func (a *App) ruler(r panel.Rect, scale timeScale, item workbench.Item) {
	u := a.ui
	step := math.Pow(10, math.Floor(math.Log10(scale.seconds*60/float64(scale.W))))
	for _, times := range []float64{2, 2.5, 2} {
		if scale.x(step)-scale.X < 48 {
			step *= times
		}
	}
	for at := 0.0; at < scale.seconds; at += step {
		u.Fill(panel.Rect{X: scale.x(at), Y: r.Y + r.H - 6, W: 1, H: 5}, panel.Disabled, 0)
		if scale.x(at)+36 < r.X+r.W {
			u.Text(panel.Rect{X: scale.x(at) + 3, Y: r.Y, W: 44, H: r.H - 8}, decimal(at), panel.Small, panel.Disabled, panel.Start)
		}
	}
	for i, cue := range item.Effect().Cues {
		mark := panel.Around(panel.Point{X: scale.x(cue.At), Y: r.Y + r.H - 8}, 14, 16)
		u.Tip(mark, panel.Tip{Text: fmt.Sprintf("Cue %s, at %g s", cue.Name, cue.At)})
		if at, moved := a.dragged(u.Touch("cue "+strconv.Itoa(i), mark), scale, cue.At); moved {
			a.w.Effect.EditCues(func(cues []effectfile.Cue) []effectfile.Cue {
				cues[i].At = at
				return cues
			})
		}
		u.Fill(mark.Inset(2, 3), panel.Good, 5)
	}
	if u.Touch("ruler", r).Held {
		a.w.Playback.Seek(time.Duration(min(scale.at(u.Pointer.X), scale.seconds) * float64(time.Second)))
	}
}

func (a *App) track(r panel.Rect, names float32, scale timeScale, item workbench.Item, i int) {
	u, x := a.ui, &a.w.Effect
	e, id := item.Effect().Emitters[i], "emitter "+strconv.Itoa(i)
	if a.contextMenu(r, a.emitterEntries) {
		x.SelectEmitter(i)
	}
	if _, selected := x.Emitter(); selected == i {
		u.Fill(r, panel.Accent.Faded(0.12), 0)
		a.tracks.follow(u, "tracks", item, i, r)
	}
	name := panel.Rect{X: r.X, Y: r.Y, W: names, H: r.H}.Inset(panel.Gap, 1)
	if u.Button(id+" mute", name.Right(20), panel.Button{Label: "M", Quiet: true, On: x.Stage.Muted(i), Tip: tip("mute")}) {
		x.Stage.ToggleMuted(i)
	}
	if u.Button(id+" solo", name.Right(20), panel.Button{Label: "S", Quiet: true, On: x.Stage.Alone(i), Tip: tip("solo")}) {
		x.Stage.ToggleAlone(i)
	}
	ink, fill := panel.Ink, panel.Cool
	if !x.Stage.Shows(i) {
		ink, fill = panel.Disabled, panel.Disabled
	}
	u.Name(name.Inset(panel.Gap, 0), workbench.EmitterName(&e), panel.Body, ink)

	lastBirth, lastDeath := e.Delay, e.Delay
	if l := item.Linked(); l != nil && l.Err == nil {
		lastBirth, lastDeath = l.Span(i)
	}
	bar := panel.Rect{X: scale.x(e.Delay), Y: r.Y + 4, W: max(scale.x(lastDeath)-scale.x(e.Delay), 8), H: r.H - 8}
	u.Tip(bar, panel.Tip{Text: "Drag to set its delay"})
	t := u.Touch(id+" bar", bar.Inset(0, -3))
	if t.Pressed || u.Touch(id, r).Pressed {
		x.SelectEmitter(i)
		a.effectTab = emitterTab
	}
	if delay, moved := a.dragged(t, scale, e.Delay); moved {
		x.Set("delay", delay)
	}
	u.Fill(bar, fill.Faded(0.3), 3)
	bar.W = max(scale.x(lastBirth)-bar.X, 4)
	u.Fill(bar, fill.Faded(0.8), 3)
}

func (a *App) emitterEntries() []panel.MenuItem {
	return a.actionEntries("emitter-rename", "emitter-duplicate", "emitter-up", "emitter-down", "emitter-remove", divider, "solo", "mute")
}

// effectScrubber takes the place of a clip's, in the transport.
func (a *App) effectScrubber(r panel.Rect, l *workbench.Linked) {
	p := &a.w.Playback
	a.ui.Text(r.Right(56), fmt.Sprintf("%.2f s", p.Time.Seconds()), panel.Body, panel.Ink, panel.End)
	if v, set := a.ui.Slider("timeline", r, float32(p.Time)/float32(l.Length), 0, panel.Tip{Text: "Drag to scrub", Key: "Left, Right"}); set {
		p.Seek(time.Duration(v * float32(l.Length)))
	}
}
