package workbench

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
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

	// Side is the reference, ready to draw. It has no Clip until then, or if Result says why not.
	// It stays while the same pair is measured again.
	Side   Item
	Result Computed[comparisonKey, Compared]

	ws      *workspace
	origins []origin // of what the clip on the stage can be compared with, the most likely first
	chosen  Reference
	other   []origin // the forms of OtherAtlas
}

type comparisonKey struct {
	origin
	category, id string
	staged       *loader.Atlas
}

// Compared is what comes of comparing two clips.
type Compared struct {
	Figure string // the quality of the one against the other, or why there is none
	side   Item
}

// CompareWith opens the Compare view on a reference.
func (w *Workbench) CompareWith(r Reference) { w.View, w.Compare.chosen = Compare, r }

func nextWay(w *Workbench) {
	if w.View == Compare {
		w.Compare.Way = (w.Compare.Way + 1) % (Difference + 1)
	}
	w.View = Compare
}

// References lists what the clip on the stage can be compared with now, the most likely first.
func (c *Comparison) References() []Reference { return referencesOf(c.origins) }

// Reference returns the one that was chosen or else the most likely.
func (c *Comparison) Reference() Reference { return c.origin().Reference }

func (c *Comparison) origin() origin {
	if i := slices.Index(c.References(), c.chosen); i >= 0 {
		return c.origins[i]
	}
	if c.lacks() {
		return origin{Reference: c.chosen}
	}
	return cmp.Or(c.origins...)
}

// lacks reports whether the reference is one that other clips have, and this one does not. No other takes its place,
// since a clip might then pass for perfect.
func (c *Comparison) lacks() bool {
	return (c.chosen.Against == PreviousBake || c.chosen.Against == CrossFaded) && !slices.Contains(c.References(), c.chosen)
}

func (c *Comparison) nextReference() Reference { return after(c.References(), c.Reference()) }

// Describe names a reference for people.
func (c *Comparison) Describe(r Reference) string {
	switch form := strings.ToUpper(string(cmp.Or(r.Codec, "png"))); r.Against {
	case Shipped:
		return "Shipped, as " + form
	case OtherAtlas:
		if len(c.other) > 1 {
			return form + " of " + filepath.Base(c.other[0].location)
		}
		return filepath.Base(c.other[0].location)
	}
	return map[Against]string{AsBaked: "As it is baked", PreviousBake: "Previous bake", Unblended: "No blending", CrossFaded: "Cross-fade"}[r.Against]
}

// chooseOther asks for another atlas, and gives its first form to show.
func (c *Comparison) chooseOther(show func(Reference)) {
	ws := c.ws
	use := func(location string) {
		ws.Jobs.start("Opening "+filepath.Base(location), func(ctx context.Context, _ progress) func() {
			entries, err := ws.Platform.Find(ctx, location)
			var described *loader.Atlas
			if err == nil {
				described, err = entries[0].Describe(ctx)
			}
			return func() {
				if !ws.Notice.Failed(err) {
					c.other = origin{location: location, listed: &entries}.forms(OtherAtlas, described.Manifest.Codecs())
					show(c.other[0].Reference)
				}
			}
		})
	}
	ws.choose(chooser.Request{Kind: chooser.File, Title: "Choose a manifest or a sheet to compare with"}, use, func() {
		ws.Dialog = Dialog{Kind: AskOther, Path: cmp.Or(c.other...).location, accept: func(answer Dialog) {
			if location := typedPath(answer.Path); location != "" {
				use(location)
			}
		}}
	})
}

// MoveWipe moves the wipe by a share of the stage, but keeps it in reach.
func (c *Comparison) MoveWipe(by float32) { c.Wipe = min(max(c.Wipe+by, 0.02), 0.98) }

// InStep returns the moment at which the reference shows what the clip on the stage does: its
// same frame if it has as many, and otherwise the same time into a pass.
func (c *Comparison) InStep(clip *atlasformat.Clip, m timeline.Moment) timeline.Moment {
	if len(c.Side.Clip.Frames) == len(clip.Frames) {
		return timeline.At(c.Side.Clip, m.Position(clip))
	}
	return timeline.At(clip, m.Position(clip))
}

func (c *Comparison) findOrigins(staged, selected Item, isNewArt bool, shipped []origin) (all []origin) {
	if !staged.Is(selected) && selected.Clip != nil && !isNewArt {
		all = append(all, origin{Reference: Reference{Against: AsBaked}, atlas: selected.Document.Atlas})
	}
	if len(shipped) > 0 && shipped[0].location == "" && shipped[0].listed == nil { // those of the Ship panel come before an earlier bake
		all, shipped = append(all, shipped...), nil
	}
	if d := selected.Document; d != nil && d.previous[selected.ID] != nil {
		all = append(all, origin{Reference: Reference{Against: PreviousBake}, atlas: d.previous[selected.ID]})
	}
	all = append(all, shipped...)
	all = append(all, c.other...)
	all = append(all, origin{Reference: Reference{Against: Unblended}})
	if hasVectors(staged.Clip) {
		all = append(all, origin{Reference: Reference{Against: CrossFaded}})
	}
	return all
}

// follow keeps the references in step with the stage, and while the view shows, the side and the figure too.
func (c *Comparison) follow(showing bool, staged, selected Item, isNewArt bool, shipped []origin) {
	c.origins = c.findOrigins(staged, selected, isNewArt, shipped)
	o := c.origin()
	_, itself := o.Blending()
	switch {
	case showing && c.lacks():
		c.Result.reset()
		c.Side, c.Result.Err = Item{}, fmt.Errorf("%s has no %s; choose something else to compare with", staged.ID,
			map[Against]string{PreviousBake: "previous bake", CrossFaded: "motion vectors"}[c.chosen.Against])
	case showing && itself:
		c.Result.reset()
		c.Side = staged
	case showing && staged.Clip != nil && o.exists():
		c.compare(staged, o)
	default:
		c.Result.reset()
		c.Side = Item{}
	}
}

func (c *Comparison) compare(staged Item, o origin) {
	key, last := comparisonKey{o, staged.Document.Entry.Category(), staged.ID, staged.Document.Atlas}, c.Result.key
	switch {
	case c.Result.isFor(key):
		return
	case key.origin != last.origin || key.category != last.category:
		c.Side = Item{}
	case key.id != last.id:
		c.Side.Clip = nil // its document may have this clip too
	}
	kept := c.Side.Document
	c.Result.start(&c.ws.Jobs, "Comparing", key, func(ctx context.Context, _ progress) (Compared, error) {
		side, err := key.load(ctx, kept)
		if err != nil {
			return Compared{side: Item{Document: kept}}, err
		}
		figure, err := figureOf(ctx, frame.Clip{Clip: staged.Clip, Atlas: key.staged}, frame.Clip{Clip: side.Clip, Atlas: side.Document.Atlas})
		return Compared{figure, side}, err
	}, func() { c.Side = c.Result.Value.side })
}

func figureOf(ctx context.Context, a, b frame.Clip) (string, error) {
	switch {
	case a.Width != b.Width || a.Height != b.Height:
		return fmt.Sprintf("%d px against %d", max(a.Width, a.Height), max(b.Width, b.Height)), nil
	case len(a.Frames) != len(b.Frames):
		return fmt.Sprintf("%d frames against %d", len(a.Frames), len(b.Frames)), nil
	}
	measured, err := quality.Measure(ctx, a, b, false)
	return measured.String(), err
}
