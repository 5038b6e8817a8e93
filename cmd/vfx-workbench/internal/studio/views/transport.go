package views

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
)

// transportHeightFor gives a narrow stage's timeline a row of its own.
func transportHeightFor(width float32) float32 {
	if width < 560 {
		return transportHeight + panel.RowHeight + panel.Gap
	}
	return transportHeight
}

// transport is the bar that plays the selected clip.
func (a *App) transport(r panel.Rect) {
	u, w, p := a.ui, a.w, &a.w.Playback
	u.Fill(r, panel.Surface, 0)
	u.Fill(r.Top(1), panel.Border, 0)
	r = r.Inset(panel.Margin, 9.5)
	clip := w.Staged().Clip
	parameterized := clip != nil && clip.LoopMode == atlasformat.Parameterized

	play := tool{"play", panel.Button{Icon: panel.Play}}
	if p.Playing {
		play.Icon = panel.Pause
	}
	left := []tool{icon("restart", panel.Restart, false), icon("back", panel.StepBack, false), play, icon("forward", panel.StepForward, false)}
	right := []tool{icon("replay", panel.Replay, p.Replay), icon("fade", panel.Fade, w.Blending() != workbench.Stepped)}
	if w.Blending() == workbench.Vectors {
		right[1].Icon = panel.Vectors
	}
	if parameterized {
		right[0] = icon("sweep", panel.Replay, p.Sweep)
	}
	right = append([]tool{icon("hold", panel.Hold, false)}, right...)
	var track panel.Rect
	if r.H > transportHeight {
		track = r.Top(panel.RowHeight)
		r = r.Bottom(panel.RowHeight)
	}
	if a.toolsWidth(slices.Concat(left, right)) > r.W { // a pane is open on a phone
		left, right = left[1:], nil
	}
	a.tools(r.Left(a.toolsWidth(left)), left)
	end, speed := r.Right(a.toolsWidth(right)), r.Right(52).Inset(2, 0)
	track = cmp.Or(track, r.Inset(panel.Gap, 0))
	if clip != nil {
		a.scrubber(track, clip)
	} else if l := w.Staged().Linked(); l != nil {
		a.effectScrubber(track, l)
	}
	hint := panel.Tip{Text: "Speed", Key: "[ and ]"}
	if speed.W > 40 && u.Button("speed", speed, panel.Button{Label: fmt.Sprintf("%g×", p.Speed), Quiet: true, On: p.Speed != 1, Tip: hint}) {
		n := len(workbench.Speeds)
		p.Speed = workbench.Speeds[(slices.Index(workbench.Speeds, p.Speed)+n-1)%n]
	}
	a.tools(end, right)
}

// scrubber is the timeline, or the slider of a parameterized clip.
func (a *App) scrubber(r panel.Rect, clip *atlasformat.Clip) {
	u, n := a.ui, len(clip.Frames)
	m, _ := a.w.Moment()
	position := m.Position(clip)
	age := timeline.At(clip, position).Age
	hint, value := panel.Tip{Text: "Drag to scrub", Key: "Left, Right"}, fmt.Sprintf("%.2f s", age.Seconds())
	if clip.LoopMode == atlasformat.Parameterized {
		hint, value = panel.Tip{Text: "The parameter, from 0 to 1", Key: ", and ."}, fmt.Sprintf("%.2f", m.Param)
	}
	if r.W >= 260 {
		u.Text(r.Right(48), value, panel.Body, panel.Muted, panel.End)
	}
	if r.W >= 140 {
		cell := r.Right(u.Width(fmt.Sprintf("%d / %d", n, n), panel.Body) + panel.Gap + 1)
		u.Text(cell, fmt.Sprintf("%d / %d", m.Sample(clip).Frame, n-1), panel.Body, panel.Ink, panel.End)
		u.Tip(cell, panel.Tip{Text: "This frame and the last, counted from 0"})
	}
	a.holds(r.Inset(panel.Knob/2, 0), a.w.Staged())
	if a.contextMenu(r, func() []panel.MenuItem { return a.actionEntries("hold", "unhold", "even") }) {
		a.w.Scrub(math.Floor(float64((u.Pointer.X - r.X - panel.Knob/2) / (r.W - panel.Knob) * float32(n))))
	}
	if v, set := u.Slider("timeline", r, float32(position/float64(n)), n, hint); set {
		a.w.Scrub(float64(v)*float64(n) + 1e-4) // a step by key must not round down to the frame before
	}
}

// holds marks, above the track, the frames that last longer than most. The longer, the taller.
func (a *App) holds(track panel.Rect, item workbench.Item) {
	durations, n := item.Layer.Durations, len(item.Clip.Frames)
	if len(durations) != item.Layer.FrameCount || item.Clip.Duration() == 0 {
		return
	}
	beat, width := workbench.Beat(item.Layer), track.W/float32(n)
	for i := range n {
		if beats := durations[workbench.StoredFrame(item.Layer, i)] / beat; beats > 1.01 {
			height := float32(min(max(3*(beats-1), 1), 12))
			a.ui.Fill(panel.Rect{X: track.X + float32(i)*width, Y: track.Center().Y - 4 - height, W: max(width-1, 1), H: height}, panel.Cool, 0)
		}
	}
}
