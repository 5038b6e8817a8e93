package workbench

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

// refuseUnplayable keeps files with nothing to play from pushing out what is open.
func refuseUnplayable(ctx context.Context, entries []catalog.Entry) (first error) {
	for _, entry := range entries {
		err := whyUnplayable(ctx, entry)
		if err == nil {
			return nil
		}
		first = cmp.Or(first, err)
	}
	return first
}

func whyUnplayable(ctx context.Context, entry catalog.Entry) error {
	if entry.IsManifest() && !entry.Fixed {
		return nil // it can be mended while it is watched
	}
	atlas, err := entry.Describe(ctx)
	if entry.Converted() && slices.Contains(wording.Settings(err), setting.Tile) {
		return nil // it is too large to play as it is, but the Bake panel can shrink it
	}
	if err != nil || entry.Converted() {
		return err
	}
	if len(atlas.Clips) == 0 {
		return fmt.Errorf("%s lists no clips, so there is nothing to play", entry.Name)
	}
	// One clip mostly settles it, and spares decoding every image twice.
	if _, err := entry.Load(ctx, loader.Only(atlas.Clips[0].ID)); err == nil {
		return nil
	}
	if atlas, err = entry.Load(ctx, loader.Partial()); err != nil || len(atlas.Clips) > 0 || len(atlas.Failed) == 0 {
		return err
	}
	if errors.Is(atlas.Failed[0], fs.ErrNotExist) {
		return advice.Errorf("%w; give %s together with its images, or the folder that holds them", atlas.Failed[0], entry.Name)
	}
	return atlas.Failed[0]
}

// layersOf describes an atlas as a manifest. It also has the clips of a sheet whose
// pages did not load, so that they can be listed and marked.
func layersOf(atlas *loader.Atlas) *atlasformat.Manifest {
	if atlas.Manifest != nil {
		return atlas.Manifest
	}
	listed := *atlas
	if atlas.Sheet != nil && len(atlas.Failed) > 0 {
		listed.Clips = atlas.Sheet.Clips(sheet.DefaultFPS)
		for _, clip := range atlas.Clips {
			if i := slices.IndexFunc(listed.Clips, func(c atlasformat.Clip) bool { return c.ID == clip.ID }); i >= 0 {
				listed.Clips[i] = clip
			}
		}
	}
	return catalog.ManifestOf(&listed)
}
