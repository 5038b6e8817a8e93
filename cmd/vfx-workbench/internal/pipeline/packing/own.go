package packing

import (
	"archive/zip"
	"os"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

var (
	otherFolder = advice.Textf("choose another folder (%s)", setting.Output)
	elsewhere   = advice.Textf("%s or name (%s)", otherFolder, setting.File)
)

// doubt says why the file of that name may not be an earlier run's, unless the run is forced. A name that another sheet
// lists is an error, since the two would go on replacing each other's files.
func (r *run) doubt(name string) (store.Doubt, error) {
	target := r.path(name)
	if _, err := os.Stat(target); err != nil || r.Force || r.earlier.owns(name) || r.ZIP && r.wroteArchive(target) {
		return store.Own, nil
	}
	for _, s := range r.sheets() {
		if !slices.Contains(s.Files, name) && !lists(s, name) {
			continue
		}
		remedy := elsewhere
		if !r.Keep && slices.ContainsFunc(r.earlier.sheets, func(other *sheet.Sheet) bool { return other.Files[0] == s.Files[0] }) {
			remedy = advice.Textf("give %s to take it over, or %s", setting.Keep, remedy)
		}
		return "", advice.Errorf("%s belongs to the sheet %s, which is not an earlier %s of pack's; %s", target, s.Files[0], r.Options.File, remedy)
	}
	return "is not known as an earlier output of pack", nil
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
