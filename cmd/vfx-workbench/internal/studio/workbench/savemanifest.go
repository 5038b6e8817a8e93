package workbench

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
)

func (d *Document) entry() catalog.Entry { return d.Entry }

// Savable reports whether there is a manifest to save the document's edits to.
func (d *Document) Savable() bool { return d.unsavable() == nil }

func (d *Document) unsavable() error {
	switch _, art := d.Entry.Art(); {
	case art:
		return fmt.Errorf("%s is source art, with no manifest to save to; add it to an atlas (Ctrl+K), which keeps the edits", d.Entry.Category())
	case d.Entry.Abridged:
		return fmt.Errorf("%s is a published copy that does not say what its clips were baked from, so edits to it are only a preview; open the atlas itself to save them", d.Entry.Name)
	case d.Entry.Dir == "" && d.ws.Platform.hasDisk() || !d.Entry.IsManifest() || d.loaded == nil || d.loaded.Manifest == nil:
		return fmt.Errorf("%s is not a manifest on disk, so edits to it are only a preview; open an atlas folder to save them", d.Entry.Name)
	}
	return nil
}

func (d *Document) merged(data []byte, err error, agreed bool) ([]byte, error) {
	file := filepath.Join(d.Entry.Dir, d.Entry.Name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("not saved: %s is gone; put it back, then save again", file)
	}
	var onDisk *atlasformat.Manifest
	if err == nil {
		onDisk, err = guarded.ParseManifest(file, data)
	}
	if err != nil {
		return nil, mendFirst(guarded.Naming(d.Entry.Name, err))
	}
	if !agreed && !sameManifest(onDisk, d.editedOn) {
		return nil, d.conflictWith(onDisk)
	}
	d.editedOn = onDisk
	return applyEdits(onDisk, carryAll(d.edits, d.base, onDisk)).Marshal()
}

// adopt makes a saved manifest the document's own, so that the old values do
// not show while the watcher catches up. If other things changed on disk too,
// only the watcher can bring the images that go with them.
func (d *Document) adopt(data []byte) {
	loaded := *d.loaded
	loaded.Manifest = d.edited
	if sameManifest(d.editedOn, d.loaded.Manifest) {
		loaded.Manifest, _ = atlasformat.Parse(data) // Marshal has checked it
	}
	d.loaded = &loaded
	clear(d.edits)
	d.markSaved()
	d.rebuild()
	d.ws.atlasChanged()
}

// sameManifest compares every field, known or not, since Marshal keeps them all.
func sameManifest(a, b *atlasformat.Manifest) bool {
	if a == nil || b == nil {
		return a == b
	}
	textA, errA := a.Marshal()
	textB, errB := b.Marshal()
	return errA == nil && errB == nil && bytes.Equal(textA, textB)
}
