package art

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
)

// List returns the image files among sources and directly within those that are
// folders, in numeric order. Hidden files and those not named as art are passed
// over, unless one is the only source. TIFF, BMP and EXR count only where there
// is none of [imagefile.Kinds], and video only where there is no image.
func List(sources []string) ([]string, error) {
	if len(sources) == 0 {
		return nil, errors.New("there is no source; give a folder of frames, a sheet, a GIF or a video")
	}
	var files []string
	for _, source := range sources {
		info, err := os.Stat(source)
		if err != nil {
			return nil, missing(source, err)
		}
		if !info.IsDir() {
			if len(sources) == 1 || imagefile.IsArt(source) {
				files = append(files, source)
			}
			continue
		}
		entries, err := guarded.ReadDir(source)
		if err != nil {
			return nil, err
		}
		for _, name := range framesAmong(os.DirFS(source), entries) {
			files = append(files, filepath.Join(source, name))
		}
	}
	switch files = keepLowestRank(files); {
	case len(files) == 0:
		return nil, fmt.Errorf("there is no %s in %s, nor a TIFF, BMP, EXR or video; give the folder that holds the frames",
			imagefile.Kinds, strings.Join(sources, ", "))
	case len(files) > limits.Frames:
		return nil, fmt.Errorf("%s: %d images are over the limit of %d frames; use fewer", sources[0], len(files), limits.Frames)
	}
	sortFrames(files)
	return files, nil
}

// framesAmong leaves out the pages of a sheet that was packed beside the frames, unless the folder has no other art.
func framesAmong(folder fs.FS, entries []fs.DirEntry) []string {
	var names []string
	pages := map[string]bool{}
	for _, entry := range entries {
		if !entry.IsDir() && imagefile.IsArt(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	for _, s := range guarded.SheetsAmong(folder, entries) {
		for _, page := range s.Pages {
			pages[page.File] = true
		}
	}
	if frames := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return pages[name] }); len(frames) > 0 {
		return frames
	}
	return names
}

// Compare orders file names as people do: 2 before 10, in any letter case.
func Compare(a, b string) int {
	x, y := strings.ToLower(stem(a)), strings.ToLower(stem(b))
	for x != "" && y != "" {
		restX, restY := strings.TrimLeft(x, digits), strings.TrimLeft(y, digits)
		order := cmp.Compare(x[0], y[0])
		if len(restX) < len(x) && len(restY) < len(y) {
			m, n := strings.TrimLeft(x[:len(x)-len(restX)], "0"), strings.TrimLeft(y[:len(y)-len(restY)], "0")
			order = cmp.Or(cmp.Compare(len(m), len(n)), cmp.Compare(m, n))
			x, y = restX, restY
		} else {
			x, y = x[1:], y[1:]
		}
		if order != 0 {
			return order
		}
	}
	return cmp.Or(cmp.Compare(len(x), len(y)), cmp.Compare(a, b))
}

const digits = "0123456789"

// stem gives a name that sorts alike on every system.
func stem(file string) string { return filepath.ToSlash(strings.TrimSuffix(file, filepath.Ext(file))) }

// WouldCount reports whether [List] would take a file of this name, if it were added to its folder.
func WouldCount(file string) bool {
	entries, _ := os.ReadDir(filepath.Dir(file)) // nothing outranks it in a folder that is not there
	return imagefile.IsArt(file) && !slices.ContainsFunc(entries, func(e os.DirEntry) bool { return !e.IsDir() && imagefile.RankOf(e.Name()) < imagefile.RankOf(file) })
}

// keepLowestRank drops the files that others outrank.
func keepLowestRank(files []string) []string {
	lowest := imagefile.NotArt
	for _, file := range files {
		lowest = min(lowest, imagefile.RankOf(file))
	}
	return slices.DeleteFunc(files, func(file string) bool { return imagefile.RankOf(file) != lowest })
}
