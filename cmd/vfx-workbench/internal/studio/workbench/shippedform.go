package workbench

import (
	"context"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/quality"
)

// ShippedForm has the stage of an effect, and Try, draw what a device would load.
type ShippedForm struct {
	Chosen  Reference   // zero for the art as it is baked
	Offered []Reference // none until the atlases have been shipped, or the Ship panel is open
	Loaded  Computed[shippedFormKey, Documents]
}

type shippedFormKey struct {
	origin
	written *write // the last shipment, whose files those of a location are
}

func (s *ShippedForm) follow(jobs *Jobs, origins []origin, written *write) {
	s.Offered = referencesOf(origins)
	at := slices.Index(s.Offered, s.Chosen)
	if at < 0 {
		s.Chosen = Reference{}
	}
	if at < 0 || !origins[at].exists() || written.pending() {
		s.Loaded.reset()
	} else if key := (shippedFormKey{origins[at], written}); !s.Loaded.isFor(key) {
		s.Loaded.start(jobs, "Loading the shipped form", key, key.load, func() {})
	}
}

func (s *ShippedForm) next() { s.Chosen = after(append([]Reference{{}}, s.Offered...), s.Chosen) }

func (k shippedFormKey) load(ctx context.Context, _ progress) (all Documents, err error) {
	entries, err := k.entries(ctx)
	if err != nil {
		return nil, err
	}
	for _, entry := range entries {
		atlas, err := entry.LoadIn(ctx, k.Codec)
		if err == nil {
			atlas, err = quality.Expand(ctx, atlas)
		}
		if err != nil {
			return nil, err
		}
		shown, err := unlit(atlas).Prepare(Preparation)
		if err != nil {
			return nil, err
		}
		all = append(all, &Document{Entry: catalog.Entry{Name: entry.Name}, Atlas: atlas, Shown: shown})
	}
	return all, nil
}

// FallingBack lists the categories that were not shipped in the chosen codec.
func (s *ShippedForm) FallingBack() (categories []string) {
	for _, d := range s.Loaded.Value {
		if s.Chosen.Codec != "" && !slices.Contains(d.Atlas.Manifest.Codecs(), s.Chosen.Codec) {
			categories = append(categories, d.Entry.Category())
		}
	}
	return categories
}

// Of returns a document in the chosen form, or nil while that is still loading.
func (s *ShippedForm) Of(d *Document) *Document {
	if s.Chosen == (Reference{}) || d == nil {
		return d
	}
	return s.Loaded.Value.Of(d.Entry.Category())
}

// Of returns the document of a category, or nil.
func (ds Documents) Of(category string) *Document {
	if i := slices.IndexFunc(ds, func(d *Document) bool { return d.Entry.Category() == category }); i >= 0 {
		return ds[i]
	}
	return nil
}
