package views

import (
	"fmt"
	"image/color"
	"math"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

// readout is the pixel under the pointer.
type readout struct {
	at    atlasformat.Point
	value color.NRGBA
	shown bool
}

func (a *App) statusBar(r panel.Rect) {
	u := a.ui
	u.Fill(r, panel.Surface, 0)
	u.Fill(r.Top(1), panel.Border, 0)
	r = r.Inset(panel.Margin, 0)
	if job := a.w.Jobs.Latest(); job != nil {
		a.jobBar(&r, job)
	} else if a.readout.shown {
		p, v := a.readout.at, a.readout.value
		swatch := panel.Around(r.Left(12).Center(), 12, 12)
		u.Fill(swatch, panel.ColorOf(v)|0xff, 2)
		u.Outline(swatch, panel.Disabled, 2, 1)
		r.Left(panel.Gap)
		text := fmt.Sprintf("%.0f, %.0f     R %d   G %d   B %d   A %d", math.Floor(p.X), math.Floor(p.Y), v.R, v.G, v.B, v.A)
		u.Text(r.Left(260), text, panel.Small, panel.Ink, panel.Start)
	} else if names := a.w.Files().Awaited(); names != nil {
		text := "Downloaded; copy it over the atlas's " + names.String()
		u.Text(r.Left(u.Width(text, panel.Small)+20), text, panel.Small, panel.Caution, panel.Start)
	} else if r.W >= 760 {
		u.Text(r.Left(260), "Press ? for the keys", panel.Small, panel.Disabled, panel.Start)
	}

	var memory int64
	var loading time.Duration
	for _, d := range a.w.Documents {
		if d.Atlas != nil {
			memory, loading = memory+d.Atlas.TextureBytes(), max(loading, d.LoadTime)
		}
	}
	frame := fmt.Sprintf("frame %.1f ms", float64(a.pace.Frame)/1e6)
	stats := a.scene.stats
	// From the right; those that change come last, so that they shake no others.
	figures := []struct{ text, tip string }{
		{"textures " + bytesize.Format(memory), "Memory of the texture arrays in a game, without mipmaps"},
		{fmt.Sprintf("loaded in %d ms", max(loading.Milliseconds(), 1)), "Time to fetch and decode the slowest atlas"},
		{frame, "Time from one frame of this window to the next, when it last played"},
		{fmt.Sprintf("draw calls %d", stats.DrawCalls), "Draw calls for the effects on the stage"},
		{"sprites " + thousands(stats.Sprites), "Sprites drawn on the stage; blank frames are skipped"},
	}
	if cost := a.scene.cost; a.w.Staged().Effects != nil && a.w.View != workbench.Gallery {
		figures[4].text, figures[4].tip = "particles "+thousands(cost.Particles), "Particles that are alive"
		figures[1].text, figures[1].tip = "pixels drawn "+thousands(int(cost.Pixels)), "At the effect's own size, counted again where particles overlap"
		figures[1], figures[2], figures[3] = figures[2], figures[3], figures[1]
	}
	for _, figure := range figures {
		if width := u.Width(figure.text, panel.Small) + 1; width <= r.W {
			cell := r.Right(width)
			r.Right(20)
			u.Text(cell, figure.text, panel.Small, panel.Muted, panel.End)
			u.Tip(cell, panel.Tip{Text: figure.tip})
		}
	}
}
