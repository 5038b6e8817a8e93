package compact

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/pagename"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

func (j *job) stage(change *store.Change, root string, originals provenance.Originals) error {
	if err := j.checkTarget(root); err != nil {
		return err
	}
	for _, f := range j.files {
		if target := filepath.Join(root, f.name); !store.Holds(target, f.data) {
			if err := originals.RefuseReplacing(target); err != nil {
				return advice.Errorf("%w; give %s a folder of its own", err, setting.Output)
			}
		}
		if err := change.Write(f.name, f.data); err != nil {
			return err
		}
	}
	folder := j.source.Category
	old, _ := os.ReadDir(filepath.Join(root, folder)) // there may be no earlier run
	for _, page := range old {
		name, file := folder+"/"+page.Name(), filepath.Join(root, folder, page.Name())
		if pagename.HashIn(page.Name()) != "" && originals.RefuseReplacing(file) == nil && !j.entry.Holds(j.source, file) {
			if err := change.Remove(name); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkTarget allows only an earlier result to be replaced.
func (j *job) checkTarget(root string) error {
	remedy := advice.Textf("give %s a folder of its own", setting.Output)
	frames, _ := j.entry.Art()
	for _, source := range frames {
		if store.SameFile(source, root) || store.SameFile(source, filepath.Join(root, j.source.Category)) {
			return advice.Errorf("the result would be written among the frames in %s; %s", source, remedy)
		}
	}
	target := filepath.Join(root, j.source.Category+atlasformat.Suffix)
	if j.entry.Holds(j.source, target) {
		return advice.Errorf("%s is the atlas being compacted, and would be lost; %s", target, remedy)
	}
	data, err := guarded.Metadata.File(target)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if old, err := atlasformat.Parse(data); err != nil || old.Format != atlasformat.Packed {
		return advice.Errorf("%s is not a valid %s manifest, so it may be someone's source; delete it, or %s", target, atlasformat.Packed, remedy)
	}
	return nil
}
