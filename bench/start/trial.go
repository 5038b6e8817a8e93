package main

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/loader"
)

var categories = []string{"impact", "persistent", "body", "muzzle"}

// stages name the parts of a game's start, in order.
var stages = [...]string{"gpu.New", "Load", "Upload", "first frame"}

type times [len(stages)]time.Duration

const side = 256 // of the screen

// start does what a game does before it shows one sprite of every clip. finish waits for the device.
func start(device gpu.Context, source loader.Source, finish func()) (took times, err error) {
	stage, since := 0, time.Now()
	lap := func() {
		finish()
		took[stage], stage, since = time.Since(since), stage+1, time.Now()
	}
	renderer, err := gpu.New(device, gpu.Options{Mipmaps: true, ResetBlending: true})
	if err != nil {
		return took, err
	}
	lap()

	var group errgroup.Group
	atlases, option := make([]*loader.Atlas, len(categories)), renderer.LoadOption()
	for i, category := range categories {
		group.Go(func() (err error) {
			atlases[i], err = loader.Load(context.Background(), source, category, option)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return took, err
	}
	lap()

	var clips []gpu.Clip
	for _, atlas := range atlases {
		texture, err := renderer.Upload(atlas)
		if err != nil {
			return took, err
		}
		clips = append(clips, texture.Clips()...)
	}
	lap()

	renderer.Begin(gpu.Ortho(0, 8*side, 8*side, 0))
	for i, clip := range clips {
		renderer.Draw(clip.Sprite(float32(i%8*side), float32(i/8*side)))
	}
	err = renderer.End()
	lap()
	return took, err
}
