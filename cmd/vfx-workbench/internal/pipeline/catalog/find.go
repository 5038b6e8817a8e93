package catalog

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Find lists the atlases at a path or an http(s) address. The empty path is the
// embedded samples.
func Find(ctx context.Context, location string) ([]Entry, error) {
	entries, err := find(location)
	if err == nil && len(entries) == 1 && isZIP(entries[0].Name) && !entries[0].Converted() {
		return findInZIP(ctx, entries[0])
	}
	if err == nil && len(entries) == 1 && strings.HasSuffix(entries[0].Name, effectfile.Suffix) {
		return Effects(entries[0]).atlases(ctx)
	}
	return entries, err
}

// Downloads reports whether [Find] has to wait for a server.
func Downloads(location string) bool {
	entries, err := findOnline(location)
	return isAddress(location) && err == nil && (isZIP(entries[0].Name) || strings.HasSuffix(entries[0].Name, effectfile.Suffix))
}

func isAddress(location string) bool {
	lower := strings.ToLower(location)
	return strings.HasPrefix(lower, "http://") || strings.HasPrefix(lower, "https://")
}

// Lister returns the atlases that a place holds now.
type Lister func(context.Context) ([]Entry, error)

// Relister returns a Lister if the entries were found in a folder of manifests,
// which others may join, and otherwise nil.
func Relister(location string, entries []Entry) Lister {
	if info, err := os.Stat(location); err != nil || !info.IsDir() || len(entries) == 0 || !entries[0].IsManifest() {
		return nil
	}
	return func(context.Context) ([]Entry, error) { return atlasesIn(diskFolder(location), location) }
}

func find(location string) ([]Entry, error) {
	switch {
	case location == "":
		return FindIn(samples.FS, "", "the samples")
	case isAddress(location):
		return findOnline(location)
	}
	info, err := os.Stat(location)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, advice.Errorf("%s: %w; give an atlas folder, a manifest, a ZIP, an image, a video or a folder of frames", location, fs.ErrNotExist)
	case err != nil:
		return nil, err
	case info.IsDir():
		return findInFolder(location)
	case !info.Mode().IsRegular():
		return nil, fmt.Errorf("%s is not a regular file; give an atlas folder, a manifest, a ZIP, an image, a video or a folder of frames", location)
	}
	dir := filepath.Dir(location)
	entry := Entry{Source: loader.FS(diskFolder(dir)), Name: filepath.Base(location), Dir: dir}
	if imagefile.IsArt(location) && (!strings.EqualFold(filepath.Ext(location), ".png") || imagefile.IsAPNG(location)) {
		entry.Source = &artSource{path: location, name: entry.Name}
	}
	return []Entry{entry}, nil
}

// FindIn lists the atlases at the root of fsys, which is dir on disk, if
// anywhere, and is called title in messages.
func FindIn(fsys fs.FS, dir, title string) ([]Entry, error) {
	entries, err := atlasesIn(fsys, dir)
	if err != nil {
		return nil, advice.Errorf("%s: %w", title, err)
	}
	if len(entries) > 0 {
		return entries, nil
	}
	remedy := "give the folder that holds one"
	for _, pattern := range []string{"*/", "*/*/", "*/*/*/"} {
		if deeper, _ := fs.Glob(fsys, pattern+"*"+atlasformat.Suffix); len(deeper) > 0 {
			remedy = "try " + filepath.Join(dir, path.Dir(deeper[0]))
			break
		}
	}
	return nil, fmt.Errorf("%s holds no <category>%s; %s", title, atlasformat.Suffix, remedy)
}

// atlasesIn returns the manifests at the root of fsys, or else its sheets.
func atlasesIn(fsys fs.FS, dir string) (entries []Entry, err error) {
	files, err := fs.ReadDir(fsys, ".")
	for _, file := range files {
		if name := file.Name(); strings.HasSuffix(name, atlasformat.Suffix) && !strings.HasPrefix(name, ".") {
			entries = append(entries, Entry{Source: loader.FS(fsys), Name: name, Dir: dir, folder: fsys})
		}
	}
	if len(entries) == 0 {
		for _, name := range sheetsAmong(fsys, files) {
			entries = append(entries, Entry{Source: loader.FS(fsys), Name: name, Dir: dir})
		}
	}
	return entries, err
}

func findOnline(address string) ([]Entry, error) {
	u, err := url.Parse(address)
	if err != nil {
		return nil, errors.New("the address is not valid; it must look like https://host/vfx/impact.manifest.json")
	}
	dir, name := path.Split(u.Path)
	if name == "" {
		return nil, fmt.Errorf("a folder cannot be listed over HTTP; give a file's address, such as %s://%s%s", u.Scheme, u.Host, path.Join("/", dir, "impact"+atlasformat.Suffix))
	}
	u.Path = dir
	u.RawPath, _ = path.Split(u.RawPath)
	return []Entry{{Source: loader.HTTP(u.String()), Name: name}}, nil
}
