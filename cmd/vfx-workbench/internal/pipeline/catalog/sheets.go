package catalog

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/effectfile"
	"github.com/vfxatlas/vfxatlas/loader"
)

// sheetsAmong returns the files that are sheet metadata. Of several that link to
// each other, it returns the first. A sheet that cannot be read is among them, so
// that loading it tells the user why.
func sheetsAmong(fsys fs.FS, files []fs.DirEntry) (names []string) {
	read := func(name string) ([]byte, error) { return guarded.Metadata.FS(fsys, name) }
	images, linked := imageNames{}, map[string]bool{}
	for _, file := range files {
		if IsPage(file.Name()) {
			images.add(file.Name())
		}
	}
	for _, file := range files {
		name := file.Name()
		if strings.HasPrefix(name, ".") || linked[name] || strings.HasSuffix(name, atlasformat.Suffix) || strings.HasSuffix(name, effectfile.Suffix) ||
			!slices.Contains([]string{".json", ".atlas", ".xml", ".csv", ".txt", ".plist"}, strings.ToLower(path.Ext(name))) {
			continue
		}
		if info, err := fs.Stat(fsys, name); err == nil && !info.Mode().IsRegular() {
			continue
		}
		s, err := sheet.Read(name, read, atlasformat.Limits{})
		if err == nil {
			names = append(names, name)
			for _, other := range s.Files {
				linked[other] = true
			}
		} else if !errors.Is(err, sheet.ErrManifest) {
			data, _ := read(name) // what cannot be read is judged by its name
			if meantAsSheet(name, data, images.like(name)) {
				names = append(names, name)
			}
		}
	}
	return names
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// PassedOver tells of the sheets in a folder that was read for its manifests, and of the passes in one that plays as a clip.
func PassedOver(entries []Entry) []advice.Text {
	if len(entries) == 0 {
		return nil
	}
	if frames, ok := entries[0].Source.(*artSource); ok && frames.folder {
		files, _ := art.List([]string{frames.path}) // loading says what is wrong with it
		if err := art.RefusePasses([]string{frames.path}, files); err != nil && imagefile.IsImage(files[0]) {
			return []advice.Text{advice.Textf("all the folder's images play as one clip, but %v", err)}
		}
	}
	if entries[0].folder == nil {
		return nil
	}
	files, _ := fs.ReadDir(entries[0].folder, ".")
	names := sheetsAmong(entries[0].folder, files)
	if len(names) == 0 {
		return nil
	}
	return []advice.Text{advice.Textf("only the folder's manifests are read, and not its sheets (%s); give a sheet by its own name",
		wording.FirstFew(names))}
}

// Warnings returns what had to be guessed or overlooked to read an atlas.
func Warnings(atlas *loader.Atlas) (warnings []advice.Text) {
	if atlas.Sheet != nil {
		for _, warning := range atlas.Sheet.Warnings {
			warnings = append(warnings, advice.Textf("%s", warning))
		}
	}
	return append(warnings, shrunkenArt(atlas)...)
}
