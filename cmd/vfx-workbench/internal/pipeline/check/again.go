package check

import (
	"context"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Again returns what [Atlas] would, given its earlier findings, after edits to nothing but
// the timing, pivots and anchors of some clips. It looks only at those clips.
func Again(ctx context.Context, entry catalog.Entry, atlas *loader.Atlas, options Options, earlier []Finding, ids []string) []Finding {
	c := newChecker(ctx, entry, atlas, options)
	c.findings = slices.Clone(earlier)
	for _, c.rule = range rules {
		if c.rule.clip == nil || options.ignores(c.rule.name) || c.rule.png && atlas.Codec != "" {
			continue
		}
		c.findings = slices.DeleteFunc(c.findings, func(f Finding) bool { return f.Rule == c.rule.name && slices.Contains(ids, f.Clip) })
		for _, clip := range c.clips {
			if slices.Contains(ids, clip.ID) && ctx.Err() == nil && !c.ignores(clip.ID) {
				c.rule.clip(clip)
			}
		}
	}
	place := func(f Finding) int { return slices.IndexFunc(rules, func(r rule) bool { return r.name == f.Rule }) }
	slices.SortStableFunc(c.findings, func(a, b Finding) int { return place(a) - place(b) })
	return c.sorted()
}

// Ignored returns the rules that a layer turns off.
func Ignored(layer *atlasformat.Layer) []string {
	names, _ := ignoreField(layer)
	return names
}
