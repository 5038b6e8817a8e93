package effect

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"weak"

	"golang.org/x/sync/errgroup"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Load reads <name>.effects.json from src, and the atlases that it names with those options.
//
// A file that cannot be had gives [loader.ErrUnavailable]. One that is invalid, or names a clip that
// is not there, gives an [*atlasformat.Error].
func Load(ctx context.Context, src loader.Source, name string, opts ...loader.Option) (*Set, error) {
	if err := checkName(name); err != nil {
		return nil, err
	}
	for data, err := range loader.Contents(ctx, src, name+effectfile.Suffix, opts...) {
		if err != nil {
			return nil, err
		}
		file, err := effectfile.Parse(name+effectfile.Suffix, data)
		if err != nil {
			return nil, err
		}
		categories := file.Categories()
		atlases, faults := make([]*loader.Atlas, len(categories)), make([]error, len(categories))
		var group errgroup.Group
		group.SetLimit(4) // enough to hide a server's delay
		for i, category := range categories {
			group.Go(func() error {
				atlas, err := loader.Load(ctx, src, category, opts...)
				atlases[i], faults[i] = shared(atlas, src), atlasError(name, file, category, err)
				return nil
			})
		}
		if err := cmp.Or(group.Wait(), cmp.Or(faults...)); err != nil { // the first in order, whichever came first
			return nil, err
		}
		return link(name, file, atlases)
	}
	return nil, advice.Errorf("%s%s: %w", name, effectfile.Suffix, ctx.Err())
}

func checkName(name string) error {
	if !atlasformat.ValidName(name) {
		return fmt.Errorf("effect: %q is not a plain name; give one without slashes, and put the folder in the Source", name)
	}
	return nil
}

// atlasError says who asked for an atlas that is not there. That is a fault of the file, and so
// not the ErrUnavailable that a game may pass over.
func atlasError(name string, file *effectfile.File, category string, err error) error {
	if !errors.Is(err, loader.ErrUnavailable) {
		return err
	}
	report := effectfile.Report{File: name + effectfile.Suffix}
	for _, effect := range file.Effects {
		for i, e := range effect.Emitters {
			if named, _ := e.ClipName(); named == category {
				report.Add("%sclip is %.80q, but its atlas cannot be had (%v); correct the name, or put that atlas beside this file",
					effectfile.Place(effect.ID, i, e.Name), e.Clip, err)
			}
		}
	}
	return report.Err()
}

// loaded remembers the atlases of every set, without keeping them in memory.
var loaded struct {
	sync.Mutex
	atlases []remembered
}

type remembered struct {
	atlas  weak.Pointer[loader.Atlas]
	source loader.Source // of one that comes page by page, and so has no pixels to compare
}

// shared returns an equal atlas that some set has already, or else this one. So a renderer can tell by
// the pointer that it has uploaded it, and the pixels are in memory once.
func shared(atlas *loader.Atlas, src loader.Source) *loader.Atlas {
	if atlas == nil {
		return nil
	}
	if !slices.ContainsFunc(atlas.Layers, func(l loader.Layer) bool { return !l.Loaded() }) {
		src = nil
	}
	content := func(a *loader.Atlas) []any { return []any{a.Category, a.Codec, a.Clips, a.Layers, a.Motion} }
	loaded.Lock()
	defer loaded.Unlock()
	loaded.atlases = slices.DeleteFunc(loaded.atlases, func(r remembered) bool { return r.atlas.Value() == nil })
	for _, r := range loaded.atlases {
		if known := r.atlas.Value(); known != nil && reflect.DeepEqual(content(known), content(atlas)) && reflect.DeepEqual(r.source, src) {
			return known
		}
	}
	loaded.atlases = append(loaded.atlases, remembered{weak.Make(atlas), src})
	return atlas
}
