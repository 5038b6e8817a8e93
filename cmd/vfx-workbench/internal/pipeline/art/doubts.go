package art

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
)

// NamingDoubts says what looks wrong in the names of the files that [List] gave
// for sources, and which images it passed over.
func NamingDoubts(sources, files []string) []string {
	notices := irregularities(files)
	if len(files) == 0 {
		return notices
	}
	// A video beside the frames is their preview, so it goes unmentioned.
	kinds, outranked := imagefile.AllKinds, unreadableTypes
	if imagefile.RankOf(files[0]) == imagefile.Everyday {
		kinds, outranked = imagefile.Kinds, append(strings.Fields(".tif .tiff .bmp .exr .apng"), unreadableTypes...)
	}
	if names := namesEndingIn(outranked, sources); names != "" {
		notices = append(notices, fmt.Sprintf("passed over %s; export any that is a frame as a %s", names, kinds))
	}
	return notices
}

var unreadableTypes = strings.Fields(".hdr .dpx .psd .psb .xcf .kra .ase .aseprite .dds .ktx .ktx2 .avif .heic .jxl .qoi .svg")

// Unreadable names the images among sources that are of a kind that cannot be read.
func Unreadable(sources []string) string { return namesEndingIn(unreadableTypes, sources) }

func namesEndingIn(extensions, sources []string) string {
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
		return strings.HasPrefix(name, ".") || !slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
	})
	slices.SortFunc(names, Compare)
	return wording.FirstFew(names)
}

// irregularities says where listed files do not count up by one.
func irregularities(files []string) (notices []string) {
	const most = 5
	names := map[string]frameName{}
	for _, n := range namesOf(files) {
		names[n.file] = n
	}
	for i := 1; i < len(files); i++ {
		before, after := filepath.Base(files[i-1]), filepath.Base(files[i])
		a, b := names[files[i-1]], names[files[i]]
		switch {
		case a.file == "" && b.file == "":
		case a.file == "" || b.file == "" || !strings.EqualFold(a.before, b.before) || !strings.EqualFold(stem(a.after), stem(b.after)):
			notices = append(notices, fmt.Sprintf("%s and %s are not named alike; check that both are frames of this effect", before, after))
		case a.number == b.number:
			notices = append(notices, fmt.Sprintf("%s and %s have the same number; check that both are wanted", before, after))
		case b.number > a.number+1:
			gap := fmt.Sprintf("%.0f is", a.number+1)
			if b.number > a.number+2 {
				gap = fmt.Sprintf("%.0f to %.0f are", a.number+1, b.number-1)
			}
			notices = append(notices, fmt.Sprintf("the numbers have a gap between %s and %s; check whether %s missing", before, after, gap))
		}
	}
	if len(notices) > most {
		notices = append(notices[:most], fmt.Sprintf("the frames' names are irregular in %d more places", len(notices)-most))
	}
	return notices
}
