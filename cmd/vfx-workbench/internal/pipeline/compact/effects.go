package compact

import (
	"context"
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/rehearsal"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/loader"
)

// shippedEffects is an effects file that goes with the atlases, as plain UTF-8.
type shippedEffects struct {
	catalog.Effects
	data []byte
}

// effectsKey comes before the name of an effects file in the ledger. No category has it.
const effectsKey = "/"

// gatherEffects refuses a file that a game could not load.
func gatherEffects(ctx context.Context, entries []catalog.Entry) (all []shippedEffects, err error) {
	for _, f := range catalog.EffectsOf(entries) {
		file, err := f.Read(ctx)
		if err != nil {
			return nil, err
		}
		var atlases []*loader.Atlas
		for _, entry := range entries {
			if slices.Contains(file.Categories(), entry.Category()) {
				atlas, err := entry.Describe(ctx)
				if err != nil {
					return nil, err
				}
				atlases = append(atlases, atlas)
			}
		}
		if _, err := rehearsal.Link(f.Set(), file, atlases); err != nil {
			return nil, err
		}
		all = append(all, shippedEffects{f, file.Marshal()})
	}
	return all, nil
}

// examineEffects is examine for an effects file.
func (o output) examineEffects(name string, data []byte, err error) (earlier, error) {
	switch written, known := o.ledger[effectsKey+name]; {
	case errors.Is(err, fs.ErrNotExist):
		return earlier{}, nil
	case err != nil || known && written.Manifest == manifestDigest(data):
		return earlier{}, err
	case known:
		return earlier{doubt: "has been edited since compact wrote it"}, nil
	}
	return earlier{doubt: "was not written by compact"}, nil
}

func (o output) stageEffects(change *store.Change, f shippedEffects) error {
	data, err := change.Read(f.Name, guarded.Metadata)
	e, err := o.examineEffects(f.Name, data, err)
	if err != nil {
		return err
	}
	written := shipped{Manifest: manifestDigest(f.data)}
	if f.Dir != "" {
		written.Source = sourceDigest(o.root, filepath.Join(f.Dir, f.Name))
	}
	o.ledger[effectsKey+f.Name] = written
	return change.Write(f.Name, f.data, e.doubt)
}
