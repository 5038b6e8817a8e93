package main

import (
	"context"
	"image"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/pack"
)

const randomSet = "random4096"

// A peer is the best result of the public packers for one set and mode.
type peer struct {
	Peer        string
	W, H, Pages int
}

// conditions returns the options that the peers had.
func conditions() pack.Options {
	opts := pack.Tight()
	opts.TrimMargin, opts.Extrude, opts.Dedupe = 0, 0, false
	return opts
}

// loadSet returns the trimmed sizes of a set's sprites, in order of name.
func loadSet(art benchart.Art, name string) (sizes []image.Point) {
	if name == randomSet {
		var rects []struct{ W, H int }
		must.Do(art.ReadJSON("../bench/"+name+".json", &rects))
		for _, r := range rects {
			sizes = append(sizes, image.Pt(r.W, r.H))
		}
		return sizes
	}
	var sprites []pack.Sprite
	for _, file := range must.Get(art.Sprites(name)) {
		sprites = append(sprites, pack.Sprite{Name: file.Name, Image: file.Image})
	}
	opts := conditions()
	opts.Effort = pack.EffortFast
	result := must.Get(pack.Pack(context.Background(), sprites, opts))
	for _, s := range result.Sprites {
		sizes = append(sizes, image.Pt(s.Width, s.Height))
	}
	return sizes
}
