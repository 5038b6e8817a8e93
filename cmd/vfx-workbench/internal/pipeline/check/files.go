package check

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
)

func failedImages(c *checker) { c.reportFailures(c.atlas) }

func noClips(c *checker) {
	if len(c.atlas.Clips) == 0 && len(c.atlas.Failed) == 0 {
		c.report(Finding{}, "the atlas has no clips, so there is nothing to play; bake or pack art into it, or delete it")
	}
}

// frameFiles says of a folder of frames what baking it would.
func frameFiles(c *checker) {
	sources, _ := c.entry.Art()
	if files, err := art.List(sources); err == nil {
		for _, doubt := range art.NamingDoubts(sources, files) {
			c.report(Finding{}, "%s", doubt)
		}
	}
}

// list returns the paths in a folder of the atlas's root, less the hidden ones.
// Only a root on disk can be listed.
func (c *checker) list(folder string) (paths []string) {
	if c.entry.Dir == "" {
		return nil
	}
	entries, _ := os.ReadDir(filepath.Join(c.entry.Dir, catalog.StoredName(os.DirFS(c.entry.Dir), folder))) // a folder that matters fails the load
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") {
			paths = append(paths, path.Join(folder, entry.Name()))
		}
	}
	return paths
}

func fold(name string) string { return strings.ToLower(strings.ToUpper(norm.NFC.String(name))) }

// spellings holds the first spelling of each name, whatever its letter case.
type spellings map[string]string

// clash notes a name, and returns an earlier one that differs only in case.
func (s spellings) clash(name string) (other string, ok bool) {
	if other, ok = s[fold(name)]; !ok {
		s[fold(name)] = name
	}
	return other, ok && norm.NFC.String(other) != norm.NFC.String(name)
}

const caseRemedy = "which Windows and macOS take for one name and Linux for two; rename one"

func letterCase(c *checker) {
	var all []string
	for _, layer := range c.listed {
		all = append(all, layer.ComponentID)
	}
	if s := c.atlas.Sheet; s != nil { // its other ids name no file, and most are of our own making
		for _, sprite := range s.Sprites {
			all = append(all, sprite.Name)
		}
	}
	ids, clashing := spellings{}, map[string]bool{}
	for _, id := range all {
		if other, ok := ids.clash(id); ok {
			clashing[fold(id)] = true
			c.report(Finding{Clip: id}, "the ids %.80q and %.80q differ only in letter case, %s", other, id, caseRemedy)
		}
	}

	// Each file and folder of the atlas against the others, then against what
	// is on disk. An image that did not load has had its error.
	names, folders := spellings{}, []string{}
	files := []Finding{{File: c.atlas.File}}
	for i := range c.atlas.Layers {
		if layer := &c.atlas.Layers[i]; layer.Loaded() && !clashing[fold(c.owner(layer))] {
			files = append(files, Finding{File: layer.File, Clip: c.owner(layer)})
		}
	}
	for _, layer := range frame.Images(c.atlas)[len(c.atlas.Layers):] {
		if id := strings.TrimSuffix(path.Base(layer.File), atlasformat.MotionSuffix); layer.Loaded() && !clashing[fold(id)] {
			files = append(files, Finding{File: layer.File})
		}
	}
	owners, reported := map[string]string{}, map[string]bool{}
	note := func(name string) {
		if other, ok := names.clash(name); ok && !reported[name] {
			reported[name] = true
			c.report(Finding{File: other, Clip: owners[other]}, "%s and %s differ only in letter case, %s", other, name, caseRemedy)
		}
	}
	for _, file := range files {
		owners[file.File] = file.Clip
		for name := file.File; name != path.Dir(name); name = path.Dir(name) {
			note(name)
			folders = append(folders, path.Dir(name))
		}
	}
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		for _, name := range c.list(folder) {
			if _, ours := names[fold(name)]; ours {
				note(name)
			}
		}
	}
}

var imageTypes = []string{".png", ".tga", ".jpg", ".jpeg", ".webp", ".gif", ".ktx2"}

func unusedImages(c *checker) {
	used := map[string]bool{}
	for _, file := range slices.Concat(catalog.ImageFiles(c.atlas), c.unreadCodecFiles()) {
		used[fold(file)] = true // another case is another rule's
	}
	for _, layer := range c.atlas.Layers {
		// A failed image takes its clips with it, and they may have used this one.
		if len(c.users[layer.Index]) == 0 && len(c.atlas.Failed) == 0 {
			c.report(Finding{File: layer.File}, "no frame lies on this page, but it takes a slice of the array; pack the atlas again")
		}
	}
	if c.atlas.Manifest == nil {
		return // only a manifest has a folder of its own
	}
	for _, file := range c.list(path.Join(path.Dir(c.atlas.File), c.atlas.Category)) {
		switch {
		case used[fold(file)]:
		case strings.HasSuffix(file, atlasformat.MotionSuffix):
			c.report(Finding{File: file}, "no layer of %s uses these motion vectors; delete them", c.atlas.File)
		case slices.Contains(imageTypes, fold(path.Ext(file))):
			c.report(Finding{File: file}, "no layer of %s uses this image; delete it, or bake it into a layer", c.atlas.File)
		}
	}
}
