package main

import (
	"context"
	"hash/crc32"
	"io/fs"
	"os"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/vfxatlas/vfxatlas/bench/internal/pngpeer"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/loader"
)

var categories = []string{"impact", "persistent", "body", "muzzle"}

// A trial is what one process is asked to do.
type trial struct {
	Root       string
	Peer       bool // use image/png
	InTurn     bool // load one category after another
	SmallPages bool
	Prepared   bool // premultiply too
}

type result struct {
	Took                  time.Duration
	PixelBytes, PeakBytes int
	Checksum              uint32
}

func (t trial) run() (r result, err error) {
	if t.SmallPages {
		must.Do(disableHugePages())
	}
	root := os.DirFS(t.Root)
	load := loadOurs
	if t.Peer {
		load = pngpeer.Load
	}
	var group errgroup.Group
	if t.InTurn {
		group.SetLimit(1)
	}
	images := make([][][]byte, len(categories))
	start := time.Now()
	for i, category := range categories {
		group.Go(func() (err error) {
			images[i], err = load(root, category, t.Prepared)
			return err
		})
	}
	must.Do(group.Wait())
	r.Took = time.Since(start)

	for _, layers := range images {
		for _, pixels := range layers {
			r.PixelBytes += len(pixels)
			r.Checksum = crc32.Update(r.Checksum, crc32.IEEETable, pixels)
		}
	}
	r.PeakBytes, err = peakMemory()
	return r, err
}

func loadOurs(root fs.FS, category string, prepared bool) (images [][]byte, err error) {
	var opts []loader.Option
	if prepared {
		opts = append(opts, loader.Prepare(loader.Preparation{}))
	}
	atlas, err := loader.Load(context.Background(), loader.FS(root), category, opts...)
	if err != nil {
		return nil, err
	}
	for _, l := range atlas.Layers {
		images = append(images, l.Pixels)
	}
	return images, nil
}
