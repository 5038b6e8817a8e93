package packing

import (
	"path"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/pack"
)

// withExtensions returns the sprites' names with their files' extensions.
func (r *run) withExtensions(sprites []pack.Sprite) []string {
	names, count := make([]string, len(sprites)), map[string]int{}
	for i, s := range r.sources {
		names[i] = s.name
		if r.Options.PlainNames {
			names[i] = strings.ReplaceAll(s.name, "/", "_")
		}
		count[names[i]]++
	}
	for i, name := range names {
		if count[name] > 1 {
			names[i] = sprites[i].Name + path.Ext(name)
		}
	}
	return names
}

// named returns the sprites under their final names, and how many of them the
// layout has, if there is one. It may list them with or without an extension,
// or in another Unicode normalization, and its spelling stays. New sprites get
// an extension if all the others have one.
func (r *run) named(sprites []pack.Sprite, layout *sheet.Sheet) (renamed []pack.Sprite, matched int) {
	free, byName, byStem := map[string]bool{}, map[string]string{}, map[string]string{}
	normal := norm.NFC.String
	if layout != nil {
		for _, s := range layout.Sprites {
			byName[normal(s.Name)] = s.Name
			free[s.Name] = true
			if imagefile.IsStill(s.Name) {
				byStem[normal(strings.TrimSuffix(s.Name, path.Ext(s.Name)))] = s.Name
			}
		}
	}
	full, extended := r.withExtensions(sprites), 0
	renamed = make([]pack.Sprite, len(sprites))
	for _, spelling := range []func(i int) string{
		func(i int) string { return full[i] },
		func(i int) string { return byName[normal(full[i])] },
		func(i int) string { return sprites[i].Name },
		func(i int) string { return byName[normal(sprites[i].Name)] },
		func(i int) string { return byStem[normal(sprites[i].Name)] },
	} {
		for i := range sprites {
			if name := spelling(i); renamed[i].Name == "" && free[name] {
				renamed[i].Name, free[name] = name, false
				matched++
				if normal(name) != normal(sprites[i].Name) {
					extended++
				}
			}
		}
	}
	for i, s := range sprites {
		if renamed[i].Name != "" {
			s.Name = renamed[i].Name
		} else if r.Extensions || matched > 0 && extended == matched {
			s.Name = full[i]
		}
		renamed[i] = s
	}
	return renamed, matched
}
