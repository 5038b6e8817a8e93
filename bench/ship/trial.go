package main

import (
	"context"
	"fmt"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/bench/internal/pngpeer"
	"github.com/vfxatlas/vfxatlas/loader"
)

// A trial is what one process is asked to do.
type trial struct {
	Root    string
	Peer    bool // use image/png
	Plain   bool // load the atlases in turn, with no option but Codecs
	Mipmaps bool
	Texture bool // go on until the GPU can draw it
}

// loaded is one category, ready for the GL thread.
type loaded struct {
	ours *loader.Atlas
	peer [][]byte
}

func (t trial) run() (took time.Duration, err error) {
	upload := func(string, loaded) error { return nil }
	if t.Texture { // a game has its context before it loads
		upload = openUploader(os.DirFS(t.Root))
	}
	start := time.Now()
	var group errgroup.Group
	if t.Plain {
		group.SetLimit(1)
	}
	results := make([]loaded, len(categories))
	for i, category := range categories {
		group.Go(func() (err error) {
			results[i], err = t.load(category)
			return err
		})
	}
	err = group.Wait()
	for i := 0; i < len(results) && err == nil; i++ {
		err = upload(categories[i], results[i])
	}
	return time.Since(start), err
}

func (t trial) load(category string) (l loaded, err error) {
	if t.Peer {
		l.peer, err = pngpeer.Load(os.DirFS(t.Root), category, t.Texture)
		return l, err
	}
	var prepare loader.Option
	if !t.Plain {
		prepare = loader.Prepare(loader.Preparation{Mipmaps: t.Mipmaps})
	}
	l.ours, err = loader.Load(context.Background(), loader.FS(os.DirFS(t.Root)), category, loader.Codecs(atlasformat.BC7), prepare)
	if err == nil && l.ours.Codec != atlasformat.BC7 {
		err = fmt.Errorf("%s did not load in BC7", category)
	}
	return l, err
}
