package workbench

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"slices"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
)

// SampleEffects returns those that a new effect can start from.
var SampleEffects = sync.OnceValue(func() *effectfile.File {
	const name = "samples" + effectfile.Suffix
	data, _ := samples.FS.ReadFile(name) // a test holds them to be valid
	file, _ := effectfile.Parse(name, data)
	return file
})

// samplePrefix comes before the categories of the samples that are copied into an atlas folder.
const samplePrefix = "sample_"

func sampleManifest(category string) *atlasformat.Manifest {
	data, _ := samples.FS.ReadFile(category + atlasformat.Suffix)
	m, _ := atlasformat.Parse(data)
	return m
}

// hasSample tells a copy of a sample's clip from one of the user's that has its name.
func (ds Documents) hasSample(category, id string) bool {
	d := ds.Of(category)
	if ds.clip(category+"/"+id) == nil || d.Atlas.Manifest == nil {
		return false
	}
	ours, theirs := layerByID(sampleManifest(category), id), layerByID(d.Atlas.Manifest, id)
	return theirs != nil && theirs.BakedAt == ours.BakedAt && theirs.FrameCount == ours.FrameCount
}

// fromSample makes a copy of a sample effect, once the clips that it lacks here have been copied into the folder.
// Where there is none to write to, another clip stands in for them.
func (ws *workspace) fromSample(id string, made func(effectfile.Effect)) {
	e, place := *SampleEffects().Clone().Effect(id), ws.Documents[0].Entry
	needed := map[string][]string{}
	for i, emitter := range e.Emitters {
		switch category, clip := emitter.ClipName(); {
		case ws.Documents.hasSample(category, clip):
		case place.Listed():
			e.Emitters[i], _ = emitter.With("clip", samplePrefix+emitter.Clip)
			needed[category] = append(needed[category], clip)
		default:
			standIn := ws.Documents.ClipNames()[0]
			ws.Notice.say("The sample's clips cannot be copied to this place, so " + standIn + " stands in. Choose each emitter's clip.")
			e.Emitters[i], _ = emitter.With("clip", standIn) // a test holds that the samples play with any clip
		}
	}
	if len(needed) == 0 {
		made(e)
		return
	}
	ws.changeUndoably(place.Dir, "Copying the sample's clips", func(ctx context.Context, _ progress) func() {
		err := copySamples(ctx, place.Dir, needed)
		return func() {
			if !ws.Notice.Failed(err) && len(ws.Documents) > 0 && ws.Documents[0].Entry.Dir == place.Dir {
				made(e)
			}
		}
	})
}

// copySamples takes the ids of clips by category. It leaves alone one that was copied before.
func copySamples(ctx context.Context, root string, clips map[string][]string) error {
	change, err := store.Begin(ctx, root, store.Guard{})
	if err != nil {
		return err
	}
	defer change.Close()
	for category, ids := range clips {
		if err := copyCategory(change, category, ids); err != nil {
			return err
		}
	}
	_, err = change.Commit(ctx)
	return err
}

func copyCategory(change *store.Change, category string, ids []string) error {
	name := samplePrefix + category + atlasformat.Suffix
	copied := &atlasformat.Manifest{Category: samplePrefix + category, Format: atlasformat.Grid}
	data, err := change.Read(name, guarded.Manifest)
	if err == nil {
		copied, err = atlasformat.Parse(data)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return advice.Errorf("%s: %w", name, err)
	}
	for _, layer := range sampleManifest(category).Layers {
		if !slices.Contains(ids, layer.ComponentID) || layerByID(copied, layer.ComponentID) != nil {
			continue
		}
		layer.LayerIndex = bake.FreeIndex(copied.Layers)
		copied.Layers = append(copied.Layers, layer)
		for _, part := range provenance.Parts(&layer) {
			image := path.Join(category, layer.ComponentID+part.Suffix())
			data, _ := samples.FS.ReadFile(image)
			if err := change.Write(samplePrefix+image, data, "is not the sample's"); err != nil {
				return err
			}
		}
	}
	if data, err = copied.Marshal(); err != nil {
		return err
	}
	return change.Write(name, data, store.Own)
}
