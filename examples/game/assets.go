package main

import (
	"context"
	"fmt"

	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/loader"
)

// looks are looked up once. A handle follows its id when its file is replaced.
type looks struct {
	muzzle, bolt, rocket, impact, explosion, shield, warp *effect.Effect
	blue, red                                             *effect.Ramp
	sky, star, fighter, raider                            gpu.Clip
}

type assets struct {
	looks
	set     *effect.Set
	effects *gpu.Effects
	updates <-chan effect.Update // nil unless the game is live
	art     *gpu.Texture
}

func loadAssets(ctx context.Context, renderer *gpu.Renderer, source loader.Source, live bool, option loader.Option) (a *assets, err error) {
	a = &assets{effects: gpu.NewEffects(renderer)}
	if live {
		a.updates = effect.Watch(ctx, source, "samples", option)
		first := <-a.updates
		a.set, err = first.Set, first.Err
	} else {
		a.set, err = effect.Load(ctx, source, "samples", option)
	}
	if err != nil {
		return nil, err
	}
	for id, handle := range map[string]**effect.Effect{
		"muzzle": &a.muzzle, "bolt": &a.bolt, "rocket": &a.rocket, "impact": &a.impact, "explosion": &a.explosion, "shield": &a.shield, "warp": &a.warp,
	} {
		if *handle, _ = a.set.Effect(id); *handle == nil {
			return nil, fmt.Errorf("samples.effects.json has no effect %q; add it", id)
		}
	}
	a.blue, _ = a.set.Ramp("blue") // without one, an effect keeps its own colours
	a.red, _ = a.set.Ramp("red")
	if a.art, err = renderer.Upload(drawArt()); err != nil {
		return nil, err
	}
	for id, handle := range map[string]*gpu.Clip{"sky": &a.sky, "star": &a.star, "fighter": &a.fighter, "raider": &a.raider} {
		*handle, _ = a.art.Clip(id)
	}
	return a, a.effects.Upload(a.set)
}

// reload swaps in whatever has been loaded since the last frame. It never
// waits, and a bad edit leaves the old effects playing.
func (a *assets) reload() {
	select {
	case update := <-a.updates:
		if update.Set != nil {
			update.Err = a.effects.Replace(a.set, update.Set)
		}
		if update.Err != nil {
			fmt.Println("keeping the old effects:", update.Err)
		} else if update.Set != nil {
			fmt.Println("reloaded the effects")
		}
	default:
	}
}

// restore uploads the ships again after a browser has lost its context. The effects come back by themselves.
func (a *assets) restore() error {
	if a.art.NeedsReplace() {
		return a.art.Replace(drawArt())
	}
	return nil
}
