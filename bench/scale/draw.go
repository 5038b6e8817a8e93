//go:build linux && cgo

package main

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/bench/internal/offscreen"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/loader"
)

// draw shows three frames of n sprites. They are 4 px wide, so that the cost is
// that of the sprites and not of the pixels they cover.
func draw(n int) {
	const width, height, frames = 1280, 720, 3
	atlas := must.Get(loader.Load(context.Background(), loader.FS(fixture.Atlas("fx", fixture.Layer{ID: "spark"})), "fx"))
	gl, target, release := offscreen.Open(width, height)
	defer release()
	renderer := must.Get(gpu.New(gpu.Current(), gpu.Options{}))
	spark, _ := must.Get(renderer.Upload(atlas)).Clip("spark")
	random := rand.New(rand.NewPCG(1, 2))
	for range frames {
		gl.Clear(0, 0, 0, 0)
		renderer.Begin(gpu.Ortho(0, width, height, 0))
		for i := range n {
			sprite := spark.Sprite(random.Float32()*width, random.Float32()*height)
			sprite.Age = time.Duration(i) * time.Millisecond
			renderer.Draw(sprite)
		}
		must.Do(renderer.End())
		gl.Finish()
	}
	if renderer.Stats().Sprites != n || slices.Max(target.Read().Pix) == 0 {
		must.Do(errors.New("the sprites were not all drawn"))
	}
}
