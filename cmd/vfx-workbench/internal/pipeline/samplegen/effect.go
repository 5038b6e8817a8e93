package main

import (
	"image"
	"sync"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// catalog lists every effect in layer order. Impact starts with its smallest
// sheet, so that the samples exercise a texture array larger than layer 0.
var catalog = []struct {
	name    string
	effects []effect
}{
	{"muzzle", []effect{flash, puff, charge}},
	{"body", []effect{fireball, plasma, lightning}},
	{"impact", []effect{sparks, explosion, shockwave}},
	{"persistent", []effect{shield, fire, smoke, portal}},
	{"particle", []effect{glow, streak, star, ring, cloud}},
}

// Short names for the loop modes and blends.
const (
	oneshot       = atlasformat.OneShot
	loop          = atlasformat.Loop
	parameterized = atlasformat.Parameterized

	alphaBlend = atlasformat.BlendAlpha
	additive   = atlasformat.BlendAdditive
)

// An effect is a flipbook's description and the function that draws it.
type effect struct {
	id, name         string
	tile, cols, rows int
	frames           int
	fps              float64
	mode             atlasformat.LoopMode
	blend            atlasformat.Blend
	pivot            vec2 // in canvas units
	anchors          map[string]anchor
	peak             float64 // how far above white the top of its roll-off is; 0 for art that has no such light
	motion           bool    // it gets vectors, fitted to frames that are drawn between its own

	// draw paints the effect at t, which runs from 0 to 1 over its life or its
	// parameter's range. A loop must paint the same picture at t and t+1.
	draw func(c *canvas, t float64)
}

// An anchor names a place on an effect where a game may attach another.
type anchor = atlasformat.Anchor

var (
	atPivot = anchor{Kind: "pivot"}
	atFront = anchor{Kind: "edge", Direction: "forward"}
	atBack  = anchor{Kind: "edge", Direction: "backward"}
)

// stride is how many frames are drawn for each that is kept.
func (e effect) stride() int {
	if e.motion {
		return 6
	}
	return 1
}

// render draws the frames, in straight alpha.
func (e effect) render() []texel.Image {
	count := e.frames * e.stride()
	if e.mode != loop {
		count -= e.stride() - 1 // none follows the last
	}
	images := make([]texel.Image, count)
	var wg sync.WaitGroup
	for i := range images {
		wg.Go(func() {
			images[i] = texel.Image{Pix: e.frame(float64(i) / float64(e.stride())).Pix, Width: e.tile, Height: e.tile}
		})
	}
	wg.Wait()
	return images
}

// frame draws the middle of frame i's interval, since a oneshot is blank at
// the very ends of its life.
func (e effect) frame(i float64) *image.NRGBA {
	c := newCanvas(e.tile)
	e.draw(c, (i+0.5)/float64(e.frames))
	return c.develop()
}
