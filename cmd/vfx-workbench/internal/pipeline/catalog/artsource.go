package catalog

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/ffmpeg"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/filestamp"
	"github.com/vfxatlas/vfxatlas/internal/pngenc"
	"github.com/vfxatlas/vfxatlas/loader"
)

// artSource is art that the loader cannot read: a folder of frames, an animation, or a
// still that is no PNG. It is decoded into an atlas of one page, and again only if it changes.
type artSource struct {
	path, name string
	folder     bool

	mu    sync.Mutex
	stamp uint64 // of the files that hash is of; 0 if they were too new for it to vouch for them
	hash  string

	builtFrom string // the hash that the rest is of
	atlas     *loader.Atlas
	err       error
	encoded   Memory // the atlas as files, once they are asked for
}

// load returns the art as it is now. The pixels are shared with other callers.
func (s *artSource) load(ctx context.Context) (*loader.Atlas, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.refresh(ctx); err != nil {
		return nil, cmp.Or(ctx.Err(), advice.Errorf("%w: %w", loader.ErrUnavailable, err))
	}
	atlas := *s.atlas
	atlas.Layers = slices.Clone(atlas.Layers)
	return &atlas, nil
}

// scan lists the art's files and brings their hash up to date.
func (s *artSource) scan(ctx context.Context) (files []string, err error) {
	if files, err = art.List([]string{s.path}); err != nil {
		return nil, err
	}
	stamp, settled := filestamp.Sum(files)
	if stamp == s.stamp {
		return files, nil
	}
	s.stamp = 0
	s.hash, err = art.Hash(ctx, files)
	if err == nil && settled {
		s.stamp = stamp
	}
	return files, err
}

// refresh builds the atlas again if the art has changed.
func (s *artSource) refresh(ctx context.Context) error {
	files, err := s.scan(ctx)
	if err != nil || s.hash == s.builtFrom {
		return cmp.Or(err, s.err)
	}
	atlas, err := s.build(ctx, files)
	if ctx.Err() != nil || errors.Is(err, ffmpeg.ErrMissing) { // the same art may do better next time
		return cmp.Or(ctx.Err(), err)
	}
	s.builtFrom, s.atlas, s.err, s.encoded = s.hash, atlas, err, nil
	return err
}

// version returns a text that changes whenever the art does.
func (s *artSource) version(ctx context.Context) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, err := s.scan(ctx); err != nil {
		return err.Error()
	}
	return s.hash
}

// watch delivers updates as [loader.Watch] does: the art at the start, and then each change
// once it has held still from one poll to the next.
func (s *artSource) watch(ctx context.Context, updates chan<- loader.Update) {
	defer close(updates)
	var seen, loaded, lastError string
	for ctx.Err() == nil {
		before := seen
		seen = s.version(ctx)
		if seen != loaded && (before == "" || seen == before) {
			atlas, err := s.load(ctx)
			if !errors.Is(err, ffmpeg.ErrMissing) {
				loaded = seen
			}
			if ctx.Err() == nil && (err == nil || err.Error() != lastError) {
				select {
				case updates <- loader.Update{Atlas: atlas, Err: err}:
				case <-ctx.Done():
				}
			}
			lastError = fmt.Sprint(err)
		}
		select {
		case <-time.After(150 * time.Millisecond):
		case <-ctx.Done():
		}
	}
}

// Open gives the atlas as files, for a browser: a still as a PNG, and an animation as a
// manifest with one page.
func (s *artSource) Open(ctx context.Context, name string) (_ io.ReadCloser, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if name == s.name { // a page must be the one that the manifest before it described
		err = s.refresh(ctx)
	}
	if err == nil && s.atlas != nil && s.encoded == nil {
		s.encoded, err = encodeArt(ctx, s.atlas)
	}
	if err != nil {
		return nil, err
	}
	return s.encoded.Open(ctx, name)
}

func encodeArt(ctx context.Context, atlas *loader.Atlas) (Memory, error) {
	page := frame.ImageOf(&atlas.Layers[0])
	png, err := pngenc.Encode(ctx, page.Pix, page.Width, page.Height, pngenc.Options{Effort: pngenc.Fastest})
	files := Memory{atlas.Layers[0].File: png}
	if err == nil && atlas.Manifest != nil {
		files[atlas.File], err = atlas.Manifest.Marshal()
	}
	if err != nil {
		return nil, err
	}
	return files, nil
}
