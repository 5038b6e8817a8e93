package provenance

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// withoutLinks returns the path of dir, where ".." means what it does to the system.
func withoutLinks(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// Sources returns the recorded paths as they can be opened.
func (r Record) Sources(root string) (sources []string, err error) {
	root, err = withoutLinks(root)
	for _, path := range r.Paths {
		if path = filepath.FromSlash(path); !filepath.IsAbs(path) {
			path = filepath.Join(root, path)
		}
		sources = append(sources, path)
	}
	return sources, err
}

// PresentSources is Sources, with an error if one is gone.
func (r Record) PresentSources(root string) ([]string, error) {
	sources, err := r.Sources(root)
	for _, source := range sources {
		if _, err := os.Stat(source); errors.Is(err, fs.ErrNotExist) {
			return nil, advice.Errorf("its source %s: %w; bring it back, bake the layer from where the art is now, or drop the layer with %s", source, fs.ErrNotExist, setting.Remove)
		}
	}
	return sources, err
}

// RelativePaths returns sources as a record of a layer under root holds them.
func RelativePaths(root string, sources []string) (paths []string, err error) {
	if root, err = withoutLinks(root); err != nil {
		return nil, err
	}
	for _, source := range sources {
		source = filepath.Clean(source)
		dir, err := withoutLinks(filepath.Dir(source))
		if err != nil {
			return nil, err
		}
		path := filepath.Join(dir, filepath.Base(source))
		if relative, err := filepath.Rel(root, path); err == nil { // there is none to another drive
			path = relative
		}
		paths = append(paths, filepath.ToSlash(path))
	}
	slices.SortFunc(paths, art.Compare)
	return paths, nil
}
