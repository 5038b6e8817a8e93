package workbench

import (
	"context"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
)

// Platform is how the workbench reaches files, which differs in a browser.
type Platform struct {
	// Find lists the atlases at a location. It runs in the background.
	Find func(ctx context.Context, location string) ([]catalog.Entry, error)
	// Read returns a file that the user named or dropped.
	Read func(file string) ([]byte, error)
	// Download, if set, receives what is saved or exported, in place of the disk.
	Download func(name string, data []byte)
	// Choose, if set, shows the system's own file chooser. Its answer is a Drop.
	Choose func()
}

var desktop = Platform{Find: catalog.Find, Read: guarded.Image.File}

// hasDisk is false in a browser.
func (p Platform) hasDisk() bool { return p.Download == nil }

// Offers reports whether an action can ever work on this platform.
func (p Platform) Offers(a Action) bool { return !a.disk || p.hasDisk() }

// Offered returns the actions that it does.
func (p Platform) Offered() []Action {
	return slices.DeleteFunc(slices.Clone(Actions), func(a Action) bool { return !p.Offers(a) })
}
