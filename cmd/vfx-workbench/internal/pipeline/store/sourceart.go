package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
)

// sourceArt is the files and folders that must not change. It reads each manifest once,
// however many files it is asked about.
type sourceArt struct {
	files   map[int64][]source // by size
	folders []source
	unread  []string        // folders whose manifests have yet to be read
	read    map[string]bool // and those whose have been
	fault   error           // of the first manifest that could not be
	hasArt  map[string]bool // by folder, before this command added any
}

type source struct {
	info fs.FileInfo
	clip string // that was baked from it, as category/id; empty for an input
}

func newSourceArt(inputs, roots []string) *sourceArt {
	a := &sourceArt{files: map[int64][]source{}, unread: slices.Clone(roots), read: map[string]bool{}, hasArt: map[string]bool{}}
	for _, input := range inputs {
		a.add(input, "")
	}
	return a
}

func (a *sourceArt) add(path, clip string) {
	info, err := os.Stat(path)
	switch {
	case err != nil: // a checkout need not hold the art
	case info.IsDir():
		a.folders = append(a.folders, source{info, clip})
		frames, _ := art.List([]string{path}) // which may be links to files elsewhere
		for _, frame := range frames {
			if info, err := os.Stat(frame); err == nil {
				a.files[info.Size()] = append(a.files[info.Size()], source{info, clip})
			}
		}
	default:
		a.files[info.Size()] = append(a.files[info.Size()], source{info, clip})
	}
}

// readNear adds what the manifests in the roots, beside a file and one folder up say.
func (a *sourceArt) readNear(file string) {
	paths := withTarget(file)
	if !slices.ContainsFunc(paths, imagefile.IsArt) {
		return
	}
	for _, path := range paths {
		a.unread = append(a.unread, filepath.Dir(path), filepath.Join(filepath.Dir(path), ".."))
	}
	for _, root := range a.unread {
		if a.read[root] {
			continue
		}
		a.read[root] = true
		entries, _ := os.ReadDir(root) // it may be yet to be made
		for _, entry := range entries {
			if category, ok := strings.CutSuffix(entry.Name(), atlasformat.Suffix); ok && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
				a.readManifest(root, category)
			}
		}
	}
	a.unread = a.unread[:0]
}

func (a *sourceArt) readManifest(root, category string) {
	m, err := guarded.ReadManifest(filepath.Join(root, category+atlasformat.Suffix))
	if err != nil {
		if a.fault == nil && !errors.Is(err, guarded.ErrOtherJSON) && !errors.Is(err, fs.ErrNotExist) {
			a.fault = err
		}
		return
	}
	for i := range m.Layers {
		for _, path := range provenance.NamedSources(root, &m.Layers[i]) {
			a.add(path, category+"/"+m.Layers[i].ComponentID)
		}
	}
}

// harm says what writing or removing a file would do to the art, by whatever name or link. It may be empty.
func (a *sourceArt) harm(file string) string {
	info, err := os.Stat(file)
	if err == nil {
		if s, ok := among(a.files[info.Size()], info); ok && s.clip == "" {
			return "is being read"
		} else if ok {
			return "is art that " + s.clip + " was baked from"
		}
	}
	for _, path := range withTarget(file) {
		folder, _ := os.Stat(filepath.Dir(path))
		s, ok := among(a.folders, folder)
		// With a manifest in it, a folder no longer opens as frames.
		newManifest := err != nil && strings.HasSuffix(path, atlasformat.Suffix)
		switch {
		case !ok || !newManifest && !art.WouldCount(path):
		case s.clip == "":
			return "would be written among the frames that are being read"
		case newManifest:
			return "would be written among the frames of " + s.clip
		default:
			return "would become a frame of " + s.clip + ", which was baked from that folder"
		}
	}
	return ""
}

// uncertainty returns the fault of a manifest, if that could hide some harm. Nothing
// was baked from a folder that holds no art.
func (a *sourceArt) uncertainty(file string) error {
	if a.fault == nil || !imagefile.IsArt(file) {
		return nil
	}
	dir := filepath.Dir(file)
	if _, ok := a.hasArt[dir]; !ok {
		entries, _ := os.ReadDir(dir) // it may be yet to be made
		a.hasArt[dir] = slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return imagefile.IsArt(e.Name()) })
	}
	if !a.hasArt[dir] {
		return nil
	}
	return a.fault
}

// withTarget returns a file, and what it leads to if it is a link.
func withTarget(file string) []string {
	if _, err := os.Readlink(file); err != nil {
		return []string{file}
	}
	target, _ := resolveLinks(file) // a loop is reported when it is written
	return []string{file, target}
}

func among(sources []source, info fs.FileInfo) (source, bool) {
	for _, s := range sources {
		if os.SameFile(s.info, info) {
			return s, true
		}
	}
	return source{}, false
}
