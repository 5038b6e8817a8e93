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
		case !sameValue(now, d.editedFrom[key]) && !sameValue(now, yours):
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

func (ws *workspace) askConflict(d *Document, conflict conflictError, next func()) {
	ws.Dialog = Dialog{
		Kind: AskConflict, Document: d, Clashes: conflict.clashes,
		accept: func(Dialog) { ws.saveDirty(d, next) },
		discard: func() {
			d.discard()
			ws.saveDirty(nil, next)
		},
	}
}
