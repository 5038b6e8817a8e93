package views

import (
	"maps"
	"math"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/panel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
)

// anchorDrag is an anchor on its way; it becomes one edit when it is let go.
type anchorDrag struct {
	name string // empty while there is none
	at   atlasformat.Point
}

// halfPixels rounds a place as a drag does.
func halfPixels(p atlasformat.Point) atlasformat.Point {
	return atlasformat.Point{X: math.Round(2*p.X) / 2, Y: math.Round(2*p.Y) / 2}
}

// dragAnchors has grips smaller than the pivot's, so that both can be reached where they coincide.
func (a *App) dragAnchors(p placed, clip *atlasformat.Clip) {
	u, w, dragged := a.ui, a.w, a.anchor
	a.anchor = anchorDrag{}
	if !w.Look.Anchors || !w.Can(workbench.ActionByID("anchor-next")) {
		return
	}
	for _, name := range w.Anchors().Names() {
		at, placeable := clip.Anchor(name)
		if !placeable {
			continue
		}
		grip := panel.Around(p.point(at), 14, 14)
		t := u.Touch("anchor-grip "+name, grip)
		if t.Pressed {
			w.Anchors().Select(name)
		}
		if t.Drag != (panel.Point{}) && t.Button == input.Left {
			dragged = anchorDrag{name, halfPixels(p.texel(u.Pointer))}
		}
		if dragged.name == name && t.Released {
			w.Anchors().Move(name, dragged.at)
		} else if dragged.name == name && t.Held {
			a.anchor = dragged
		}
	}
}

// anchorAt is where an anchor shows, which differs from the clip's while it is dragged.
func (a *App) anchorAt(clip *atlasformat.Clip, name string) (atlasformat.Point, bool) {
	if name != "" && name == a.anchor.name {
		return a.anchor.at, true
	}
	return clip.Anchor(name)
}

func (a *App) paintAnchors(p placed, clip *atlasformat.Clip) {
	var labels []panel.Point // names that would overlap are stacked
	for _, name := range slices.Sorted(maps.Keys(clip.Anchors)) {
		at, ok := a.anchorAt(clip, name)
		if !ok {
			continue
		}
		dot := p.point(at)
		a.ui.Fill(panel.Around(dot, 13, 13), panel.Shade, 7)
		a.ui.Fill(panel.Around(dot, 7, 7), panel.Cool, 4)
		if name == a.w.Anchors().Selected() {
			a.ui.Outline(panel.Around(dot, 15, 15), panel.Cool, 8, 1)
		}
		label := panel.Point{X: dot.X + 10, Y: dot.Y + 8}
		for slices.ContainsFunc(labels, panel.Around(label, 140, 42).Contains) {
			label.Y += 22
		}
		labels = append(labels, label)
		a.badge(label, name, panel.Cool)
	}
}

// stageEntries is the menu of the Clip view, for a place on the canvas.
func (a *App) stageEntries(at atlasformat.Point) func() []panel.MenuItem {
	return func() []panel.MenuItem {
		entries := append(a.actionEntries("anchor-add"), a.clipEntries()...)
		entries[0].Label, entries[0].Run, entries[1].Divided = "Add an anchor here", func() { a.w.AddAnchor(halfPixels(at)) }, true
		return entries
	}
}

// anchorSettings has a row for each anchor.
func (a *App) anchorSettings(f form, item workbench.Item) {
	u, w := a.ui, a.w
	if item.Clip == nil || w.Documents.IsArt() {
		return
	}
	heading := f.heading("Anchors")
	a.button(heading.Right(panel.RowHeight), "anchor-add", panel.Button{Icon: panel.Plus, Quiet: true})
	for _, name := range w.Anchors().Names() {
		r := f.row("")
		deleting, place := r.Right(panel.RowHeight), r.Right(124)
		r.Right(panel.Gap)
		renamed, changed := u.Field(workbench.AnchorField(name), r, panel.Field{Text: name, Tip: tip("anchor-rename")})
		if changed {
			w.Notice.Failed(w.Anchors().Rename(name, renamed))
		}
		if at, ok := a.anchorAt(item.Clip, name); ok {
			a.pointFields("anchor", " "+name, place, at, "anchor-nudge", func(to atlasformat.Point) { w.Anchors().Move(name, to) })
		}
		if u.Button("anchor-delete "+name, deleting, panel.Button{Icon: panel.Cross, Quiet: true, Tip: tip("anchor-delete")}) {
			w.Anchors().Delete(name)
		}
	}
}
