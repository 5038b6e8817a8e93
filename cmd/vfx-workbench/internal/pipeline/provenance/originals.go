package provenance

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
)

// Original is a file of art that a layer was baked from, or a folder of such files.
type Original struct {
	Info  fs.FileInfo
	Layer string // as category/id
}

// Originals are the files that no command may replace or remove.
type Originals []Original

// FindOriginals returns the art that the manifests in these folders name, in any
// category. It passes over what is empty, missing or no folder.
func FindOriginals(roots ...string) (found Originals) {
	for _, root := range slices.Compact(slices.Sorted(slices.Values(roots))) {
		files, _ := os.ReadDir(root)
		for _, file := range files {
			if category, ok := strings.CutSuffix(file.Name(), atlasformat.Suffix); ok {
				found = append(found, originalsOf(root, category)...)
			}
		}
	}
	return found
}

// originalsOf reads nothing but the paths, so that a fault elsewhere in the
// manifest does not leave the art unguarded.
func originalsOf(root, category string) (found Originals) {
	var manifest struct {
		Layers []struct {
			ComponentID string
			BakedFrom   struct{ Paths []string }
		}
	}
	data, _ := guarded.Metadata.File(filepath.Join(root, category+atlasformat.Suffix))
	_ = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &manifest) // it fills in what it can
	for _, layer := range manifest.Layers {
		sources, _ := Record{Paths: layer.BakedFrom.Paths}.Sources(root)
		for _, source := range sources {
			files, _ := art.List([]string{source}) // one at a time, since some may be gone
			if !slices.Contains(files, source) {
				files = append(files, source)
			}
			for _, file := range files {
				if info, err := os.Stat(file); err == nil {
					found = append(found, Original{info, category + "/" + layer.ComponentID})
				}
			}
		}
	}
	return found
}

// RefuseReplacing returns an error if the file is one of the originals, by
// whatever name or link, or if it would become a frame in a folder of them. The
// caller adds the remedy.
func (o Originals) RefuseReplacing(file string) error {
	if info, err := os.Stat(file); err == nil {
		for _, original := range o {
			if os.SameFile(info, original.Info) {
				return fmt.Errorf("%s is art that %s was baked from, and would be lost", file, original.Layer)
			}
		}
	}
	if folder, err := os.Stat(filepath.Dir(file)); err == nil && art.WouldCount(file) {
		for _, original := range o {
			if os.SameFile(folder, original.Info) {
				return fmt.Errorf("%s would become a frame of %s, which was baked from that folder", file, original.Layer)
			}
		}
	}
	return nil
}
