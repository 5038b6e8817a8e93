//go:build unix

package main

import (
	"log"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/vfxatlas/vfxatlas/ebitenvfx"
	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
)

// newCrowd plays and draws the 100,000 particles of bench/effects.
func newCrowd() (*contender, error) {
	set, err := benchart.Sparks()
	if err != nil {
		return nil, err
	}
	effects, player := new(ebitenvfx.Effects), benchart.Crowd(set, effect.Screen, 2000)
	return &contender{name: "Update and Effects.Draw", draw: func(dst *ebiten.Image) {
		player.Update(benchart.Step)
		if err := effects.Draw(dst, player); err != nil {
			log.Fatal(err)
		}
	}}, effects.Upload(set)
}
