// Package packing takes loose sprites on disk to pages and metadata, and any
// atlas back to loose sprites.
package packing

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/pack"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

// Request says what to pack, and where to.
type Request struct {
	Sources []string // images and folders
	Dir     string
	Options pngpack.Options
	ZIP     bool // write one archive in place of the loose files
	Keep    bool // hold the positions of the layout that is in Dir
	// KeepFormat writes a kept layout in its own format, not that of Options.
	KeepFormat bool
	Extensions bool // sprites' names end in those of their files
	Force      bool // replace files that pack did not write
	// Progress, if set, is told of each step that ends.
	Progress func(done, total int)
}

// Report says what [Pack] did.
type Report struct {
	*pack.Result
	Written, Removed []string // names within the folder
	Changed          bool
	Notices          []advice.Text
}

// Pack packs the sources into the folder. If it fails, the folder's files are as
// they were.
func Pack(ctx context.Context, req Request) (*Report, error) {
	if err := req.Options.Validate(); err != nil {
		return nil, err
	}
	r := run{Request: req}
	var err error
	r.Changed, err = store.Apply(ctx, req.Dir, store.Guard{Force: req.Force, Elsewhere: elsewhere}, func(change *store.Change) error {
		r.earlier = findEarlier(os.DirFS(req.Dir), req.Options)
		if err := r.findSources(); err != nil {
			return err
		}
		for _, s := range r.sources {
			change.Guard.Inputs, change.Guard.Roots = append(change.Guard.Inputs, s.path), append(change.Guard.Roots, filepath.Dir(s.path))
		}
		change.Guard.Roots = append(change.Guard.Roots, req.Sources...)
		files, err := r.pack(ctx)
		if err != nil {
			return err
		}
		r.compareWithEarlier(files)
		return r.stage(change, files)
	})
	if err != nil {
		return nil, err
	}
	return &r.Report, nil
}

// run is one call of [Pack].
type run struct {
	Request
	Report
	earlier earlier
	sources []source
}

func (r *run) notice(format string, args ...any) {
	r.Notices = append(r.Notices, advice.Textf(format, args...))
}

func (r *run) path(name string) string { return filepath.Join(r.Dir, filepath.FromSlash(name)) }

// sheets returns those of any name in the output folder.
func (r *run) sheets() []*sheet.Sheet {
	files, _ := os.ReadDir(r.Dir) // one that cannot be listed shows none
	return guarded.SheetsAmong(os.DirFS(r.Dir), files)
}

func (r *run) finished(step int) {
	if r.Progress != nil {
		r.Progress(step, 4)
	}
}

func (r *run) pack(ctx context.Context) ([]pngpack.File, error) {
	files, err := r.readSources(ctx)
	if err != nil {
		return nil, err
	}
	r.finished(1)
	sprites, err := pngpack.Decode(ctx, files, r.Options)
	if err != nil {
		return nil, err
	}
	r.finished(2)
	layout, err := r.layoutToKeep(ctx, sprites)
	if err != nil {
		return nil, err
	}
	sprites, _ = r.named(sprites, layout)
	if r.Result, err = r.repack(ctx, sprites, positions(layout)); err != nil {
		return nil, err
	}
	if err := r.checkHolds(layout); err != nil {
		return nil, err
	}
	r.finished(3)
	out, err := pngpack.Encode(ctx, r.Result, r.Options)
	if err != nil {
		return nil, err
	}
	if !r.ZIP {
		return out.Files(), nil
	}
	archive, err := out.ZIP()
	return []pngpack.File{archive}, err
}

// compareWithEarlier notes what is to be written and removed, and what metadata will no longer fit its pages.
func (r *run) compareWithEarlier(files []pngpack.File) {
	for _, file := range files {
		r.Written = append(r.Written, file.Name)
	}
	var others []string
	if !r.ZIP {
		r.Removed, others = r.earlier.stale(r.Written)
	}
	if len(others) > 0 && !r.holds(files[:len(r.Pages)]...) {
		for _, name := range others {
			r.notice("%s describes the earlier pages; pack in its format too, or delete it", r.path(name))
		}
	}
}

// Summary returns a line about the sprites, and one for each page.
func (r *Report) Summary() []string {
	used, shared := make([]int, len(r.Pages)), 0
	for _, s := range r.Sprites {
		if s.AliasOf != "" {
			shared++
		} else {
			used[s.Page] += s.Width * s.Height
		}
	}
	lines := []string{wording.Count(len(r.Sprites), "sprite") + " on " + wording.Count(len(r.Pages), "page")}
	if shared > 0 {
		lines[0] += fmt.Sprintf(", %d of them sharing another's pixels", shared)
	}
	if !r.Changed {
		lines[0] += " (unchanged)"
	}
	for i, page := range r.Pages {
		size := page.Rect.Size()
		lines = append(lines, fmt.Sprintf("page %d: %dx%d, %.1f%% under sprites", i, size.X, size.Y, 100*float64(used[i])/float64(size.X*size.Y)))
	}
	return lines
}
