package bake

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/assets"
)

// Oddities says what looks wrong in the names of the files that [art.List] gave
// for sources, and which images it passed over.
func Oddities(sources, files []string) []string {
	notices := art.Irregularities(files)
	if names := unreadable(sources); names != "" {
		notices = append(notices, fmt.Sprintf("passed over %s; export any that is a frame as a %s", names, art.Kinds))
	}
	return notices
}

var unreadableTypes = strings.Fields(".tif .tiff .bmp .exr .hdr .dpx .psd .psb .xcf .kra .ase .aseprite .dds .ktx .ktx2 .avif .heic .jxl .apng .qoi .svg")

// unreadable names the images among sources that are of a kind that cannot be read.
func unreadable(sources []string) string {
	var names []string
	for _, source := range sources {
		entries, err := os.ReadDir(source)
		if err != nil && len(sources) > 1 {
			names = append(names, filepath.Base(source))
		}
		for _, entry := range entries {
			if !entry.IsDir() {
				names = append(names, entry.Name())
			}
		}
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		return strings.HasPrefix(name, ".") || !slices.Contains(unreadableTypes, strings.ToLower(filepath.Ext(name)))
	})
	slices.SortFunc(names, art.Compare)
	return assets.FirstFew(names)
}

// notOnWindows matches a path with a character that Windows forbids, a name that
// ends in a dot or a space, or a device's name, whatever its extension.
var notOnWindows = regexp.MustCompile(`(?i)[<>:"|?*\x00-\x1f]|[. ]/|(^|/)(con|prn|aux|nul|(com|lpt)[1-9¹²³]) *[./]`)
