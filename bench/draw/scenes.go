//go:build cgo

package main

import (
	"context"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/loader"
)

func setUp(dir string) []contest {
	renderer, peer := must.Get(gpu.New(gpu.Current(), gpu.Options{})), newPeer()
	upload := func(atlas *loader.Atlas) []gpu.Clip { return must.Get(renderer.Upload(atlas)).Clips() }
	draw := func(sprites []gpu.Sprite) func() {
		return func() {
			renderer.Begin(view)
			for _, sprite := range sprites {
				renderer.Draw(sprite)
			}
			must.Do(renderer.End())
		}
	}
	var all []gpu.Clip
	var explosion gpu.Clip
	var impact *loader.Atlas
	for _, category := range []string{"muzzle", "body", "impact", "persistent"} {
		atlas := must.Get(loader.Load(context.Background(), loader.FS(os.DirFS(filepath.Join(dir, "atlases"))), category, loader.Prepare(loader.Preparation{})))
		clips := upload(atlas)
		peer.upload(atlas, clips)
		all = append(all, clips...)
		if category == "impact" {
			impact, explosion = atlas, clips[explosionIn(atlas)]
		}
	}

	crowd, explosions := scatter(100_000, 12, all...), scatter(1000, 128, explosion)
	fullTiles := upload(withoutBounds(impact))
	// One transparent sprite from each of seven more atlases should cost next to nothing.
	withEight := slices.Clone(explosions)
	for range 7 {
		for _, clip := range upload(blank()) {
			withEight = append(withEight, clip.Sprite(0, 0))
		}
	}
	return []contest{
		{"100,000 sprites of 12 px", "a draw call each", draw(crowd), func() { peer.draw(crowd) }},
		{"1,000 explosions of 128 px", "a draw call each", draw(explosions), func() { peer.draw(explosions) }},
		{"the same among 8 atlases", "those alone", draw(withEight), draw(explosions)},
		{"1,000 explosions of 128 px", "full tiles", draw(explosions), draw(scatter(1000, 128, fullTiles[explosionIn(impact)]))},
	}
}

func explosionIn(impact *loader.Atlas) int {
	return max(0, slices.IndexFunc(impact.Clips, func(c atlasformat.Clip) bool { return c.ID == "explosion" }))
}

// scatter returns sprites of that size on screen, each with a random clip,
// place, angle and moment. It returns the same ones each time.
func scatter(count int, size float32, clips ...gpu.Clip) []gpu.Sprite {
	random := rand.New(rand.NewPCG(1, 2))
	sprites := make([]gpu.Sprite, count)
	for i := range sprites {
		clip := clips[random.IntN(len(clips))]
		s := clip.Sprite(width*random.Float32(), height*random.Float32())
		s.ScaleX = size / float32(clip.Model().Width)
		s.ScaleY, s.Rotation, s.Param = s.ScaleX, 2*math.Pi*random.Float32(), random.Float64()
		s.Age = time.Duration(s.Param * float64(clip.Model().Duration()))
		sprites[i] = s
	}
	return sprites
}

// withoutBounds returns the same pixels in layers built by hand, which have no
// frame bounds.
func withoutBounds(atlas *loader.Atlas) *loader.Atlas {
	bare := &loader.Atlas{Category: atlas.Category, Clips: atlas.Clips}
	for _, l := range atlas.Layers {
		bare.Layers = append(bare.Layers, loader.Layer{Index: l.Index, TileSize: l.TileSize, GridCols: l.GridCols, GridRows: l.GridRows, Pixels: l.Pixels, Prepared: l.Prepared})
	}
	return bare
}

// blank returns an atlas of one transparent pixel that is drawn all the same.
func blank() *loader.Atlas {
	return &loader.Atlas{
		Layers: []loader.Layer{{TileSize: 1, GridCols: 1, GridRows: 1, Pixels: make([]byte, 4), Prepared: &loader.Preparation{}}},
		Clips:  []atlasformat.Clip{{ID: "blank", Width: 1, Height: 1, Frames: []atlasformat.Frame{{W: 1, H: 1}}}},
	}
}
