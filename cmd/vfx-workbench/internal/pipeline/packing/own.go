package packing

import (
	"archive/zip"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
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

// A run that is killed while its files land leaves pages that no metadata lists.
// So a journal lands first and goes last, with a line for each file involved.
func journalName(opts pngpack.Options) string { return "." + baseOf(opts) + ".packing" }

func journalLine(name string, data []byte) string {
	return fmt.Sprintf("%x %s\n", sha256.Sum256(data), name)
}

// stageJournal vouches for the files to come, and for the earlier ones.
func (r *run) stageJournal(change *store.Change, files []pngpack.File) error {
	var journal strings.Builder
	for _, file := range files {
		journal.WriteString(journalLine(file.Name, file.Data))
	}
	for _, name := range slices.Concat(r.Written, r.Removed) {
		if old, err := guarded.Image.File(r.path(name)); err == nil {
			journal.WriteString(journalLine(name, old))
		}
	}
	return change.Write(journalName(r.Options), []byte(journal.String()))
}

// readJournal returns the files that are still as a killed run left them.
func (e earlier) readJournal(opts pngpack.Options) (names []string) {
	journal, _ := guarded.Metadata.FS(e.folder, journalName(opts))
	for line := range strings.Lines(string(journal)) {
		_, name, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		if !e.named.MatchString(name) {
			continue
		}
		if data, err := guarded.Image.FS(e.folder, name); err == nil && journalLine(name, data) == line {
			names = append(names, name)
		}
	}
	return names
}
