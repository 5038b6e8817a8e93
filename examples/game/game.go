// Command game is a small top-down shooter that shows how a game links vfxatlas.
//
//	go run ./examples/game                         # the embedded, compressed effects
//	go run ./examples/game -assets data/vfx/atlas  # reloaded as you edit them
//
// It plays by itself until a key is touched. Then the arrows or WASD fly, space
// fires at the nearest enemy, and Escape quits.
//
// Read game.go first, then assets.go (loading and live reload) and draw.go
// (sprites and anchors). world.go is the rules, which play the effects, and art.go builds an atlas by
// hand. Only main_desktop.go and main_js.go know the platform; docs/web.md says
// how to run the game in a browser.
package main

import (
	"context"
	"time"

	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/loader"
)

// The world is this many pixels, with y down, whatever the window's size.
const width, height = 960, 540

var (
	view  = gpu.Ortho(0, width, height, 0)
	plane = gpu.Facing(view)

	options = gpu.Options{Mipmaps: true, ResetBlending: true} // most effects are drawn smaller than they were baked
)

// controls is what the player is doing.
type controls struct {
	move    vec
	fire    bool
	touched bool // some key has been pressed, now or before
}

type game struct {
	renderer *gpu.Renderer
	assets   *assets
	world    *world
}

// newGame starts a game on the GL thread. If live, it follows changes to the
// source's files until ctx ends.
func newGame(ctx context.Context, gl gpu.Context, source loader.Source, live bool) (*game, error) {
	renderer, err := gpu.New(gl, options)
	if err != nil {
		return nil, err
	}
	assets, err := loadAssets(ctx, renderer, source, live, loadOption(renderer))
	if err != nil {
		renderer.Release()
		return nil, err
	}
	return &game{renderer, assets, newWorld(&assets.looks)}, nil
}

// frame moves the game on and draws it.
func (g *game) frame(elapsed time.Duration, input controls) error {
	g.assets.reload()
	if err := g.assets.restore(); err != nil {
		return err
	}
	g.world.step(min(elapsed, time.Second/15), input) // a stall must not carry shots through ships
	// The sky fills the screen, so it gets a draw call, and the cheaper shader, of its own.
	// A software renderer would otherwise decode every atlas's blocks for each of its pixels.
	g.renderer.Begin(view)
	g.world.drawSky(g.renderer)
	if err := g.renderer.End(); err != nil {
		return err
	}
	g.renderer.Begin(view)
	g.world.drawShips(g.renderer)
	g.assets.effects.Draw(g.world.effects)
	return g.renderer.End()
}

// release frees the renderer and with it every texture.
func (g *game) release() { g.renderer.Release() }
