package workbench

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Preview is a bake that was not written.
type Preview struct {
	Result   *bake.Result
	Replaces bool // whether the atlas has a layer of the same name

	atlas, shown *loader.Atlas
}

type previewKey struct {
	root, category, id string
	overrides          *setting.Edits
	art                uint64 // the stamp of its files
}

// updatePreview keeps the preview in step with the form and with the art.
func (f *BakeForm) updatePreview() {
	req, invalid := f.request()
	key := previewKey{req.Root, req.Category, req.ID, f.overrides, f.document.freshness[f.ID].Stamp}
	if f.Preview.isFor(key) {
		return
	}
	if !f.Layers.isFor(key.art) || f.IsNew() {
		sources, layer := f.sources, f.known.Layer
		f.Layers.start(&f.document.ws.Jobs, "Looking for passes", key.art, func(context.Context, progress) ([]string, error) {
			if sources == nil {
				sources = provenance.NamedSources(req.Root, &layer)
			}
			return art.Layers(sources), nil
		}, func() {})
	}
	f.Preview.start(&f.document.ws.Jobs, "Previewing "+req.ID, key, func(ctx context.Context, report progress) (Preview, error) {
		if invalid != nil {
			return Preview{}, invalid
		}
		req.Progress = report
		return makePreview(ctx, req)
	}, f.stagePreview)
}

func makePreview(ctx context.Context, req bake.Request) (Preview, error) {
	atlas, result, err := bake.Preview(ctx, req)
	if err != nil {
		return Preview{}, err
	}
	shown, err := atlas.Prepare(Preparation)
	return Preview{result, layerExists(req), atlas, shown}, err
}

func layerExists(req bake.Request) bool {
	m, err := guarded.ReadManifest(filepath.Join(req.Root, req.Category+atlasformat.Suffix))
	return err == nil && slices.ContainsFunc(m.Layers, func(l atlasformat.Layer) bool { return plain(l.ComponentID) == plain(req.ID) })
}

func (f *BakeForm) stagePreview() {
	p, source := f.Preview.Value, f.document
	if f.Preview.Err != nil {
		f.staged = nil // what cannot be baked must not seem to play
		return
	}
	f.known = baked{Layer: p.Result.Layer, source: p.Result.SourceFrame}
	f.known.Record, _ = provenance.Of(&p.Result.Layer)
	if f.staged == nil {
		f.staged = &Document{ws: source.ws}
	}
	d := f.staged // the same one each time, so that the last picture stays until the next is uploaded
	d.Entry.Name = p.Result.Category + atlasformat.Suffix
	d.loaded, d.prepared.Value, d.edits = p.atlas, p.shown, map[editKey]any{}
	d.rebuild()
	if cut := f.known.Cut(); f.IsNew() && source.Bare() && cut != source.Entry.Grid {
		source.cut(cut) // for the Sheet view
	}
}
