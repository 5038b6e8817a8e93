package catalog

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

// sheetsAmong returns the files that are sheet metadata. Of several that link to
// each other, it returns the first.
func sheetsAmong(fsys fs.FS, files []fs.DirEntry) (names []string) {
	read := func(name string) ([]byte, error) { return guarded.Metadata.FS(fsys, name) }
	var linked []string
	for _, file := range files {
		name := file.Name()
		if strings.HasPrefix(name, ".") || slices.Contains(linked, name) ||
			!slices.Contains([]string{".json", ".atlas", ".xml", ".csv", ".txt"}, strings.ToLower(path.Ext(name))) {
			continue
		}
		if s, err := sheet.Read(name, read, atlasformat.Limits{}); err == nil {
			names, linked = append(names, name), append(linked, s.Files...)
		}
	}
	return names
}

// Warnings returns what had to be guessed or overlooked to read an atlas.
func Warnings(atlas *loader.Atlas) (warnings []advice.Text) {
	if atlas.Sheet != nil {
		for _, warning := range atlas.Sheet.Warnings {
			warnings = append(warnings, advice.Textf("%s", warning))
		}
	}
	return warnings
}
