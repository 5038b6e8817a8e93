package compact

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

// A page is named after its content. So the old manifest's pages stay right
// until the new manifest lands, and no cache can pair one with the other's.
func pageName(index int, hash [sha256.Size]byte) string {
	return fmt.Sprintf("%d.%x.png", index, hash[:4])
}

var pageNames = regexp.MustCompile(`^\d+\.[0-9a-f]{8}\.png$`)

// job is a compacted atlas that is waiting to be written.
type job struct {
	entry  catalog.Entry
	source *loader.Atlas // without its pixels
	files  []file
}

// Run compacts every entry into root, or on any error changes nothing there. It
// calls progress after each entry, and reports whether any file changed.
func Run(ctx context.Context, entries []catalog.Entry, root string, o Options, progress func(done, total int)) (results []Result, changed bool, err error) {
	if err := o.Check(); err != nil {
		return nil, false, err
	}
	jobs, results := make([]job, len(entries)), make([]Result, len(entries))
	for i, entry := range entries {
		j := job{entry: entry}
		if j.source, err = entry.Load(ctx); err != nil {
			return nil, false, err
		}
		hint := j.gridHint()
		if results[i], j.files, err = compactAtlas(ctx, j.source, o); err != nil {
			return nil, false, inFile(ctx, entry.Name, errors.Join(err, hint))
		}
		if hint != nil {
			results[i].Notices = append(results[i].Notices, advice.Textf("%s: %v", entry.Name, hint))
		}
		for n := range j.source.Layers {
			j.source.Layers[n].Pixels = nil
		}
		jobs[i] = j
		progress(i+1, len(entries))
	}

	change, err := store.Begin(ctx, root)
	if err != nil {
		return nil, false, err
	}
	defer change.Close()
	originals := catalog.Originals(entries, root)
	for _, j := range jobs {
		if err := j.stage(change, root, originals); err != nil {
			return nil, false, err
		}
	}
	changed, err = change.Commit(ctx)
	return results, changed, err
}

// gridHint says how to cut a bare image that was left whole. It is nil for any other.
func (j job) gridHint() error {
	if !catalog.IsBare(j.source) || j.entry.Grid != (art.Grid{}) {
		return nil
	}
	if g, sure := catalog.GuessGrid(j.source); sure {
		return advice.Errorf("the image is taken as one frame, but looks like a sheet; try %s %s %d", g.Settings(), setting.Frames, g.Frames)
	}
	return advice.Errorf("the image is taken as one frame; if it is a sheet, give %s CxR", setting.Grid)
}

// inFile names the file on each line of err.
func inFile(ctx context.Context, name string, err error) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return fileError{name, err}
}

type fileError struct {
	name string
	err  error
}

func (e fileError) Error() string {
	return e.name + ": " + strings.ReplaceAll(e.err.Error(), "\n", "\n"+e.name+": ")
}

func (e fileError) Unwrap() error { return e.err }

func (j job) stage(change *store.Change, root string, originals provenance.Originals) error {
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
		if pageNames.MatchString(page.Name()) && originals.RefuseReplacing(file) == nil && !j.entry.Holds(j.source, file) {
			if err := change.Remove(name); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkTarget allows only an earlier result to be replaced.
func (j job) checkTarget(root string) error {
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
