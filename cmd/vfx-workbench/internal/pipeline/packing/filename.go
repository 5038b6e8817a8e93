package packing

import (
	"io/fs"
	"path"
	"regexp"
	"strings"
	"unicode"

	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
)

// longestName is the most bytes that common file systems allow a file or a folder.
const longestName = 255

var windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com[0-9]|lpt[0-9]) *(\.|$)`)

// fileName returns the path that a sprite is unpacked to on a system, and whether
// its name had to be changed for that. Whatever pack made of a file's name has
// one, even if it was packed on another system.
func fileName(sprite, system string) (file string, changed bool, err error) {
	file, err = sheet.ImageName(sprite)
	if err != nil {
		// Pack writes no such name, and it can only be meant to lead out of the folder.
		if !fs.ValidPath(sprite) || strings.HasPrefix(sprite, `..\`) {
			return "", false, err
		}
		if file = sprite; !strings.EqualFold(path.Ext(file), ".png") {
			file += ".png"
		}
	}
	parts := strings.Split(file, "/")
	for i, part := range parts {
		parts[i] = allowedName(part, system)
		changed = changed || parts[i] != part
	}
	return strings.Join(parts, "/"), changed, nil
}

func allowedName(name, system string) string {
	forbidden := `\`
	if system == "windows" {
		forbidden = `\<>:"|?*`
		if windowsDevice.MatchString(name) {
			name = "_" + name
		}
		if strings.HasSuffix(name, ".") || strings.HasSuffix(name, " ") {
			name += "_"
		}
	}
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || strings.ContainsRune(forbidden, r) {
			return '_'
		}
		return r
	}, name)
	if len(name) > longestName {
		const kept, spare = len(".png"), len("_65536") // for the number that makes it distinct
		name = strings.ToValidUTF8(name[:longestName-kept-spare]+name[len(name)-kept:], "")
	}
	return name
}
