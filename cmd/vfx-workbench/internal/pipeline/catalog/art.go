package catalog

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/ffmpeg"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/internal/filestamp"
	"github.com/vfxatlas/vfxatlas/internal/pngenc"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Art returns what to bake, if the entry is an image, a video or a folder of frames on disk.
func (e Entry) Art() (sources []string, ok bool) {
	if source, ok := e.Source.(*artSource); ok {
		return []string{source.path}, true
	}
	if e.Dir != "" && imagefile.IsArt(e.Name) {
		return []string{filepath.Join(e.Dir, e.Name)}, true
	}
	return nil, false
}

// findInFolder lists a folder's atlases, or else takes its images for frames.
func findInFolder(dir string) ([]Entry, error) {
	entries, noAtlas := FindIn(diskFolder(dir), dir, dir)
	if noAtlas == nil {
		return entries, nil
	}
	if _, err := art.List([]string{dir}); err != nil {
		return nil, noAtlas
	}
	full, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(full + atlasformat.Suffix); err == nil { // its images are sheets, not frames
		return nil, fmt.Errorf("%s holds no <category>%s, only the images of one; try %s", dir, atlasformat.Suffix, filepath.Join(dir, ".."))
	}
	name := filepath.Base(full)
	return []Entry{{Source: &artSource{path: dir, name: name, folder: true}, Name: name}}, nil
}

// artSource shows art to the loader as files that it can read: a still as a PNG,
// and an animation as a manifest with one page. So all that loads or watches an
// atlas does the same for art.
type artSource struct {
	path, name string
	folder     bool

	mu    sync.Mutex
	stamp uint64 // of the art, or 0 if it was too new to trust one
	hash  string
	files map[string][]byte
	err   error
}

func (s *artSource) Open(ctx context.Context, name string) (io.ReadCloser, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	// A page must be the one that the manifest before it described.
	if name == s.name {
		if err := s.refresh(ctx); err != nil {
			return nil, err
		}
	}
	data, ok := s.files[name]
	if !ok {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return memoryFile{bytes.NewReader(data)}, nil
}

// memoryFile tells the loader its size, which io.NopCloser would hide.
type memoryFile struct{ *bytes.Reader }

func (memoryFile) Close() error { return nil }

// refresh converts the art again if it has changed.
func (s *artSource) refresh(ctx context.Context) error {
	files, err := art.List([]string{s.path})
	if err != nil {
		return err
	}
	stamp, settled := filestamp.Sum(files)
	if !settled {
		stamp = 0
	} else if stamp == s.stamp {
		return s.err
	}
	hash, err := art.Hash(ctx, files)
	if err != nil {
		return err
	}
	if hash != s.hash {
		converted, err := s.convert(ctx, files)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if errors.Is(err, ffmpeg.ErrMissing) {
			return err // and try again, since it may be installed while the art stays as it is
		}
		s.hash, s.files, s.err = hash, converted, err
	}
	s.stamp = stamp
	return s.err
}

func (s *artSource) convert(ctx context.Context, files []string) (map[string][]byte, error) {
	// A folder of everyday images opens whatever it holds, and check says what is odd in it.
	if err := art.RefusePasses([]string{s.path}, files); err != nil && !imagefile.IsImage(files[0]) {
		return nil, err
	}
	sequence, err := art.Open(ctx, files)
	if err != nil {
		return nil, err
	}
	defer sequence.Close()
	page, layer, err := s.layOut(ctx, sequence)
	if err != nil {
		return nil, err
	}
	still := !s.folder && layer.FrameCount == 1
	if still && layer.Alpha == atlasformat.Premultiplied {
		texel.Straighten(page.Pix, false) // a bare PNG has no way to say so
	}
	png, err := pngenc.Encode(ctx, page.Pix, page.Width, page.Height, pngenc.Options{Effort: pngenc.Fastest})
	if err != nil || still {
		return map[string][]byte{s.name: png}, err
	}
	pageName := s.name + pageSuffix
	manifest, err := (&atlasformat.Manifest{
		Category: layer.ComponentID, Format: atlasformat.Packed, Layers: []atlasformat.Layer{layer},
		Pages: []atlasformat.Page{{File: pageName, Width: page.Width, Height: page.Height}},
	}).Marshal()
	return map[string][]byte{s.name: manifest, pageName: png}, err
}
