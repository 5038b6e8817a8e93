// Command clips draws a clip, and no effect.
package main

import (
	"context"
	"log"
	"os"

	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/loader"
)

func main() {
	renderer, _ := gpu.New(gpu.Current(), gpu.Options{})
	atlas, _ := loader.Load(context.Background(), loader.FS(os.DirFS(".")), "impact")
	texture, _ := renderer.Upload(atlas)
	renderer.Begin(gpu.Ortho(0, 1, 1, 0))
	renderer.Draw(texture.Clips()[0].Sprite(0, 0))
	log.Print(renderer.End())
}
