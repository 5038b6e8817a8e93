package pack_test

import (
	"context"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"log"

	"github.com/vfxatlas/vfxatlas/pack"
)

// box returns a white rectangle on a clear 64x64 canvas.
func box(name string, r image.Rectangle) pack.Sprite {
	img := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	draw.Draw(img, r, image.NewUniform(color.White), image.Point{}, draw.Src)
	return pack.Sprite{Name: name, Image: img}
}

func Example() {
	sprites := []pack.Sprite{
		box("coin", image.Rect(8, 8, 24, 24)),
		box("coin-up", image.Rect(8, 4, 24, 20)), // the same pixels, higher up
		box("door", image.Rect(8, 8, 24, 56)),
	}
	opts := pack.Tight()
	opts.TrimMargin, opts.Extrude = 0, 0

	result, err := pack.Pack(context.Background(), sprites, opts)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("page", result.Pages[0].Rect.Size())
	for _, s := range result.Sprites {
		fmt.Printf("%s: %dx%d from %d,%d, alias of %q\n", s.Name, s.Width, s.Height, s.OffsetX, s.OffsetY, s.AliasOf)
	}
	// Output:
	// page (16,64)
	// coin: 16x16 from 8,8, alias of ""
	// coin-up: 16x16 from 8,4, alias of "coin"
	// door: 16x48 from 8,8, alias of ""
}

func ExampleLayout() {
	ctx := context.Background()
	layout, err := pack.NewLayout(pack.Exact())
	if err != nil {
		log.Fatal(err)
	}
	if err := layout.Add(ctx, box("coin", image.Rect(8, 8, 24, 24))); err != nil {
		log.Fatal(err)
	}
	show := func() {
		at := layout.Placements()[0]
		fmt.Println(at.Name, "at", at.X, at.Y)
	}

	if err := errors.Join(layout.Move("coin", 0, 40, 8), layout.Rename(ctx, "coin", "gold")); err != nil {
		log.Fatal(err)
	}
	show()
	layout.Undo()
	show()
	// Output:
	// gold at 40 8
	// coin at 40 8
}
