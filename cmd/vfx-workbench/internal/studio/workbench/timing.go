package workbench

import (
	"fmt"
	"math"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// timing is a layer's rate with its frames' own durations. They are one setting, since
// an edit to either changes the other.
type timing struct {
	mean      float64
	durations []float64 // nil if all are alike
}

func (t timing) String() string {
	if t.durations == nil {
		return fmt.Sprint(t.mean)
	}
	return fmt.Sprintf("%v, with durations", t.mean)
}

var rate = &Setting{Name: "Rate", get: timingOf, set: setTiming}

func timingOf(l *atlasformat.Layer) any { return timing{Rate(l), slices.Concat(l.Durations)} }

func setTiming(l *atlasformat.Layer, v any) {
	t := v.(timing)
	if t.durations != nil && len(t.durations) != l.FrameCount {
		stretch(l, t.mean) // the layer has other frames than when it was edited
		return
	}
	l.FPS, l.Durations = t.mean, slices.Clone(t.durations)
}

// Rate returns a layer's frames per second, or their mean.
func Rate(l *atlasformat.Layer) float64 {
	total := 0.0
	for _, ms := range l.Durations {
		total += ms
	}
	if total > 0 {
		return thousandths(float64(len(l.Durations)) * 1000 / total)
	}
	return l.FPS
}

func thousandths(v float64) float64 { return math.Round(v*1000) / 1000 }

// stretch gives a layer a mean rate, and keeps the rhythm of frames that have durations.
func stretch(l *atlasformat.Layer, fps float64) {
	factor := Rate(l) / max(fps, 0.01)
	l.FPS, l.Durations = fps, slices.Clone(l.Durations)
	for i, ms := range l.Durations {
		l.Durations[i] = max(thousandths(ms*factor), 0.001)
	}
}

// SetRate sets the selected clip's frames per second from typed text.
func (w *Workbench) SetRate(text string) {
	fps, ok := setting.Number(text, "fps")
	switch layer, form := w.Selected().Layer, w.BakeForm(); {
	case !ok || fps < 0.01 || fps > 1000:
		w.Notice.Complain(fmt.Errorf("%q is no rate; type frames per second, from 0.01 to 1000", text))
	case form != nil:
		form.setAll(setting.Edits{setting.FPS: fmt.Sprint(thousandths(fps))})
	case layer != nil && fps != Rate(layer):
		edited := *layer
		stretch(&edited, fps)
		w.edit(rate, timingOf(&edited))
	}
}

// Beat returns how many milliseconds most of a layer's frames last, or 0 if it has no rate.
func Beat(l *atlasformat.Layer) (beat float64) {
	counts := map[float64]int{}
	for _, ms := range l.Durations {
		counts[ms]++
		if counts[ms] > counts[beat] || counts[ms] == counts[beat] && ms < beat {
			beat = ms
		}
	}
	if beat == 0 && l.FPS > 0 {
		return thousandths(1000 / l.FPS)
	}
	return beat
}

// StoredFrame returns which of a layer's frames plays at a place in its clip.
func StoredFrame(l *atlasformat.Layer, playing int) int {
	last := l.FrameCount - 1
	switch {
	case l.Direction == atlasformat.Reverse:
		return last - playing
	case playing > last: // on the way back of a ping-pong
		return 2*last - playing
	}
	return playing
}

func canHold(w *Workbench) bool {
	clip := w.Selected().Clip
	return canEdit(w) && clip.Duration() > 0 && len(clip.Frames) > 1
}

func isUneven(w *Workbench) bool { return canHold(w) && len(w.Selected().Layer.Durations) > 0 }

// hold makes the current frame last that many beats more, and stays on it.
func (w *Workbench) hold(beats float64) {
	item := w.Selected()
	m, _ := w.Moment()
	edited, playing := *item.Layer, m.Sample(item.Clip).Frame
	beat, frame := Beat(&edited), StoredFrame(&edited, playing)
	if motion := item.Clip.Motion; motion != nil && motion.Fields[playing].Backward {
		frame = (frame + edited.FrameCount - 1) % edited.FrameCount // the pair has one duration, both ways
	}
	edited.Durations = slices.Clone(edited.Durations)
	if len(edited.Durations) == 0 {
		edited.Durations = slices.Repeat([]float64{beat}, edited.FrameCount)
	}
	ms := thousandths(max(edited.Durations[frame]+beats*beat, min(edited.Durations[frame], beat)))
	edited.Durations[frame] = ms
	if slices.Min(edited.Durations) == slices.Max(edited.Durations) {
		evenOut(&edited)
	}
	w.edit(rate, timingOf(&edited))
	w.Scrub(float64(playing))
	w.Notice.say(fmt.Sprintf("Frame %d lasts %.0f ms", playing, ms))
}

// evenOut keeps the clip's length.
func evenOut(l *atlasformat.Layer) { l.FPS, l.Durations = Rate(l), nil }

func dropHolds(w *Workbench) {
	edited := *w.Selected().Layer
	evenOut(&edited)
	w.edit(rate, timingOf(&edited))
}
