//go:build unix

package main

import (
	"github.com/hajimehoshi/ebiten/v2"

	"github.com/vfxatlas/vfxatlas/ebitenvfx"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
)

// newCrowd plays and draws the 100,000 particles of bench/effects.
func newCrowd() *contender {
	set := must.Get(benchart.Sparks())
	effects, player := new(ebitenvfx.Effects), benchart.Crowd(set, effect.Screen, 2000)
	must.Do(effects.Upload(set))
	return &contender{name: "Update and Effects.Draw", draw: func(dst *ebiten.Image) {
		player.Update(benchart.Step)
		must.Do(effects.Draw(dst, player))
	}}
}
