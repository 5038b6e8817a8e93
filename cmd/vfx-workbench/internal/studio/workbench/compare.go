package workbench

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/chooser"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Way is how two clips are shown together.
type Way int

// The ways.
const (
	SideBySide Way = iota
	Wipe
	Difference
)

// Against is a kind of thing that a clip can be compared with.
type Against int

// The kinds.
const (
	AsBaked      Against = iota + 1 // for a preview, the clip that it would replace
	PreviousBake                    // what it was before its image last changed
	Shipped
	OtherAtlas
	Unblended // the clip itself, with no blending between frames
	CrossFaded
)

// Reference is what a clip is compared with.
type Reference struct {
	Against Against
	Codec   atlasformat.Codec // of what was shipped; empty for PNG
}

// Blending returns how the reference is blended, if it is the clip itself.
func (r Reference) Blending() (how Blending, itself bool) {
	if r.Against == CrossFaded {
		return Faded, true
	}
	return Stepped, r.Against == Unblended
}

// Comparison is the state of the Compare view.
type Comparison struct {
	Way  Way
	Wipe float32 // where the two meet, from 0 to 1 across the stage

	Side   Item   // the reference, ready to draw. It has no Clip until then, or if Err says why not
	Figure string // the quality of the one against the other, or why there is none
	Err    error

	chosen Reference
	other  string // the location of OtherAtlas
	of     compared
	loaded origin // what Side's document holds
	job    *Job
}

// compared sums up what a comparison is of.
type compared struct {
	origin
	atlas *loader.Atlas
	id    string
}

// References lists what the clip on the stage can be compared with now, the most likely first.
func (w *Workbench) References() (all []Reference) {
	item, f := w.Selected(), w.BakeForm()
	if f != nil && f.preview != nil && !f.IsNew() && item.Clip != nil {
		all = append(all, Reference{Against: AsBaked})
	}
	var shipped []Reference
	if how, was := w.shippedHow(); was {
		for _, codec := range append(slices.Clone(how.Codecs), "") {
			shipped = append(shipped, Reference{Shipped, codec})
		}
	}
	if w.Task == ShipTask {
		all, shipped = append(all, shipped...), nil
	}
	if item.Document != nil && item.Document.previous[item.ID] != nil {
		all = append(all, Reference{Against: PreviousBake})
	}
	if all = append(all, shipped...); w.Compare.other != "" {
		all = append(all, Reference{Against: OtherAtlas})
	}
	if all = append(all, Reference{Against: Unblended}); hasVectors(w.Staged().Clip) {
		all = append(all, Reference{Against: CrossFaded})
	}
	return all
}

// Reference returns the one that was chosen or, if this clip has none such, the most likely.
func (w *Workbench) Reference() Reference {
	all := w.References()
	return all[max(slices.Index(all, w.Compare.chosen), 0)]
}

// CompareWith opens the Compare view on a reference.
func (w *Workbench) CompareWith(r Reference) { w.View, w.Compare.chosen = Compare, r }

func (w *Workbench) nextReference() {
	all := w.References()
	w.CompareWith(all[(slices.Index(all, w.Reference())+1)%len(all)])
}

func (w *Workbench) nextWay() {
	if w.View == Compare {
		w.Compare.Way = (w.Compare.Way + 1) % (Difference + 1)
	}
	w.View = Compare
}

// MoveWipe moves the wipe by a share of the stage, but keeps it in reach.
func (c *Comparison) MoveWipe(by float32) { c.Wipe = min(max(c.Wipe+by, 0.02), 0.98) }

// Describe names a reference for people.
func (w *Workbench) Describe(r Reference) string {
	switch r.Against {
	case Shipped:
		if r.Codec == "" {
			return "Shipped, as PNG"
		}
		return "Shipped, as " + strings.ToUpper(string(r.Codec))
	case OtherAtlas:
		return filepath.Base(w.Compare.other)
	}
	return map[Against]string{AsBaked: "As it is baked", PreviousBake: "Previous bake", Unblended: "No blending", CrossFaded: "Cross-fade"}[r.Against]
}

func (w *Workbench) chooseOtherAtlas() {
	w.choose(chooser.Request{Kind: chooser.File, Title: "Choose a manifest or a sheet to compare with"}, w.compareWithAtlas,
		func() { w.Dialog = Dialog{Kind: AskOther, Path: w.Compare.other} })
}

func (w *Workbench) compareWithAtlas(location string) {
	if location != "" {
		w.Compare.other, w.Compare.of, w.Compare.loaded = location, compared{}, origin{}
		w.CompareWith(Reference{Against: OtherAtlas})
	}
}

// InStep returns the moment at which the reference shows what the clip on the stage does: its
// same frame if it has as many, and otherwise the same time into a pass.
func (c *Comparison) InStep(clip *atlasformat.Clip, m timeline.Moment) timeline.Moment {
	if len(c.Side.Clip.Frames) == len(clip.Frames) {
		return timeline.At(c.Side.Clip, m.Position(clip))
	}
	return timeline.At(clip, m.Position(clip))
}

// followComparison keeps the reference and the figure in step with the stage.
func (w *Workbench) followComparison() {
	c, item := &w.Compare, w.Staged()
	if w.View != Compare || item.Clip == nil {
		w.abandon(c.job)
		*c = Comparison{Way: c.Way, Wipe: c.Wipe, chosen: c.chosen, other: c.other}
		return
	}
	r := w.Reference()
	of := compared{w.originOf(r), item.Document.Atlas, item.ID}
	if of == c.of {
		return
	}
	w.abandon(c.job)
	if of.origin != c.of.origin || of.id != c.of.id {
		c.Side.Clip = nil
	}
	c.of, c.Figure, c.Err = of, "", nil
	switch _, itself := r.Blending(); {
	case itself:
		c.Side, c.loaded = item, origin{}
	case of.awaitsShipment():
	default:
		w.loadReference(of, catalog.Clip{Clip: item.Clip, Atlas: item.Document.Atlas})
	}
}

func (w *Workbench) loadReference(of compared, staged catalog.Clip) {
	c, kept := &w.Compare, reference{}
	if c.loaded == of.origin {
		kept = reference{atlas: c.Side.Document.Atlas, shown: c.Side.Document.Shown}
	}
	c.job = w.start(w.session, "Comparing", func(ctx context.Context, _ progress) func() {
		r, err := of.load(ctx, kept, staged.ID)
		figure := ""
		if err == nil {
			figure, err = figureOf(ctx, staged, catalog.Clip{Clip: r.clip, Atlas: r.atlas})
		}
		return func() {
			if c.Figure, c.Err, c.Side.Clip = figure, orStopped(err), nil; err != nil {
				return
			}
			d := c.Side.Document
			if c.loaded != of.origin || d.Atlas != r.atlas {
				d = &Document{Atlas: r.atlas, Shown: r.shown}
			}
			c.Side, c.loaded = Item{Document: d, ID: r.clip.ID, Clip: r.clip, Layer: r.layer()}, of.origin
		}
	})
}

func figureOf(ctx context.Context, a, b catalog.Clip) (string, error) {
	switch {
	case a.Width != b.Width || a.Height != b.Height:
		return fmt.Sprintf("%d px against %d", max(a.Width, a.Height), max(b.Width, b.Height)), nil
	case len(a.Frames) != len(b.Frames):
		return fmt.Sprintf("%d frames against %d", len(a.Frames), len(b.Frames)), nil
	}
	measured, err := quality.Measure(ctx, a, b, false)
	return measured.Quality.String(), err
}
