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
	for key, yours := range carryAll(d.edits, d.base, onDisk) {
		now, merge := key.in(onDisk), key.setting.merge
		if merge == nil {
			merge = mergeValue[any]
		}
		if now == nil {
			c.clashes = append(c.clashes, key.id+" is no longer in the file")
		} else if _, clash := merge(key.moved(d.editedFrom[key], d.base, onDisk), yours, now); clash {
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

func show(value any) string {
	if p, ok := value.(atlasformat.Point); ok {
		return fmt.Sprintf("%g, %g", p.X, p.Y)
	}
	return fmt.Sprint(value)
}
