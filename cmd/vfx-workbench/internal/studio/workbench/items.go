package workbench

import (
	"errors"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/check"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Item is one row of the list: a clip, or a layer that would not load. The zero
// Item stands for no selection.
type Item struct {
	Document *Document
	ID       string
	Clip     *atlasformat.Clip  // nil if its image never loaded
	Layer    *atlasformat.Layer // its settings, edits included
	Err      error              // what is wrong with its image on disk
	Findings []check.Finding    // the checker's warnings about it
	Stale    string             // why it is out of date with its art, if it is
}

type itemKey struct {
	document *Document
	id       string
}

func (i Item) key() itemKey { return itemKey{i.Document, i.ID} }

// Is reports whether two items are the same row.
func (i Item) Is(other Item) bool { return i.key() == other.key() }

// Name returns "category/id".
func (i Item) Name() string {
	if i.Document == nil {
		return ""
	}
	return i.Document.Entry.Category() + "/" + i.ID
}

// Items returns the rows that pass the filter, grouped by document.
func (w *Workbench) Items() []Item { return w.items }

// Filter returns the text of the filter box.
func (w *Workbench) Filter() string { return w.filter }

// SetFilter lists only the clips whose "category/id" holds every word of text,
// whatever the capitals and accents.
func (w *Workbench) SetFilter(text string) {
	w.filter = text
	w.list()
}

func plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(text))
}

func (w *Workbench) list() {
	words := strings.Fields(plain(w.filter))
	w.items, w.stale, w.relist = nil, nil, false
	for _, d := range w.Documents {
		for _, item := range d.items() {
			if name := plain(item.Name()); !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, word) }) {
				w.items = append(w.items, item)
			}
			if item.Stale != "" {
				w.stale = append(w.stale, item)
			}
		}
	}
	if f := w.previewed; f != nil && f.preview != nil {
		f.staged = f.preview.items()[0]
	}
	if i := slices.IndexFunc(w.items, func(item Item) bool { return w.awaited != "" && item.Name() == w.awaited }); i >= 0 {
		w.Select(w.items[i])
	}
}

func (d *Document) items() []Item {
	if d.Atlas == nil {
		return nil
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
	return items
}

// SelectedIndex returns the selection's place in Items. If the clip last chosen
// is not listed, that is 0 until it comes back.
func (w *Workbench) SelectedIndex() int {
	if w.selectedAt >= len(w.items) || w.items[w.selectedAt].key() != w.selected {
		w.selectedAt = 0
		if w.selected != (itemKey{}) {
			w.selectedAt = max(slices.IndexFunc(w.items, func(i Item) bool { return i.key() == w.selected }), 0)
		}
	}
	return w.selectedAt
}

// Selected returns the selected item.
func (w *Workbench) Selected() Item {
	if len(w.items) == 0 {
		return Item{}
	}
	return w.items[w.SelectedIndex()]
}

// Select chooses an item and plays it from its start. So that variants can be
// compared, a pause keeps the time, and a canvas of the same size the camera.
func (w *Workbench) Select(item Item) {
	old := w.Selected()
	w.selected, w.awaited = item.key(), ""
	now := w.Selected()
	if now.Is(old) {
		return
	}
	if w.Look.SheetCamera = (Camera{}); w.Playback.Playing {
		w.Playback.Time = 0
	}
	if old.Clip == nil || now.Clip == nil || old.Clip.Width != now.Clip.Width || old.Clip.Height != now.Clip.Height {
		w.Look.Camera = Camera{}
	}
}

// moveSelection goes that many rows down, or up.
func (w *Workbench) moveSelection(by int) {
	if len(w.items) > 0 {
		w.Select(w.items[min(max(w.SelectedIndex()+by, 0), len(w.items)-1)])
	}
}
