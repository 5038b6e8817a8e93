package provenance

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// withoutLinks returns the path of dir, where ".." means what it does to the system.
func withoutLinks(dir string) (string, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(dir)
	if parent := filepath.Dir(dir); errors.Is(err, fs.ErrNotExist) && parent != dir { // a root that is yet to be made
		resolved, err = withoutLinks(parent)
		resolved = filepath.Join(resolved, filepath.Base(dir))
	}
	return resolved, err
}

// Sources returns the recorded paths as they can be opened.
func (r Record) Sources(root string) (sources []string, err error) {
	root, err = withoutLinks(root)
	for _, path := range r.Paths {
		if path = filepath.FromSlash(path); !filepath.IsAbs(path) {
			path = filepath.Join(root, path)
		}
		sources = append(sources, OnDisk(path))
	}
	return sources, err
}

// NamedSources returns the sources that a layer under root records, whatever else is wrong with its record.
func NamedSources(root string, layer *atlasformat.Layer) []string {
	var named struct{ Paths []string }
	_ = json.Unmarshal(layer.Extra(Field), &named)         // what is no list of paths names no art
	sources, _ := Record{Paths: named.Paths}.Sources(root) // and nor does a root that is not there
	return sources
}

// Forget takes the record from a layer that is to be published, since its paths tell of its maker's disk.
func Forget(layer *atlasformat.Layer) {
	_ = layer.SetExtra(Field, nil) // the name is not one of the format's
}

// OnDisk returns path with each name that is not there in the Unicode normalization
// of one that is. Art that is copied from macOS can change in that way.
func OnDisk(path string) string {
	dir, name := filepath.Dir(path), filepath.Base(path)
	if dir == path || !strings.ContainsFunc(path, func(r rune) bool { return r > unicode.MaxASCII }) {
		return path
	}
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) {
		return path
	}
	dir = OnDisk(dir)
	entries, _ := os.ReadDir(dir)
	exact := slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == name })
	alike := func(e fs.DirEntry) bool { return norm.NFC.String(e.Name()) == norm.NFC.String(name) }
	if i := slices.IndexFunc(entries, alike); i >= 0 && !exact {
		name = entries[i].Name()
	}
	return filepath.Join(dir, name)
}

// SamePaths reports whether two lists differ at most in Unicode normalization.
func SamePaths(a, b []string) bool {
	return slices.EqualFunc(a, b, func(x, y string) bool { return norm.NFC.String(x) == norm.NFC.String(y) })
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
		composed := OnDisk(norm.NFC.String(path)) == path || guarded.SameFile(norm.NFC.String(path), path)
		if relative, err := filepath.Rel(root, path); err == nil { // there is none to another drive
			path = relative
		}
		if composed { // unless that spelling is another file
			path = norm.NFC.String(path)
		}
		paths = append(paths, filepath.ToSlash(path))
	}
	slices.SortFunc(paths, art.Compare)
	return paths, nil
}

// Files lists those of its sources that the layer is baked from, and the layer that it takes of an EXR.
func (r Record) Files(sources []string) (files []string, layer string, err error) {
	if files, err = art.List(sources); err != nil {
		return nil, "", err
	}
	return art.Choose(files, r.Layer)
}
