package guarded

import (
	"io/fs"
	"path"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
)

// ReadSheet reads a sheet's metadata, and any that it links to.
func ReadSheet(folder fs.FS, name string) (*sheet.Sheet, error) {
	return sheet.Read(name, func(file string) ([]byte, error) { return Metadata.FS(folder, file) }, atlasformat.Limits{})
}

// SheetsAmong returns the sheets of any name among a folder's files.
func SheetsAmong(folder fs.FS, files []fs.DirEntry) (sheets []*sheet.Sheet) {
	read := map[string]bool{}
	for _, file := range files {
		name := file.Name()
		if read[name] || !slices.ContainsFunc(sheet.Writable(), func(f sheet.Format) bool { return f.Extension() == path.Ext(name) }) {
			continue
		}
		if s, err := ReadSheet(folder, name); err == nil {
			sheets = append(sheets, s)
			for _, linked := range s.Files {
				read[linked] = true
			}
		}
	}
	return sheets
}
