package packing

import (
	"archive/zip"
	"os"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

var (
	otherFolder = advice.Textf("choose another folder (%s)", setting.Output)
	elsewhere   = advice.Textf("%s or name (%s)", otherFolder, setting.File)
)

// checkTarget lets a file replace only what an earlier run wrote.
func (r *run) checkTarget(file pngpack.File) error {
	target := r.path(file.Name)
	info, _ := os.Stat(target)
	if i := slices.IndexFunc(r.sources, func(s source) bool { return os.SameFile(s.info, info) }); i >= 0 {
		return advice.Errorf("%s would replace the source %s; %s", file.Name, r.sources[i].path, elsewhere)
	}
	// The store says what is wrong with a target that is no regular file.
	if info == nil || !info.Mode().IsRegular() || r.earlier.owns(file.Name) || r.ZIP && r.wroteArchive(target) {
		return nil
	}
	for _, s := range sheetsIn(os.DirFS(r.Dir)) {
		if !slices.Contains(s.Files, file.Name) && !lists(s, file.Name) {
			continue
		}
		remedy := elsewhere
		if !r.Keep && slices.ContainsFunc(r.earlier.sheets, sameSheet(s)) {
			remedy = advice.Textf("give %s to take it over, or %s", setting.Keep, remedy)
		}
		return advice.Errorf("%s belongs to the sheet %s, which is not an earlier %s of pack's; %s", target, s.Files[0], r.Options.File, remedy)
	}
	if r.holds(file) {
		return nil
	}
	return advice.Errorf("%s is not known as an earlier output of pack, and would be lost; delete it, or %s", target, elsewhere)
}

// refuseLosingOriginals guards the art of the atlases that lie in the output
// folder, in the one above it, or among the sources.
func (r *run) refuseLosingOriginals(files []pngpack.File) error {
	roots := []string{r.Dir, filepath.Join(r.Dir, "..")}
	for _, s := range r.sources {
		roots = append(roots, filepath.Dir(s.path))
	}
	originals, lost := provenance.FindOriginals(append(roots, r.Sources...)...), slices.Clone(r.Removed)
	for _, file := range files {
		if !r.holds(file) {
			lost = append(lost, file.Name)
		}
	}
	for _, name := range lost {
		if err := originals.RefuseReplacing(r.path(name)); err != nil {
			return advice.Errorf("%w; %s", err, elsewhere)
		}
	}
	return nil
}

// wroteArchive reports whether a ZIP holds an earlier output and nothing else.
func (r *run) wroteArchive(file string) bool {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return false
	}
	defer archive.Close()
	e := findEarlier(archive, r.Options)
	if r.Keep {
		e.ours = e.sheets
	}
	return len(e.ours) > 0 && !slices.ContainsFunc(archive.File, func(f *zip.File) bool { return !e.owns(f.Name) })
}

// holds reports whether the folder has these very files.
func (r *run) holds(files ...pngpack.File) bool {
	return !slices.ContainsFunc(files, func(file pngpack.File) bool { return !store.Holds(r.path(file.Name), file.Data) })
}
