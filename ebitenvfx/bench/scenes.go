//go:build unix

package main

import (
	"context"
	"image"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/ebitenvfx"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/loader"
	"github.com/vfxatlas/vfxatlas/sampler"
)

// flipbook is one clip of a grid atlas, for us and for the peer.
type flipbook struct {
	clip  *ebitenvfx.Clip
	model *atlasformat.Clip
	grid  *ebiten.Image
	tiles []*ebiten.Image
}

type sprite struct {
	*flipbook
	geoM  ebiten.GeoM
	age   time.Duration
	param float64
}

type scene struct {
	name       string
	contenders []*contender // the peer first
	mipmaps    bool
}

func loadScenes() (scenes []scene) {
	root := filepath.Join(must.Get(benchart.Find()).Dir, "atlases")
	var effects []*flipbook
	for _, category := range []string{"impact", "persistent", "body", "muzzle"} {
		effects = append(effects, loadEffects(root, category)...)
		if scenes == nil {
			scenes = append(scenes, newScene("One atlas", effects, false), newScene("One atlas, mipmaps", effects, true))
		}
	}
	return append(scenes, newScene("Four atlases", effects, false), newScene("Four atlases, mipmaps", effects, true))
}

func loadEffects(root, category string) (effects []*flipbook) {
	loaded := must.Get(loader.Load(context.Background(), loader.FS(os.DirFS(root)), category, loader.Prepare(loader.Preparation{})))
	for i, clip := range must.Get(ebitenvfx.NewAtlas(loaded)).Clips() {
		e := &flipbook{clip: clip, model: clip.Model(), grid: ebiten.NewImage(loaded.Layers[i].Size())}
		e.grid.WritePixels(loaded.Layers[i].Pixels)
		for _, frame := range e.model.Frames {
			e.tiles = append(e.tiles, e.tile(frame.Stored()))
		}
		effects = append(effects, e)
	}
	return effects
}

func (e *flipbook) tile(r image.Rectangle) *ebiten.Image { return e.grid.SubImage(r).(*ebiten.Image) }

// newScene shuffles sprites of 24 px over the screen.
func newScene(name string, effects []*flipbook, mipmaps bool) scene {
	random, sprites := rand.New(rand.NewPCG(1, 2)), make([]sprite, spriteCount)
	for i := range sprites {
		s := &sprites[i]
		s.flipbook, s.param = effects[random.IntN(len(effects))], random.Float64()
		s.age = time.Duration(s.param * float64(s.model.Duration()))
		s.geoM.Scale(24/float64(s.model.Width), 24/float64(s.model.Width))
		s.geoM.Translate(float64(random.IntN(width)), float64(random.IntN(height)))
	}
	var batch ebitenvfx.Batch
	each := func(add func(*ebitenvfx.Clip, *ebitenvfx.DrawOptions)) {
		op := ebitenvfx.DrawOptions{DisableMipmaps: !mipmaps}
		for i := range sprites {
			s := &sprites[i]
			op.GeoM, op.Age, op.Param = s.geoM, s.age, s.param
			add(s.clip, &op)
		}
	}
	return scene{name, []*contender{
		{name: "DrawImage of a SubImage", draw: func(dst *ebiten.Image) {
			drawImages(dst, sprites, mipmaps, func(e *flipbook, frame int) *ebiten.Image { return e.tile(e.model.Frames[frame].Stored()) })
		}},
		{name: "DrawImage of a kept SubImage", draw: func(dst *ebiten.Image) {
			drawImages(dst, sprites, mipmaps, func(e *flipbook, frame int) *ebiten.Image { return e.tiles[frame] })
		}},
		{name: "ebitenvfx.Draw", draw: func(dst *ebiten.Image) {
			each(func(clip *ebitenvfx.Clip, op *ebitenvfx.DrawOptions) { ebitenvfx.Draw(dst, clip, op) })
		}},
		{name: "ebitenvfx.Batch", draw: func(dst *ebiten.Image) {
			each(batch.Add)
			batch.Flush(dst)
		}},
	}, mipmaps}
}

// drawImages is the peer at its best: with one blend, Ebitengine joins its calls.
func drawImages(dst *ebiten.Image, sprites []sprite, mipmaps bool, tile func(e *flipbook, frame int) *ebiten.Image) {
	op := ebiten.DrawImageOptions{Filter: ebiten.FilterLinear, DisableMipmaps: !mipmaps}
	for i := range sprites {
		s := &sprites[i]
		op.GeoM.Reset()
		op.GeoM.Translate(-s.model.Pivot.X, -s.model.Pivot.Y)
		op.GeoM.Concat(s.geoM)
		op.ColorScale.Reset()
		if s.model.Blend == atlasformat.BlendAdditive {
			op.ColorScale.SetA(0)
		}
		dst.DrawImage(tile(s.flipbook, sampler.At(s.model, s.age, s.param).Frame), &op)
	}
}
