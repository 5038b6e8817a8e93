package compact

import (
	"cmp"
	"context"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/check"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
)

// spareFindings has the shipped manifest turn off each rule for art that a clip breaks though its source
// does not. Scaling can make two frames equal, and without its record a crop looks like art that is cut off.
func (j *job) spareFindings(ctx context.Context) error {
	var suspects []string
	for i := range j.manifest.Layers {
		if baked, _ := provenance.Of(&j.manifest.Layers[i]); baked.Crop || baked.Premultiplied || j.scales[i].texels != j.stored[i].Texels() {
			suspects = append(suspects, j.stored[i].ID)
		}
	}
	if suspects == nil {
		return nil
	}
	written, _ := inMemory(j.files)
	atlas, err := written.Load(ctx)
	if err != nil {
		return err
	}
	changed := false
	for _, found := range check.Art(ctx, written, atlas, suspects) {
		same := func(f check.Finding) bool { return f.Rule == found.Rule }
		layer := &atlas.Manifest.Layers[slices.IndexFunc(j.stored, func(c atlasformat.Clip) bool { return c.ID == found.Clip })]
		if !slices.ContainsFunc(check.Art(ctx, j.entry, j.source, []string{found.Clip}), same) {
			changed = check.Ignore(layer, found.Rule) || changed
		}
	}
	if changed {
		j.files[len(j.files)-1].data, err = atlas.Manifest.Marshal()
	}
	return cmp.Or(err, ctx.Err())
}
