package web

import (
	"context"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/web/index"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Shelf is the atlases on show. It knows which files are theirs, and gives out
// no other.
type Shelf struct {
	title string
	find  func() []catalog.Entry

	mu    sync.Mutex
	files map[string]loader.Source
	taken time.Time // when files was
}

// NewShelf shows the entries that were found at a PATH, and the atlases that
// later join them in a folder.
func NewShelf(location string, entries []catalog.Entry) *Shelf {
	s := &Shelf{title: entries[0].Name, find: func() []catalog.Entry { return entries }}
	if list := catalog.Relister(location, entries); list != nil {
		whole, _ := filepath.Abs(location)
		s.title, s.find = filepath.Base(whole), func() []catalog.Entry {
			now, _ := list(context.Background()) // with the folder gone, the page keeps what it has
			return now
		}
	} else if zip := entries[0].Archive; zip != nil {
		s.title = zip.Name
	} else if location == "" {
		s.title = ""
	}
	return s
}

// inventory lists the atlases as they are now, and where each file comes from.
func (s *Shelf) inventory(ctx context.Context) (index.Index, map[string]loader.Source) {
	entries := s.find()
	files := map[string]loader.Source{}
	for _, entry := range entries {
		source := confined(entry)
		files[entry.Name] = source
		atlas, err := catalog.Entry{Source: source, Name: entry.Name}.Describe(ctx)
		if err != nil {
			continue
		}
		if atlas.Sheet != nil {
			for _, name := range atlas.Sheet.Files {
				files[name] = source
			}
		}
		for _, name := range catalog.CodecFiles(atlas) {
			if strings.EqualFold(path.Ext(name), ".ktx2") {
				files[name] = source
			}
		}
		for _, layer := range frame.Images(atlas) {
			// Metadata could list any file as a page.
			if strings.EqualFold(path.Ext(layer.File), ".png") || atlas.Sheet != nil && catalog.IsPage(layer.File) {
				files[layer.File] = source
			}
		}
	}
	for _, f := range catalog.EffectsOf(entries) {
		files[f.Name] = confined(catalog.Entry(f))
	}
	return s.index(entries), files
}

func (s *Shelf) index(entries []catalog.Entry) index.Index {
	list := index.Index{Title: s.title, Atlases: []index.Entry{}}
	for _, entry := range entries {
		list.Atlases = append(list.Atlases, index.Entry{Name: entry.Name, Grid: entry.Grid})
	}
	for _, f := range catalog.EffectsOf(entries) {
		list.Effects = append(list.Effects, f.Name)
	}
	return list
}

// open opens a file if it belongs to an atlas.
func (s *Shelf) open(ctx context.Context, name string) (io.ReadCloser, error) {
	s.mu.Lock()
	// A page polls every file, so the list is not made anew for each request.
	if s.files[name] == nil || time.Since(s.taken) > time.Second {
		_, s.files = s.inventory(ctx)
		s.taken = time.Now()
	}
	source := s.files[name]
	s.mu.Unlock()
	if source == nil {
		return nil, os.ErrNotExist
	}
	return source.Open(ctx, name)
}

// confined returns a source that follows no link out of the entry's folder.
func confined(entry catalog.Entry) loader.Source {
	sources, _ := entry.Art()
	switch {
	case entry.Converted():
		return frames{entry.Source, sources[0]}
	case entry.Dir != "":
		return folder(entry.Dir)
	}
	return entry.Source
}

// frames is art that is converted on the way, so its links are checked first.
type frames struct {
	loader.Source
	path string
}

func (f frames) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	files, _ := os.ReadDir(f.path) // none if the art is one file, which the user named
	for _, file := range files {
		if file.Type()&os.ModeSymlink != 0 {
			linked, err := os.OpenInRoot(f.path, file.Name())
			if err != nil {
				return nil, err
			}
			linked.Close()
		}
	}
	return f.Source.Open(ctx, name)
}

type folder string

func (dir folder) Open(_ context.Context, name string) (io.ReadCloser, error) {
	f, err := os.OpenInRoot(string(dir), catalog.StoredName(os.DirFS(string(dir)), name))
	if err != nil {
		return nil, err
	}
	return f, nil
}
