// Package diff compares two atlases clip by clip, whatever their forms.
package diff

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Change says how a clip differs between the two. Its values are a promise to scripts.
type Change string

// The changes.
const (
	Same    Change = "same"
	Changed Change = "changed"
	Added   Change = "added"
	Removed Change = "removed"
)

// Clip is the outcome for one clip. Its JSON is a promise to scripts.
type Clip struct {
	Category string `json:"category"`
	ID       string `json:"id"`
	Change   Change `json:"change"`
	// Quality is nil if the pictures are equal, or cannot be compared.
	Quality *quality.DB `json:"quality,omitempty"`

	differences []string // in words, other than in the pictures
	unmeasured  bool     // the canvas or the number of frames differs
	lostMotion  bool
	own         quality.DB // what the first atlas asks for it; 0 for nothing
}

// Report is what the diff command prints.
type Report struct {
	Clips   []Clip        `json:"clips"`
	Effects []Effect      `json:"effects,omitempty"`
	Notices []advice.Text `json:"-"`
}

// Options say in which form the atlases are compared.
type Options struct {
	// Codec has each side read as a device with that codec would.
	Codec atlasformat.Codec
	// Linear draws both as a host that lights in linear space does. Blocks made for one imply it.
	Linear bool
}

// Run compares the atlases of one category, a pair at a time.
func Run(ctx context.Context, before, after []catalog.Entry, o Options, progress func(done, total int)) (Report, error) {
	report, pairs := Report{Clips: []Clip{}, Notices: slices.Concat(catalog.PassedOver(before), catalog.PassedOver(after))}, pairUp(before, after)
	for i, pair := range pairs {
		var sides [2]*loader.Atlas
		for n, entry := range pair {
			atlas, err := o.load(ctx, entry)
			if err != nil {
				return Report{}, advice.Errorf("%s: %w", sideName(n, entry), err)
			}
			notices := catalog.Warnings(atlas)
			sides[n] = atlas
			if n == 1 {
				notices = append(notices, o.unlikeADevice(atlas)...)
			}
			for _, notice := range notices {
				report.Notices = append(report.Notices, advice.Textf("%s: %s", sideName(n, entry), notice))
			}
		}
		if err := report.add(ctx, sides[0], sides[1], o.Linear); err != nil {
			return Report{}, err
		}
		progress(i+1, len(pairs))
	}
	return report, report.addEffects(ctx, before, after)
}

// sideName tells the two apart, since their files often have the same names.
func sideName(side int, entry *catalog.Entry) string {
	name := [2]string{"the first atlas", "the second atlas"}[side]
	if entry.Dir != "" {
		name += ", in " + entry.Dir
	}
	return name
}

// codecsOf returns those of an atlas that the host could take.
func (o Options) codecsOf(m *atlasformat.Manifest) []atlasformat.Codec {
	if o.Linear && m != nil && !m.LinearBlocks {
		return m.ConvertibleCodecs()
	}
	return m.Codecs()
}

// unlikeADevice says where the form that is compared is not the one that would be drawn.
func (o Options) unlikeADevice(atlas *loader.Atlas) []advice.Text {
	switch has := o.codecsOf(atlas.Manifest); {
	case len(atlas.Layers) > 0 && footprint.Taken(o.Codec, has) != o.Codec:
		taken, host := cmp.Or(string(footprint.Taken(o.Codec, has)), "PNG"), ""
		if slices.Contains(atlas.Manifest.Codecs(), o.Codec) {
			host = " for a linear renderer"
		}
		return []advice.Text{advice.Textf("%s has no %s pages%s, so it is compared by the %s pages that such a device takes", atlas.File, o.Codec, host, taken)}
	case len(has) == 0:
	case o.Codec == "" && atlas.Manifest.LinearBlocks && !o.Linear:
		return []advice.Text{advice.Textf("%s is for a linear host, but is compared as for another, by its PNG pages; give %s or %s %s", atlas.File, setting.Linear, setting.Codec, has[0])}
	case o.Codec == "":
		return []advice.Text{advice.Textf("%s is compared by its PNG pages; give %s %s for what a device draws", atlas.File, setting.Codec, has[0])}
	}
	return nil
}

// pairUp matches entries by category. Two that stand alone are a pair, whatever they are called.
func pairUp(before, after []catalog.Entry) (pairs [][2]*catalog.Entry) {
	if len(before) == 1 && len(after) == 1 {
		return [][2]*catalog.Entry{{&before[0], &after[0]}}
	}
	for i := range before {
		pairs = append(pairs, [2]*catalog.Entry{&before[i]})
	}
	for i := range after {
		if n := slices.IndexFunc(pairs, func(p [2]*catalog.Entry) bool { return p[1] == nil && p[0].Category() == after[i].Category() }); n >= 0 {
			pairs[n][1] = &after[i]
		} else {
			pairs = append(pairs, [2]*catalog.Entry{1: &after[i]})
		}
	}
	return pairs
}

