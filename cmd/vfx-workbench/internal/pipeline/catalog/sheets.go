package assets

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
)

// sheetsAmong returns the files that are sheet metadata. Of several that link to
// each other, it returns the first.
func sheetsAmong(fsys fs.FS, files []fs.DirEntry) (names []string) {
	limits := atlasformat.Limits{}.WithDefaults()
	read := func(name string) ([]byte, error) {
		if info, err := fs.Stat(fsys, name); err != nil || !info.Mode().IsRegular() || info.Size() > limits.MetadataBytes {
			return nil, fs.ErrInvalid
		}
		return fs.ReadFile(fsys, name)
	}
	var linked []string
	for _, file := range files {
		name := file.Name()
		if strings.HasPrefix(name, ".") || slices.Contains(linked, name) ||
			!slices.Contains([]string{".json", ".atlas", ".xml", ".csv", ".txt"}, strings.ToLower(path.Ext(name))) {
			continue
		}
		if s, err := sheet.Read(name, read, limits); err == nil {
			names, linked = append(names, name), append(linked, s.Files...)
		}
	}
	return names
}
