// Package webgl tests the library in headless Chromium. The tests in
// browser_test.go compile other tests to wasm and run them in a page: those of
// gpu and glapi, and this package's own *_js_test.go.
package webgl

import (
	"fmt"
	"image"
	"maps"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/effect"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/loader"
)

const cell = 128

// drawScenes draws a picture of each atlas for each kind of renderer. A clip
// has a row, and each column treats it differently.
func drawScenes(t *testing.T, source loader.Source) map[string]*image.RGBA {
	gl := gltest.Context(t)
	pictures := map[string]*image.RGBA{}
	for _, category := range []string{"muzzle", "body", "impact", "persistent"} {
		atlas, err := loader.Load(t.Context(), source, category)
		require.NoError(t, err)
		for _, options := range []gpu.Options{{}, {Mipmaps: true}} {
			pictures[fmt.Sprintf("%s-mipmaps-%t", category, options.Mipmaps)] = drawScene(t, gl, atlas, options)
		}
	}
	if set, err := effect.Load(t.Context(), loader.FS(samples.FS), "samples"); assert.NoError(t, err) {
		maps.Copy(pictures, drawEffects(t, gl, set))
	}
	return pictures
}

func drawEffects(t *testing.T, gl glapi.API, set *effect.Set) map[string]*image.RGBA {
	target, err := glapi.NewTarget(gl, glapi.RGBA8, gltest.MomentSide, gltest.MomentSide)
	require.NoError(t, err)
	defer target.Release()
	renderer, err := gpu.New(gpu.Current(), gpu.Options{Mipmaps: true})
	require.NoError(t, err)
	defer renderer.Release()
	effects, pictures := gpu.NewEffects(renderer), map[string]*image.RGBA{}
	require.NoError(t, effects.Upload(set))
	for name, player := range gltest.Moments(set) {
		gl.Clear(0.2, 0.2, 0.4, 1)
		renderer.Begin(gpu.Ortho(0, gltest.MomentSide, gltest.MomentSide, 0))
		effects.Draw(player)
		require.NoError(t, renderer.End())
		require.NotZero(t, renderer.Stats().Sprites, name)
		pictures[name] = target.Read()
	}
	return pictures
}

var treatments = []func(*gpu.Sprite){
	func(s *gpu.Sprite) { s.ScaleX, s.ScaleY = 1, 1 },
	func(*gpu.Sprite) {},
	func(s *gpu.Sprite) { s.CrossFade, s.FlipX = true, true },
	func(s *gpu.Sprite) { s.Tint = gpu.Color{R: 1, G: 0.6, B: 0.3, A: 0.7} },
	func(s *gpu.Sprite) { s.Rotation, s.ScaleX, s.ScaleY = 0.6, s.ScaleX*0.7, s.ScaleY*0.7 },
}

func drawScene(t *testing.T, gl glapi.API, atlas *loader.Atlas, options gpu.Options) *image.RGBA {
	target, err := glapi.NewTarget(gl, glapi.RGBA8, cell*len(treatments), cell*len(atlas.Clips))
	require.NoError(t, err)
	defer target.Release()
	renderer, err := gpu.New(gpu.Current(), options)
	require.NoError(t, err)
	defer renderer.Release()
	texture, err := renderer.Upload(atlas)
	require.NoError(t, err)

	gl.Clear(0.2, 0.2, 0.4, 1)
	renderer.Begin(gpu.Ortho(0, float32(target.Width), float32(target.Height), 0))
	for row, model := range atlas.Clips {
		clip, _ := texture.Clip(model.ID)
		for column, treat := range treatments {
			sprite := clip.Sprite(cell*(float32(column)+0.5), cell*(float32(row)+0.5))
			sprite.ScaleX = cell / float32(max(model.Width, model.Height))
			sprite.ScaleY = sprite.ScaleX
			sprite.Age, sprite.Param = time.Duration(70+37*column)*time.Millisecond, 0.3+0.13*float64(column)
			treat(&sprite)
			renderer.Draw(sprite)
		}
	}
	require.NoError(t, renderer.End())
	require.Greater(t, renderer.Stats().Sprites, len(atlas.Clips))
	return target.Read()
}
