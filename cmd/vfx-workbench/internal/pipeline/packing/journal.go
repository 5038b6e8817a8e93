package packing

import (
	"cmp"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

// A run that is killed while its files land leaves some of them without the rest.
// So a journal lands first and goes last. It has a digest of each file involved,
// and a copy of the new metadata, since that may be several files too.
func journalName(opts pngpack.Options) string { return "." + baseOf(opts) + ".packing" }

func journalLine(name string, data []byte) string {
	return fmt.Sprintf("%x %s\n", sha256.Sum256(data), name)
}

// copyMark starts a line that holds a file in base64, and then its name.
const copyMark = "copy "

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
	for _, file := range files[len(r.Pages):] {
		fmt.Fprintf(&journal, "%s%s %s\n", copyMark, base64.StdEncoding.EncodeToString(file.Data), file.Name)
	}
	return change.Write(journalName(r.Options), []byte(journal.String()))
}

// readJournal returns the files that are still as a killed run left them, and the
// layout that it was writing.
func (e earlier) readJournal(opts pngpack.Options) (names []string, layout *sheet.Sheet) {
	journal, _ := guarded.Image.FS(e.folder, journalName(opts))
	copies, first := map[string]string{}, ""
	for line := range strings.Lines(string(journal)) {
		rest, isCopy := strings.CutPrefix(strings.TrimSuffix(line, "\n"), copyMark)
		switch content, name, _ := strings.Cut(rest, " "); {
		case !e.named.MatchString(name):
		case isCopy:
			copies[name], first = content, cmp.Or(first, name)
		default:
			if data, err := guarded.Image.FS(e.folder, name); err == nil && journalLine(name, data) == line {
				names = append(names, name)
			}
		}
	}
	if first != "" {
		read := func(name string) ([]byte, error) { return base64.StdEncoding.DecodeString(copies[name]) }
		layout, _ = sheet.Read(first, read, atlasformat.Limits{}) // without it, the files in the folder decide
	}
	return names, layout
}

// interrupted reports whether a killed run has left the folder with neither its own
// output nor the one before, and nobody has put that right since.
func (e earlier) interrupted() bool {
	missing := func(page sheet.Page) bool {
		_, err := fs.Stat(e.folder, page.File)
		return err != nil
	}
	incomplete := func(s *sheet.Sheet) bool { return slices.ContainsFunc(s.Pages, missing) }
	isMetadata := func(name string) bool { return !isPage(name) }
	if len(e.sheets) == 0 {
		return e.pending != nil && slices.ContainsFunc(e.killed, isMetadata)
	}
	return e.pending != nil && slices.ContainsFunc(e.sheets, incomplete)
}
