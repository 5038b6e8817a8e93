package catalog

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// StoredName returns the spelling that a file has in fsys. It is name itself,
// unless fsys has only one that differs in Unicode normalization: an archive
// made on macOS may hold "é" as two characters where the metadata has one.
func StoredName(fsys fs.FS, name string) string {
	if norm.NFC.String(name) == name && norm.NFD.String(name) == name {
		return name
	}
	if _, err := fs.Stat(fsys, name); !errors.Is(err, fs.ErrNotExist) {
		return name
	}
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := fs.ReadDir(fsys, found)
		match, composed := "", norm.NFC.String(part)
		for _, entry := range entries {
			if entry.Name() == part || match == "" && norm.NFC.String(entry.Name()) == composed {
				match = entry.Name()
			}
		}
		if match == "" {
			return name
		}
		found = path.Join(found, match)
	}
	return found
}

// anyForm finds a file under any normalization of its name.
type anyForm struct{ fsys fs.FS }

func (f anyForm) Open(name string) (fs.File, error) { return f.fsys.Open(StoredName(f.fsys, name)) }

func (f anyForm) Stat(name string) (fs.FileInfo, error) {
	return fs.Stat(f.fsys, StoredName(f.fsys, name))
}

// diskFolder is anyForm for a folder on disk. Like os.DirFS it is the folder's
// path, which the loader then puts in its messages.
type diskFolder string

func (dir diskFolder) Open(name string) (fs.File, error) { return dir.files().Open(name) }

func (dir diskFolder) Stat(name string) (fs.FileInfo, error) { return dir.files().Stat(name) }

func (dir diskFolder) files() anyForm { return anyForm{os.DirFS(string(dir))} }

// ReadDir keeps a pipe in a folder's place from being opened, which would block.
func (dir diskFolder) ReadDir(name string) ([]fs.DirEntry, error) {
	return fs.ReadDir(os.DirFS(string(dir)), name)
}
