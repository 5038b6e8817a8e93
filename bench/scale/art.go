//go:build linux && cgo

package main

import (
	"context"
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/internal/pngenc"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// writeArt fills the current folder with an atlas, a sheet to bake and loose
// sprites. No two frames are alike, so that none is packed for free.
func writeArt(layers, sprites int) {
	const tile, across = 128, 4
	random := rand.New(rand.NewPCG(1, 2))
	sheet := func() texel.Image {
		m := texel.NewImage(tile*across, tile*across)
		for i := range across * across {
			cell := image.Rect(0, 0, tile, tile).Add(image.Pt(i%across*tile, i/across*tile))
			paintPuff(m, cell.Inset(4+random.IntN(tile/3)), random)
		}
		return m
	}
	save("sheet.png", sheet())
	var listed []fixture.Layer
	for i := range layers {
		listed = append(listed, fixture.Layer{ID: fmt.Sprint("l", i), Tile: tile, Cols: across, Rows: across})
		save(fmt.Sprintf("atlas/fx/l%d.png", i), sheet())
	}
	for i := range sprites {
		m := texel.NewImage(16+random.IntN(49), 16+random.IntN(49))
		paintPuff(m, image.Rect(0, 0, m.Width, m.Height).Inset(random.IntN(4)), random)
		save(fmt.Sprintf("sprites/s%d.png", i), m)
	}
	must.Do(os.WriteFile("atlas/fx.manifest.json", fixture.Manifest("fx", listed...), 0o666))
}

// writeRecorded writes categories whose every layer records art that has changed
// since. The art is small, so that it does not hide what their number costs.
func writeRecorded(root string, categories, layers int) {
	const tile, frames = 32, 4
	random := rand.New(rand.NewPCG(1, 2))
	for c := range categories {
		var listed []fixture.Layer
		for i := range layers {
			art := fmt.Sprintf("art/%s-%d-%d", root, c, i)
			for frame := range frames {
				m := texel.NewImage(tile, tile)
				paintPuff(m, image.Rect(0, 0, tile, tile).Inset(1+frame), random)
				save(fmt.Sprintf("%s/%d.png", art, frame), m)
			}
			record := map[string]any{"paths": []string{"../" + art}, "sha256": "that of the art before"}
			listed = append(listed, fixture.Layer{ID: fmt.Sprint("l", i), Tile: tile, Cols: 2, Rows: 2, Fields: map[string]any{"bakedFrom": record}})
		}
		must.Do(os.CopyFS(root, fixture.Atlas(fmt.Sprint("c", c), listed...)))
	}
}

// writeFrames writes a long sequence, in which a puff wanders about.
func writeFrames(count int) {
	for i := range count {
		m := texel.NewImage(128, 128)
		at := image.Pt(int(32+24*math.Sin(float64(i)/17)), int(32+24*math.Cos(float64(i)/23)))
		paintPuff(m, image.Rect(0, 0, 48+i/8%16, 64).Add(at), rand.New(rand.NewPCG(1, 2)))
		save(fmt.Sprintf("frames/%d.png", i), m)
	}
}

// paintPuff fills r with an ellipse of some colour that fades toward its rim.
func paintPuff(m texel.Image, r image.Rectangle, random *rand.Rand) {
	color := random.Uint32()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Min.X; x < r.Max.X; x++ {
			u, v := float64(2*(x-r.Min.X)+1)/float64(r.Dx())-1, float64(2*(y-r.Min.Y)+1)/float64(r.Dy())-1
			if alpha := 255 * (1 - u*u - v*v); alpha >= 1 {
				copy(m.Row(y, x, x+1), []byte{byte(color), byte(color >> 8), byte(color >> 16), byte(alpha)})
			}
		}
	}
}

func save(name string, m texel.Image) {
	data := must.Get(pngenc.Encode(context.Background(), m.Pix, m.Width, m.Height, pngenc.Options{Effort: pngenc.Fastest}))
	must.Do(os.MkdirAll(filepath.Dir(name), 0o777))
	must.Do(os.WriteFile(name, data, 0o666))
}
