package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Guard is the one rule for what may be replaced or removed:
//
//   - Source art never is, and no frame is added to a folder of it. Source art is what the
//     command reads, and what the manifests nearby say that their clips were baked from.
//   - The command's own earlier output always may be.
//   - Any other file may be only with Force.
type Guard struct {
	Force     bool
	Inputs    []string    // the files, and the folders of frames, that the command reads
	Roots     []string    // folders of manifests, besides a file's own and the one above that
	Elsewhere advice.Text // how to avoid a file; the default is to choose another name

	known *sourceArt // found when it is first needed
}

// Doubt says why a file that is there already may be somebody's work. It goes after the file's name.
type Doubt string

// Own is no doubt: the command wrote that file, and nobody has changed it since.
const Own Doubt = ""

// ErrSource is in the refusal of a [Guard] to touch source art.
var ErrSource = errors.New("a source is never changed")

// Loss is in the refusal that Force overrules. Find it with errors.As.
type Loss struct {
	File  string
	Doubt Doubt
}

func (l Loss) Error() string { return fmt.Sprintf("%s %s, and would be lost", l.File, l.Doubt) }

// Reads adds an atlas to the Inputs, and its folder to the Roots.
func (g *Guard) Reads(entry catalog.Entry, atlas *loader.Atlas) {
	g.Inputs = append(g.Inputs, entry.Files(atlas)...)
	if entry.Dir != "" {
		g.Roots = append(g.Roots, entry.Dir)
	}
}

// Check returns why a file may not be written or removed. A [Change] checks each of its
// files, so this is for a command that wants to know before it does a long job.
func (g *Guard) Check(file string, doubt Doubt) error {
	if g.known == nil {
		g.known = newSourceArt(g.Inputs, g.Roots)
	}
	g.known.readNear(file)
	if err := g.refuseHarm(g.known, file); err != nil {
		return err
	}
	if err := g.known.uncertainty(file); err != nil {
		return advice.Errorf("%s may be source art, since a manifest that could name it cannot be read; mend that one, or move it away\n%w", file, err)
	}
	// What is wrong with anything but a regular file is said when it is staged.
	if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && doubt != Own && !g.Force {
		return advice.Errorf("%w; %s, or give %s to replace it", Loss{file, doubt}, g.elsewhere(), setting.Force)
	}
	return nil
}

// CheckInputs is the part of Check that reads no manifest.
func (g *Guard) CheckInputs(files ...string) (err error) {
	inputs := newSourceArt(g.Inputs, nil)
	for _, file := range files {
		err = cmp.Or(err, g.refuseHarm(inputs, file))
	}
	return err
}

func (g *Guard) refuseHarm(art *sourceArt, file string) error {
	if harm := art.harm(file); harm != "" {
		return advice.Errorf("%s %s, and %w; %s", file, harm, ErrSource, g.elsewhere())
	}
	return nil
}

// CheckNamed is Check for a file that the user has named, and so means to replace. That does
// not go for part of an atlas, which is more likely a slip.
func (g *Guard) CheckNamed(ctx context.Context, file string) error {
	if err := g.Check(file, Own); err != nil {
		return err
	}
	for _, path := range withTarget(file) {
		if owner, ok := catalog.Owner(ctx, path); ok {
			return advice.Errorf("%s is part of the atlas %s; %s", file, filepath.Join(owner.Dir, owner.Name), g.elsewhere())
		}
	}
	return nil
}

func (g *Guard) elsewhere() advice.Text {
	if g.Elsewhere.Format == "" {
		return advice.Textf("choose another name")
	}
	return g.Elsewhere
}