// load returns an atlas with pixels, which is empty if there is no entry.
func (o Options) load(ctx context.Context, entry *catalog.Entry) (*loader.Atlas, error) {
	if entry == nil {
		return &loader.Atlas{}, nil
	}
	atlas, err := entry.LoadIn(ctx, o.Codec)
	if err == nil {
		if taken := footprint.Taken(o.Codec, o.codecsOf(atlas.Manifest)); taken != atlas.Codec {
			atlas, err = entry.LoadIn(ctx, taken)
		}
	}
	if err == nil {
		atlas, err = quality.Expand(ctx, atlas)
	}
	if err != nil || !o.Linear {
		return atlas, err
	}
	return quality.OnALinearHost(atlas)
}

func (r *Report) add(ctx context.Context, before, after *loader.Atlas, linear bool) error {
	unmatched := map[string]*atlasformat.Clip{}
	for i := range after.Clips {
		unmatched[after.Clips[i].ID] = &after.Clips[i]
	}
	// Art that is not baked yet has its file's name for an id.
	alone := len(before.Clips) == 1 && len(after.Clips) == 1 && (catalog.IsBare(before) || catalog.IsBare(after))
	for _, was := range frame.Clips([]*loader.Atlas{before}) {
		outcome, is := Clip{Category: before.Category, ID: was.ID, Change: Removed}, unmatched[was.ID]
		if before.Manifest != nil {
			if i := slices.IndexFunc(before.Manifest.Layers, func(l atlasformat.Layer) bool { return l.ComponentID == was.ID }); i >= 0 {
				outcome.own = quality.DB(before.Manifest.Layers[i].Ship.Quality)
			}
		}
		if alone {
			is = &after.Clips[0]
		}
		if is != nil {
			delete(unmatched, is.ID)
			if err := outcome.compare(ctx, was, frame.Clip{Clip: is, Atlas: after}, linear); err != nil {
				return err
			}
		}
		r.Clips = append(r.Clips, outcome)
	}
	for _, clip := range after.Clips {
		if unmatched[clip.ID] != nil {
			r.Clips = append(r.Clips, Clip{Category: after.Category, ID: clip.ID, Change: Added})
		}
	}
	return nil
}

func (c *Clip) compare(ctx context.Context, was, is frame.Clip, linear bool) error {
	note := func(what string, before, after any) {
		if before != after {
			c.differences = append(c.differences, fmt.Sprintf("%s %v to %v", what, before, after))
		}
	}
	note("canvas", fmt.Sprintf("%dx%d", was.Width, was.Height), fmt.Sprintf("%dx%d", is.Width, is.Height))
	note("frames", len(was.Frames), len(is.Frames))
	if c.unmeasured = len(c.differences) > 0; !c.unmeasured {
		if err := c.measure(ctx, was, is, linear); err != nil {
			return err
		}
		if !sameTiming(was.Clip, is.Clip) {
			c.differences = append(c.differences, "timing")
		}
		if !sameMotion(was, is) {
			c.differences = append(c.differences, "motion vectors")
			c.lostMotion = is.Motion == nil
			if was.Motion != nil && is.Motion != nil {
				if err := c.measure(ctx, halfway(was), halfway(is), linear); err != nil {
					return err
				}
			}
		}
	}
	note("pivot", fmt.Sprintf("%g,%g", was.Pivot.X, was.Pivot.Y), fmt.Sprintf("%g,%g", is.Pivot.X, is.Pivot.Y))
	note("peak", max(was.Peak, 1), max(is.Peak, 1))
	note("loop", was.LoopMode, is.LoopMode)
	note("blend", was.Blend, is.Blend)
	note("filter", was.Filter, is.Filter)
	if !maps.Equal(was.Anchors, is.Anchors) {
		c.differences = append(c.differences, "anchors")
	}
	c.Change = Same
	if c.Quality != nil || len(c.differences) > 0 {
		c.Change = Changed
	}
	return nil
}

// measure lowers the quality to that of two clips, if theirs is less.
func (c *Clip) measure(ctx context.Context, was, is frame.Clip, linear bool) error {
	q, err := quality.Measure(ctx, was, is, linear)
	if q != quality.Equal && (c.Quality == nil || q < *c.Quality) {
		c.Quality = &q
	}
	return err
}

// sameTiming reports whether each frame ends at the same age, however that is written.
func sameTiming(a, b *atlasformat.Clip) bool {
	end := func(c *atlasformat.Clip, frame int) time.Duration {
		if len(c.Ends) > 0 && c.Duration() > 0 {
			return c.Ends[frame]
		}
		return c.Duration() / time.Duration(len(c.Frames)) * time.Duration(frame+1)
	}
	for i := range a.Frames {
		if (end(a, i) - end(b, i)).Abs() > 100*time.Microsecond {
			return false
		}
	}
	return true
}
