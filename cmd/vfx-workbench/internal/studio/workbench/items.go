package workbench

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/check"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Item is one row of the list: a clip, a layer that would not load, or an effect. The zero
// Item stands for no selection.
type Item struct {
	Document *Document
	Effects  *EffectsFile // of an effect, which has only this and an ID
	ID       string
	Clip     *atlasformat.Clip  // nil if its image never loaded
	Layer    *atlasformat.Layer // its settings, edits included
	Err      error              // what is wrong with its image on disk
	Findings []check.Finding    // the checker's warnings about it
	Stale    string             // why it is out of date with its art, if it is
}

type itemKey struct {
	document *Document
	effects  *EffectsFile
	id       string
}

func (i Item) key() itemKey { return itemKey{i.Document, i.Effects, i.ID} }

// Is reports whether two items are the same row.
func (i Item) Is(other Item) bool { return i.key() == other.key() }

// Name returns "category/id", or for an effect that of its file and its own.
func (i Item) Name() string {
	if i.Effects != nil {
		return i.Effects.Entry.Set() + "/" + i.ID
	}
	if i.Document == nil {
		return ""
	}
	return i.Document.Entry.Category() + "/" + i.ID
}

// clipList is the rows that the window lists, and the choice among them.
type clipList struct {
	items      []Item
	filter     string
	selected   itemKey
	selectedAt int    // where in items it was last found
	awaited    string // the name of a clip to select once it is listed
}

// Items returns the rows that pass the filter, grouped by document.
func (w *Workbench) Items() []Item {
	l := &w.list
	if !w.listOutdated {
		return l.items
	}
	words := strings.Fields(plain(l.filter))
	l.items, w.listOutdated = nil, false
	for _, f := range w.Files() {
		l.items = append(l.items, f.items()...)
	}
	l.items = slices.DeleteFunc(l.items, func(item Item) bool {
		return slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(plain(item.Name()), word) })
	})
	if i := slices.IndexFunc(l.items, func(item Item) bool { return l.awaited != "" && item.Name() == l.awaited }); i >= 0 {
		w.Select(l.items[i])
	}
	return l.items
}

// Filter returns the text of the filter box.
func (w *Workbench) Filter() string { return w.list.filter }

// SetFilter lists only the clips whose "category/id" holds every word of text,
// whatever the capitals and accents.
func (w *Workbench) SetFilter(text string) { w.list.filter, w.listOutdated = text, true }

func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}

// relist has the document's rows made again when they are next asked for.
func (d *Document) relist() { d.listed, d.ws.listOutdated = nil, true }

func (d *Document) items() []Item {
	if d.Atlas == nil || d.listed != nil {
		return d.listed
	}
	clips := make(map[string]*atlasformat.Clip, len(d.Atlas.Clips))
	for i := range d.Atlas.Clips {
		clips[d.Atlas.Clips[i].ID] = &d.Atlas.Clips[i]
	}
	failed := d.Atlas.Failed
	if latest, ok := errors.AsType[*loader.LayerError](d.Err); ok {
		failed = append([]*loader.LayerError{latest}, failed...)
	}
	findings := map[string][]check.Finding{}
	for _, finding := range d.Findings {
		if clips[finding.Clip] != nil { // a clip that did not load has Err to say so
			findings[finding.Clip] = append(findings[finding.Clip], finding)
		}
	}
	items := make([]Item, len(d.edited.Layers))
	for i := range items {
		layer := &d.edited.Layers[i]
		id := layer.ComponentID
		// A finding that was just dismissed goes at once, and not when the checker has looked again.
		shown := slices.DeleteFunc(findings[id], func(f check.Finding) bool {
			return slices.Contains(check.Ignored(layer), f.Rule) && check.CanIgnore(f.Rule) == nil
		})
		items[i] = Item{Document: d, ID: id, Clip: clips[id], Layer: layer, Findings: shown, Stale: d.freshness[id].Stale}
		for _, e := range slices.Backward(failed) {
			if e.Clip == layer.ComponentID || slices.ContainsFunc(layer.Frames, func(f atlasformat.Frame) bool { return f.Layer == e.Position }) {
				items[i].Err = e
			}
		}
	}
	d.listed = items
	return items
}

// SelectedIndex returns the selection's place in Items. If the clip last chosen
// is not listed, that is 0 until it comes back.
func (w *Workbench) SelectedIndex() int {
	items, l := w.Items(), &w.list
	if l.selected == (itemKey{}) {
		return 0
	}
	if l.selectedAt >= len(items) || items[l.selectedAt].key() != l.selected {
		l.selectedAt = max(slices.IndexFunc(items, func(i Item) bool { return i.key() == l.selected }), 0)
	}
	return l.selectedAt
}

// Selected returns the selected item.
func (w *Workbench) Selected() Item {
	if items := w.Items(); len(items) > 0 {
		return items[w.SelectedIndex()]
	}
	return Item{}
}

// Select chooses an item and plays it from its start. So that variants can be
// compared, a pause keeps the time, and a canvas of the same size the camera.
func (w *Workbench) Select(item Item) {
	old := w.Selected()
	w.list.selected, w.list.awaited = item.key(), ""
	now := w.Selected()
	if now.Is(old) {
		return
	}
	w.Look.SheetCamera = Camera{}
	w.Effect.follow(now)
	if w.View == Compare { // the reference that shows stays
		w.Compare.chosen = w.Compare.Reference()
	}
	if w.Playback.Playing {
		w.Playback.Time = 0
	}
	if old.Clip == nil || now.Clip == nil || old.Clip.Width != now.Clip.Width || old.Clip.Height != now.Clip.Height {
		w.Look.Camera = Camera{}
	}
}

// moveSelection goes that many rows down, or up.
func (w *Workbench) moveSelection(by int) {
	if items := w.Items(); len(items) > 0 {
		w.Select(items[min(max(w.SelectedIndex()+by, 0), len(items)-1)])
	}
}

// await selects a clip that was just written, as soon as it is listed.
func (w *Workbench) await(result *bake.Result) { w.list.awaited, w.listOutdated = nameOf(result), true }
