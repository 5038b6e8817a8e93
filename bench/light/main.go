//go:build cgo

// Command light measures how well light above white survives a bake, through the real renderer and a float target.
//
//	go run ./bench/light
//
// It raises the bright parts of an explosion to a peak, exports that as an EXR, bakes it and draws it. The
// figure is the PSNR of what is drawn against what was exported, over the whole sheet, after Reinhard's tone mapping and in sRGB.
package main

import (
	"context"
	"fmt"
	"image"
	"math"
	"os"
	"path/filepath"
	"slices"
	"text/tabwriter"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/bench/internal/offscreen"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

func main() { harness.Main(new(1), harness.WithTool(measure)) }

func measure(rig harness.Rig) {
	name := "explosion.png"
	if rig.Art.Real {
		name = "raylib_explosion.png"
	}
	sheet := must.Get(loader.LoadFile(context.Background(), loader.FS(os.DirFS(filepath.Join(rig.Art.Dir, "flipbooks"))), name))
	offscreen.Open(1, 1)
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintf(table, "%s raised to\tfound peak\tround trip\twith --peak 1\n", name)
	for _, peak := range []float64{4, 16, 64} {
		light := raised(&sheet.Layers[0], peak)
		kept, found := roundTrip(rig, light, "auto")
		clipped, _ := roundTrip(rig, light, "1")
		fmt.Fprintf(table, "%g\t%g\t%.1f dB\t%.1f dB\n", peak, found, kept, clipped)
	}
	fmt.Fprintln(table, "The goal at 16 is 55 dB.")
	must.Do(table.Flush())
}

// picture is premultiplied linear light, top row first.
type picture struct {
	image.Point
	pix [][4]float32
}

// raised multiplies each pixel's light by up to the peak, the more the brighter it is.
func raised(sheet *loader.Layer, peak float64) (p picture) {
	p.X, p.Y = sheet.Size()
	for texel8 := range slices.Chunk(sheet.Pixels, 4) {
		alpha := float64(texel8[3]) / 255
		light := func(v byte) float64 { return alpha * texel.ToLight(float64(v)/255) }
		gain := 1 + (peak-1)*math.Pow(light(slices.Max(texel8[:3])), 4)
		p.pix = append(p.pix, [4]float32{float32(gain * light(texel8[0])), float32(gain * light(texel8[1])), float32(gain * light(texel8[2])), float32(alpha)})
	}
	return p
}

func roundTrip(rig harness.Rig, source picture, peak string) (psnr, found float64) {
	exr := fixture.FlatEXR(source.X, source.Y)
	for c, name := range []string{"R", "G", "B", "A"} {
		exr.Channels[name] = func(x, y int) float32 { return source.pix[y*source.X+x][c] }
	}
	file, root := filepath.Join(rig.Dir, "light.exr"), filepath.Join(rig.Dir, "atlas")
	must.Do(os.WriteFile(file, exr.Bytes(), 0o666))
	rig.Command("bake", file, "--grid", "1x1", "--peak", peak, "--category", "fx", "--id", "light", "-o", root)
	atlas := must.Get(loader.Load(context.Background(), loader.FS(os.DirFS(root)), "fx"))
	var squares, values float64
	seen := func(light float32) float64 { return texel.ToSRGB(float64(light / (1 + light))) }
	for i, drawn := range draw(atlas, source.Point) {
		for c := range 3 {
			squares, values = squares+math.Pow(seen(drawn[c])-seen(source.pix[i][c]), 2), values+1
		}
	}
	return 10 * math.Log10(values/squares), atlas.Clips[0].Peak
}

func draw(atlas *loader.Atlas, size image.Point) [][4]float32 {
	renderer := must.Get(gpu.New(gpu.Current(), gpu.Options{Linear: true}))
	defer renderer.Release()
	target := must.Get(glapi.NewTarget(must.Get(glapi.Current()), gl.RGBA32F, size.X, size.Y))
	defer target.Release()
	texture := must.Get(renderer.Upload(atlas))
	gl.ClearColor(0, 0, 0, 0)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	// Drawn upside down, the rows are read back top first.
	renderer.BeginIn(gpu.Ortho(0, float32(size.X), 0, float32(size.Y)), gpu.Plane{Right: gpu.Vec3{X: 1}, Up: gpu.Vec3{Y: -1}})
	renderer.Draw(texture.Clips()[0].Sprite(float32(size.X)/2, float32(size.Y)/2))
	pix := make([][4]float32, size.X*size.Y)
	must.Do(renderer.End())
	gl.ReadPixels(0, 0, int32(size.X), int32(size.Y), gl.RGBA, gl.FLOAT, gl.Ptr(&pix[0][0]))
	return pix
}
