package workbench

import (
	"fmt"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// conflictError says that a manifest changed on disk after editing began.
type conflictError struct {
	clashes []string // the values that both sides changed
}

func (conflictError) Error() string { return "changed on disk" }

func (d *Document) conflictWith(onDisk *atlasformat.Manifest) conflictError {
	var c conflictError
	for key, yours := range d.edits {
		switch now := key.in(onDisk); {
		case now == nil:
			c.clashes = append(c.clashes, key.id+" is no longer in the file")
		case now != d.editedFrom[key] && now != yours:
			c.clashes = append(c.clashes, fmt.Sprintf("%s: %s is %s on disk, and %s here", key.id, key.setting.Name, show(now), show(yours)))
		}
	}
	slices.Sort(c.clashes)
	c.clashes = slices.Compact(c.clashes)
	return c
}

// in returns the value that a manifest has for the key, or nil if it lacks the layer.
func (key editKey) in(m *atlasformat.Manifest) any {
	if layer := layerByID(m, key.id); layer != nil {
		return key.setting.get(layer)
	}
	return nil
}

// merge answers [AskConflict] by setting the edited values in the file as it is now.
func (w *Workbench) merge(dialog Dialog) {
	if err := w.write(dialog.Document, nil); err != nil {
		w.Complain(err)
		return
	}
	w.saySaved(dialog.Document)
	w.saveDirty(dialog.next)
}

func show(value any) string {
	if p, ok := value.(atlasformat.Point); ok {
		return fmt.Sprintf("%g, %g", p.X, p.Y)
	}
	return fmt.Sprint(value)
}
