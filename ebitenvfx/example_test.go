package ebitenvfx_test

import (
	"context"
	"fmt"
	"image/color"
	"log"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/ebitenvfx"
	"github.com/vfxatlas/vfxatlas/loader"
)

// This plays an explosion to its end. A game loads once, keeps the options, adds to Age in its
// Update and draws in its Draw. Pixels can be read, as here, only while a game runs.
func Example() {
	loaded, err := loader.Load(context.Background(), loader.FS(samples.FS), "impact")
	if err != nil {
		log.Fatal(err)
	}
	atlas, err := ebitenvfx.NewAtlas(loaded)
	if err != nil {
		log.Fatal(err)
	}
	defer atlas.Deallocate()
	boom, _ := atlas.Clip("explosion")

	screen := ebiten.NewImage(320, 240)
	op := &ebitenvfx.DrawOptions{Age: 250 * time.Millisecond, CrossFade: true}
	op.GeoM.Translate(160, 120)
	for ; !boom.Done(op); op.Age += 400 * time.Millisecond {
		screen.Clear()
		ebitenvfx.Draw(screen, boom, op)
		fmt.Println(op.Age, "covers the centre:", screen.At(160, 120) != color.RGBA{})
	}
	fmt.Println(op.Age, "done")
	// Output:
	// 250ms covers the centre: true
	// 650ms covers the centre: true
	// 1.05s done
}
