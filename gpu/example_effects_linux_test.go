//go:build cgo

package gpu_test

import (
	"context"
	"fmt"
	"log"
	"slices"
	"time"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/vfxatlas/vfxatlas/examples/game/shipped"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/loader"
)

func ExampleRenderer_LoadOption() {
	defer openWindow(64, 64)()
	renderer, err := gpu.New(gpu.Current(), gpu.Options{Mipmaps: true})
	check(err)
	defer renderer.Release()

	option := renderer.LoadOption()                                                          // on the GL thread
	atlas, err := loader.Load(context.Background(), loader.FS(shipped.FS), "muzzle", option) // on any goroutine
	check(err)
	texture, err := renderer.Upload(atlas)
	check(err)

	log.Println("the texture takes", texture.Bytes(), "bytes, in the codec", atlas.Codec) // that depends on the device
	for _, clip := range texture.Clips() {
		fmt.Println(clip.Model().ID)
	}
	// Output:
	// flash
	// puff
	// charge
}

// A mark on the ground, a stretched spark and a beam share a draw call.
func ExampleRenderer_DrawIn() {
	renderer, fireball, closeGame := openGame("body", "fireball")
	defer closeGame()

	viewProjection := gpu.Ortho(-100, 100, -100, 100) // a game passes its camera's
	ground := gpu.Plane{Right: gpu.Vec3{X: 1}, Up: gpu.Vec3{Z: -1}}
	sprite := fireball.Sprite(0, 0)

	renderer.Begin(viewProjection)
	renderer.DrawIn(sprite, ground)
	renderer.DrawIn(sprite.Stretched(viewProjection, gpu.Vec3{X: 300, Y: 400}, 0.05))
	renderer.DrawIn(sprite.Beam(viewProjection, gpu.Vec3{X: -80}, gpu.Vec3{X: 80, Y: 50}))
	check(renderer.End())

	fmt.Printf("%+v\n", renderer.Stats())
	// Output: {Sprites:3 DrawCalls:1}
}

// The plane that Beam returns also finds where an anchor ends up.
func ExampleSprite_Beam() {
	_, flash, closeGame := openGame("muzzle", "flash")
	defer closeGame()

	beam, plane := flash.Sprite(0, 0).Beam(gpu.Ortho(0, 640, 400, 0), gpu.Vec3{X: 10, Y: 20}, gpu.Vec3{X: 300, Y: 200})
	tip, _ := beam.Anchor("tip", plane) // on the canvas's right edge
	fmt.Printf("the tip is at %.0f, %.0f\n", tip.X, tip.Y)
	// Output: the tip is at 300, 200
}

func ExampleSprite_AtProgress() {
	_, explosion, closeGame := openGame("impact", "explosion") // it lasts one second
	defer closeGame()

	const lifetime = 4 * time.Second
	for _, age := range []time.Duration{time.Second, lifetime} {
		sprite := explosion.Sprite(0, 0).AtProgress(age.Seconds() / lifetime.Seconds())
		fmt.Println(age, "shows the clip at", sprite.Age.Round(time.Millisecond), "done:", sprite.Done())
	}
	// Output:
	// 1s shows the clip at 250ms done: false
	// 4s shows the clip at 1s done: true
}

// A clip that was baked with motion vectors follows them whenever it cross-fades.
func ExampleSprite_motionVectors() {
	renderer, explosion, closeGame := openGame("impact", "explosion")
	defer closeGame()

	sprite := explosion.Sprite(32, 32)
	sprite.Age, sprite.CrossFade = 145*time.Millisecond, true // between frames 3 and 4
	moved := drawAlone(renderer, sprite)
	sprite.IgnoreMotion = true
	faded := drawAlone(renderer, sprite)

	fmt.Println("has vectors:", explosion.Model().Motion != nil)
	fmt.Println("they change the picture:", !slices.Equal(moved.Pix, faded.Pix))
	// Output:
	// has vectors: true
	// they change the picture: true
}

// This material draws a silhouette in the colour that each sprite brings.
func ExampleRenderer_NewMaterial() {
	renderer, explosion, closeGame := openGame("impact", "explosion")
	defer closeGame()

	silhouette, err := renderer.NewMaterial(`
		uniform float threshold;

		vec4 shade(Fragment f) {
			return f.texel.a > threshold ? f.custom : vec4(0.0);
		}`)
	check(err)
	check(silhouette.Set("threshold", 0.1))

	sprite := explosion.Sprite(32, 32)
	sprite.Age, sprite.Material, sprite.Custom = 250*time.Millisecond, silhouette, [4]float32{0, 1, 0, 1}
	fmt.Println(drawAlone(renderer, sprite).At(32, 32))
	// Output: {0 255 0 255}
}

func ExampleRenderer_NewRamp() {
	renderer, explosion, closeGame := openGame("impact", "explosion")
	defer closeGame()

	blueTeam, err := renderer.NewRamp(gpu.Color{A: 1}, gpu.Color{G: 0.3, B: 1, A: 1}) // for black, and for white
	check(err)

	sprite := explosion.Sprite(32, 32)
	sprite.Age = 250 * time.Millisecond
	for _, sprite.Ramp = range []*gpu.Ramp{nil, blueTeam} {
		centre := drawAlone(renderer, sprite).RGBAAt(32, 32)
		fmt.Println("more blue than red:", centre.B > centre.R)
	}
	// Output:
	// more blue than red: false
	// more blue than red: true
}

// A soft sprite fades out as it nears a wall, which would otherwise cut it in a line.
func ExampleRenderer_SetDepth() {
	renderer, explosion, closeGame := openGame("impact", "explosion")
	defer closeGame()

	// A game copies its depth buffer into this texture in each frame. Here it holds a wall at z = 0.
	var depthCopy uint32
	wall := slices.Repeat([]float32{0.5}, 64*64)
	gl.GenTextures(1, &depthCopy)
	gl.BindTexture(gl.TEXTURE_2D, depthCopy)
	gl.TexImage2D(gl.TEXTURE_2D, 0, gl.DEPTH_COMPONENT32F, 64, 64, 0, gl.DEPTH_COMPONENT, gl.FLOAT, gl.Ptr(wall))
	check(renderer.SetDepth(gpu.Depth{Texture: gpu.GLTexture(depthCopy)}))

	sprite := explosion.Sprite(32, 32)
	sprite.Age = 250 * time.Millisecond
	hard := drawAlone(renderer, sprite).RGBAAt(32, 32)
	sprite.Softness = 0.5
	for _, sprite.Z = range []float32{0.75, 0.25, 0} {
		soft := drawAlone(renderer, sprite).RGBAAt(32, 32)
		fmt.Printf("%.2f from the wall: %.1f of its alpha\n", sprite.Z, float64(soft.A)/float64(hard.A))
	}
	// Output:
	// 0.75 from the wall: 1.0 of its alpha
	// 0.25 from the wall: 0.5 of its alpha
	// 0.00 from the wall: 0.0 of its alpha
}
