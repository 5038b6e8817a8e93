package packing

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

// source is one image to pack.
type source struct {
	path string
	name string // its path from the folder that was given, with forward slashes
	info fs.FileInfo
}

// finder gathers images, but not those that an earlier run wrote.
type finder struct {
	*run
	folder fs.FileInfo   // of the output
	pages  []fs.FileInfo // that are in it
	seen   map[string]bool
}

func (r *run) findSources() error {
	f := finder{run: r, seen: map[string]bool{}}
	f.folder, _ = os.Stat(r.Dir)
	for _, name := range r.earlier.pages() {
		if info, err := os.Stat(r.path(name)); err == nil {
			f.pages = append(f.pages, info)
		}
	}
	for _, given := range r.Sources {
		info, err := os.Stat(given)
		switch {
		case errors.Is(err, fs.ErrNotExist):
			err = advice.Errorf("%s: %w; check the path", given, fs.ErrNotExist)
		case err != nil:
		case info.IsDir():
			err = f.walk(given, "", []fs.FileInfo{info})
		case len(r.Sources) == 1 || imagefile.IsStill(given):
			err = f.add(source{given, filepath.Base(given), info})
		}
		if err != nil {
			return err
		}
	}
	if len(r.sources) == 0 {
		return fmt.Errorf("there is no %s to pack in %s; give the folder that holds the sprites, or give TIFF, BMP and EXR files by name", imagefile.Kinds, strings.Join(r.Sources, ", "))
	}
	return nil
}

// walk follows links, but not back into one of the folders above.
func (f *finder) walk(dir, prefix string, above []fs.FileInfo) error {
	entries, err := guarded.ReadDir(dir)
	if err != nil {
		return err
	}
	sheets := guarded.SheetsAmong(os.DirFS(dir), entries)
	slices.SortFunc(entries, func(a, b fs.DirEntry) int { return art.Compare(a.Name(), b.Name()) })
	for _, entry := range entries {
		name, file := entry.Name(), filepath.Join(dir, entry.Name())
		if strings.HasPrefix(name, ".") {
			continue
		}
		switch info, err := os.Stat(file); {
		case err != nil:
			if imagefile.IsImage(name) {
				return err
			}
		case os.SameFile(info, f.folder):
			if images, _ := art.List([]string{file}); len(images) > len(f.pages) && imagefile.IsImage(images[0]) {
				f.notice("%s is the output folder, so no image in it is packed", file)
			}
		case info.IsDir():
			if !among(above, info) {
				if err := f.walk(file, prefix+name+"/", append(above, info)); err != nil {
					return err
				}
			}
		case imagefile.IsImage(name):
			if err := f.addFound(source{file, prefix + name, info}, sheets); err != nil {
				return err
			}
		}
	}
	return nil
}

// addFound adds an image that was not given by name, and may be a page of one
// of the sheets beside it.
func (f *finder) addFound(s source, beside []*sheet.Sheet) error {
	i := slices.IndexFunc(beside, func(other *sheet.Sheet) bool { return lists(other, filepath.Base(s.path)) })
	if i < 0 || among(f.pages, s.info) {
		return f.add(s)
	}
	if f.inOutput(s) && !slices.ContainsFunc(f.Sources, func(given string) bool { return filepath.Clean(given) == s.path }) {
		f.notice("%s is a page of %s, so it is not packed; give it by name to pack it", s.path, beside[i].Files[0])
		return nil
	}
	f.notice("%s is a page of %s, and is packed whole as one sprite", s.path, beside[i].Files[0])
	return f.add(s)
}

func (f *finder) inOutput(s source) bool {
	dir, _ := os.Stat(filepath.Dir(s.path))
	return os.SameFile(dir, f.folder)
}

func (f *finder) add(s source) error {
	if !s.info.Mode().IsRegular() {
		return fmt.Errorf("%s is not a regular file; give a %s", s.path, imagefile.Kinds)
	}
	if e := f.earlier; e.faults != nil && e.named.MatchString(filepath.Base(s.path)) && f.inOutput(s) {
		return advice.Errorf("%s may be a page of an earlier run, whose metadata cannot be read; delete both or %s\n%w", s.path, otherFolder, e.faults)
	}
	full, err := filepath.Abs(s.path)
	if err == nil && !f.seen[full] && !among(f.pages, s.info) {
		f.seen[full] = true
		f.sources = append(f.sources, s)
	}
	return err
}

func among(files []fs.FileInfo, file fs.FileInfo) bool {
	return slices.ContainsFunc(files, func(other fs.FileInfo) bool { return os.SameFile(other, file) })
}

func (r *run) readSources(ctx context.Context) ([]pngpack.File, error) {
	sources, opts := r.sources, r.Options
	reader := guarded.Reader{Most: opts.MaxFileBytes, Remedy: advice.Textf("export it smaller or raise %s", setting.MaxFileBytes)}
	files := make([]pngpack.File, len(sources))
	err := parallel.Each(ctx, len(sources), func(i int) (err error) {
		files[i].Name = sources[i].name
		files[i].Data, err = reader.File(sources[i].path)
		return err
	})
	if err == nil {
		err = refuseTooLarge(ctx, files, opts.Options)
	}
	if err != nil {
		return nil, err
	}
	alpha := atlasformat.Straight
	if opts.Premultiplied {
		alpha = atlasformat.Premultiplied
	}
	seen := make([]imagefile.Brightness, len(sources))
	err = parallel.Each(ctx, len(sources), func(i int) (err error) {
		files[i].Data, err = imagefile.AsPNG(ctx, sources[i].path, files[i].Data, alpha, &seen[i])
		return err
	})
	var bright []string
	for i := range seen {
		if seen[i].Peak().Curves() {
			bright = append(bright, sources[i].path)
		}
	}
	if bright != nil {
		r.notice("the light above white in %s is clipped, since a sheet cannot hold it; bake keeps it", wording.FirstFew(bright))
	}
	return files, err
}
