package catalog

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
)

// Art returns what to bake, if the entry is an image, a video or a folder of frames on disk.
func (e Entry) Art() (sources []string, ok bool) {
	if source, ok := e.Source.(*artSource); ok {
		return []string{source.path}, true
	}
	if e.Dir != "" && imagefile.IsArt(e.Name) {
		return []string{filepath.Join(e.Dir, e.Name)}, true
	}
	return nil, false
}

// findInFolder lists a folder's atlases, or else takes its images for frames.
func findInFolder(dir string) ([]Entry, error) {
	entries, noAtlas := FindIn(diskFolder(dir), dir, dir)
	if noAtlas == nil {
		return entries, nil
	}
	if _, err := art.List([]string{dir}); errors.Is(err, guarded.ErrHalfWritten) {
		return nil, err
	} else if err != nil {
		return nil, noAtlas
	}
	full, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(full + atlasformat.Suffix); err == nil { // its images are sheets, not frames
		return nil, fmt.Errorf("%s holds no <category>%s, only the images of one; try %s", dir, atlasformat.Suffix, filepath.Join(dir, ".."))
	}
	name := filepath.Base(full)
	return []Entry{{Source: &artSource{path: dir, name: name, folder: true}, Name: name}}, nil
}

// Converted reports whether the entry's atlas is made from art on the way, and
// does not lie in Dir as it is.
func (e Entry) Converted() bool {
	_, ok := e.Source.(*artSource)
	return ok
}
