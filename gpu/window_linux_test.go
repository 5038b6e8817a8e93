//go:build cgo

package gpu_test

import (
	"context"
	"image"
	"log"

	"github.com/go-gl/gl/v4.1-core/gl"

	assets "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/glapi/egl"
	"github.com/vfxatlas/vfxatlas/loader"
)

// openWindow stands in for a game's window in the examples.
func openWindow(width, height int) (release func()) {
	release, err := egl.Open()
	check(err)
	api, err := glapi.Current()
	check(err)
	_, err = glapi.NewTarget(api, glapi.RGBA8, width, height)
	check(err)
	return release
}

// openGame opens a window of 64x64 px, and uploads one of the sample atlases.
func openGame(category, id string) (renderer *gpu.Renderer, clip gpu.Clip, closeGame func()) {
	closeWindow := openWindow(64, 64)
	renderer, err := gpu.New(gpu.Current(), gpu.Options{})
	check(err)
	atlas, err := loader.Load(context.Background(), loader.FS(assets.FS), category, loader.Only(id))
	check(err)
	texture, err := renderer.Upload(atlas)
	check(err)
	clip, _ = texture.Clip(id)
	return renderer, clip, func() {
		renderer.Release()
		closeWindow()
	}
}

// drawAlone returns the picture of one sprite in that window.
func drawAlone(renderer *gpu.Renderer, sprite gpu.Sprite) *image.RGBA {
	gl.Clear(gl.COLOR_BUFFER_BIT)
	renderer.Begin(gpu.Ortho(0, 64, 64, 0))
	renderer.Draw(sprite)
	check(renderer.End())
	api, err := glapi.Current()
	check(err)
	return glapi.ReadImage(api, 64, 64)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
