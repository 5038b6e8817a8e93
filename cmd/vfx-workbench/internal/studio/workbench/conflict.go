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
		before, now := layerByID(d.editedOn, key.id), layerByID(onDisk, key.id)
		switch {
		case now == nil:
			c.clashes = append(c.clashes, key.id+" is no longer in the file")
		case before != nil && key.setting.get(now) != key.setting.get(before) && key.setting.get(now) != yours:
			c.clashes = append(c.clashes, fmt.Sprintf("%s: %s is %s on disk, and %s here", key.id, key.setting.Name, show(key.setting.get(now)), show(yours)))
		}
	}
	slices.Sort(c.clashes)
	c.clashes = slices.Compact(c.clashes)
	return c
}

func show(value any) string {
	if p, ok := value.(atlasformat.Point); ok {
		return fmt.Sprintf("%g, %g", p.X, p.Y)
	}
	return fmt.Sprint(value)
}
