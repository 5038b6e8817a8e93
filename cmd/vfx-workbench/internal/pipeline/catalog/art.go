package catalog

import (
	"bytes"
	"context"
	"fmt"
	"image"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/pngenc"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Art returns what to bake, if the entry is an image or a folder of frames on disk.
func (e Entry) Art() (sources []string, ok bool) {
	if source, ok := e.Source.(*artSource); ok {
		return []string{source.path}, true
	}
	if e.Dir != "" && art.IsImage(e.Name) {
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
	stamp string // the files' sizes and times; empty if they vouch for nothing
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
	stamp := stampOf(files)
	if stamp != "" && stamp == s.stamp {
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
		s.hash, s.files, s.err = hash, converted, err
	}
	s.stamp = stamp
	return s.err
}

func stampOf(files []string) string {
	const granularity = 2 * time.Second // a file this new can change again and keep its time
	var stamp strings.Builder
	for _, file := range files {
		info, err := os.Stat(file)
		if err != nil || time.Since(info.ModTime()).Abs() <= granularity {
			return ""
		}
		fmt.Fprintln(&stamp, file, info.Size(), info.ModTime().UnixNano())
	}
	return stamp.String()
}

func (s *artSource) convert(ctx context.Context, files []string) (map[string][]byte, error) {
	sequence, err := art.Open(ctx, files)
	if err != nil {
		return nil, err
	}
	page, layer, err := s.layOut(ctx, sequence)
	if err != nil {
		return nil, err
	}
	png, err := pngenc.Encode(ctx, page.Pix, page.Width, page.Height, pngenc.Options{Effort: pngenc.Fastest})
	if err != nil || !s.folder && layer.FrameCount == 1 {
		return map[string][]byte{s.name: png}, err
	}
	pageName := s.name + " frames.png"
	manifest, err := (&atlasformat.Manifest{
		Category: layer.ComponentID, Format: atlasformat.Packed, Layers: []atlasformat.Layer{layer},
		Pages: []atlasformat.Page{{File: pageName, Width: page.Width, Height: page.Height}},
	}).Marshal()
	return map[string][]byte{s.name: manifest, pageName: png}, err
}

// layOut puts the frames on one page, centred as the baker centres them.
func (s *artSource) layOut(ctx context.Context, sequence *art.Sequence) (page art.Image, layer atlasformat.Layer, err error) {
	n, canvas := len(sequence.Sizes), art.Canvas(sequence.Sizes)
	grid := art.Squarest(n)
	if side := (atlasformat.Limits{}).WithDefaults().ImageSide; grid.Cols*canvas.X > side || grid.Rows*canvas.Y > side {
		grid.Cols = side / canvas.X
		if grid.Rows = (n + grid.Cols - 1) / grid.Cols; grid.Rows*canvas.Y > side {
			return page, layer, advice.Errorf("%s: %d frames of %dx%d px do not fit in one texture; bake them with a smaller %s", s.path, n, canvas.X, canvas.Y, setting.Tile)
		}
	}
	page = texel.NewImage(grid.Cols*canvas.X, grid.Rows*canvas.Y)
	layer = atlasformat.Layer{
		ComponentID: Entry{Name: s.name}.Category(), FrameCount: n, Frames: make([]atlasformat.Frame, n), Width: canvas.X, Height: canvas.Y,
		Pivot: atlasformat.Point{X: float64(canvas.X) / 2, Y: float64(canvas.Y) / 2}, LoopMode: atlasformat.Loop, FPS: sheet.DefaultFPS,
	}
	if layer.ComponentID == "" {
		layer.ComponentID = s.name
	}
	if d := sequence.Durations; d != nil && slices.Min(d) == slices.Max(d) {
		layer.FPS = 1000 / d[0]
	} else {
		layer.Durations = d
	}
	err = art.Each(ctx, n, func(i int) error {
		m, err := sequence.Frame(ctx, i)
		if err == nil {
			placed := art.Centre(sequence.Sizes[i], canvas)
			stored := placed.Add(grid.Cell(page, i).Min)
			page.Copy(stored, m, image.Point{})
			layer.Frames[i] = atlasformat.Frame{X: stored.Min.X, Y: stored.Min.Y, W: m.Width, H: m.Height, OffsetX: placed.Min.X, OffsetY: placed.Min.Y}
		}
		return err
	})
	var backdrop art.Backdrop
	for _, frame := range layer.Frames {
		backdrop.Add(page, frame.Stored())
	}
	layer.Blend = backdrop.Blend()
	return page, layer, err
}
