package check

import (
	"cmp"
	"context"
	"image"
	"slices"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Options adjust a check. The zero value runs every rule, with no budget.
type Options struct {
	Ignore    []string           // rules to leave out; see [CanIgnore]
	MaxMemory int64              // of all texture arrays together
	Memory    footprint.Form     // how MaxMemory counts them, and the only codec that [Run] loads
	MaxSize   image.Point        // of a slice
	Words     wording.Vocabulary // for the remedies of findings
}

// Atlas checks an atlas that was loaded from entry with the file's own pixels, or in a codec.
// It judges by the atlas's clips and manifest, which may have been edited. Once
// ctx ends it returns nil.
func Atlas(ctx context.Context, entry catalog.Entry, atlas *loader.Atlas, options Options) []Finding {
	return newChecker(ctx, entry, atlas, options).run(nil)
}

// Again returns what [Atlas] would, given its earlier findings, after edits to nothing but
// the timing, pivots and anchors of some clips. It looks only at those clips.
func Again(ctx context.Context, entry catalog.Entry, atlas *loader.Atlas, options Options, earlier []Finding, ids []string) []Finding {
	c := newChecker(ctx, entry, atlas, options)
	c.findings = slices.DeleteFunc(slices.Clone(earlier), func(f Finding) bool { return rules[placeOf(f)].clip != nil && slices.Contains(ids, f.Clip) })
	return c.run(ids)
}

// Art returns what the rules that judge frames find in some clips.
func Art(ctx context.Context, entry catalog.Entry, atlas *loader.Atlas, ids []string) []Finding {
	return newChecker(ctx, entry, atlas, Options{}).run(ids)
}

// run applies every rule, or if clips are named, only the rules for those.
func (c *checker) run(only []string) []Finding {
	for _, c.rule = range rules {
		if c.options.ignores(c.rule.name) || c.rule.png && c.atlas.Codec != "" {
			continue
		}
		if c.rule.atlas != nil && only == nil {
			c.rule.atlas(c)
		}
		for _, clip := range c.clips {
			if c.rule.clip != nil && c.ctx.Err() == nil && !c.ignores(clip.ID) && (only == nil || slices.Contains(only, clip.ID)) {
				c.rule.clip(clip)
			}
		}
		if c.ctx.Err() != nil {
			return nil
		}
	}
	return c.sorted()
}

func placeOf(f Finding) int {
	return slices.IndexFunc(rules, func(r rule) bool { return r.name == f.Rule })
}

// sorted returns the findings. Errors lead. Then each clip's stay together, in the clips' order.
func (c *checker) sorted() []Finding {
	rank := map[string]int{}
	for i, clip := range c.clips {
		rank[clip.ID] = i + 1
	}
	slices.SortStableFunc(c.findings, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.Severity, b.Severity), rank[a.Clip]-rank[b.Clip], placeOf(a)-placeOf(b))
	})
	return c.findings
}

// checker is the state of one call of [Atlas].
type checker struct {
	ctx     context.Context
	entry   catalog.Entry
	atlas   *loader.Atlas
	options Options

	images  map[int]*loader.Layer // by slice
	users   map[int][]string      // the ids of the clips on each slice
	clips   []*clip
	listed  []*atlasformat.Layer // the manifest's layers, loaded or not
	ignored map[string][]string  // the rules that each clip turns off

	misnamedImages func() []misnamed // reads the files at most once

	rule     rule // the one that is running
	findings []Finding
}

func newChecker(ctx context.Context, entry catalog.Entry, atlas *loader.Atlas, options Options) *checker {
	c := &checker{
		ctx: ctx, entry: entry, atlas: atlas, options: options,
		images: map[int]*loader.Layer{}, users: map[int][]string{}, ignored: map[string][]string{},
	}
	c.misnamedImages = sync.OnceValue(func() []misnamed { return c.misnamedPages(atlas) })
	for i := range atlas.Layers {
		c.images[atlas.Layers[i].Index] = &atlas.Layers[i]
	}
	listed := map[string]*atlasformat.Layer{}
	for i := 0; atlas.Manifest != nil && i < len(atlas.Manifest.Layers); i++ {
		layer := &atlas.Manifest.Layers[i]
		c.listed = append(c.listed, layer)
		listed[layer.ComponentID] = layer
		c.ignored[layer.ComponentID] = Ignored(layer)
	}
	for i := range atlas.Clips {
		source := &atlas.Clips[i]
		for _, f := range source.Frames {
			if ids := c.users[f.Layer]; len(ids) == 0 || ids[len(ids)-1] != source.ID {
				c.users[f.Layer] = append(ids, source.ID)
			}
		}
		if len(source.Frames) > 0 {
			c.clips = append(c.clips, &clip{Clip: new(frame.InTexels(*source)), drawn: source, checker: c, index: len(c.clips), layer: listed[source.ID]})
		}
	}
	return c
}

// owner returns the id of the only clip on an image, or "" if there is no such.
func (c *checker) owner(layer *loader.Layer) string {
	if ids := c.users[layer.Index]; len(ids) == 1 {
		return ids[0]
	}
	return ""
}

// report adds a finding of the running rule, unless its clip turns that off.
func (c *checker) report(at Finding, format string, args ...any) {
	if !c.ignores(at.Clip) {
		at.Rule, at.Severity, at.Message = c.rule.name, c.rule.severity, c.options.Words.Text(advice.Textf(format, args...))
		at.File = cmp.Or(at.File, c.atlas.File)
		c.findings = append(c.findings, at)
	}
}
