package main

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/loader"
)

// clips are looked up once. A handle follows its id when its atlas is replaced.
type clips struct {
	flash, plasma, fireball      gpu.Clip
	sparks, explosion, shockwave gpu.Clip
	shield, portal               gpu.Clip
	sky, star, fighter, raider   gpu.Clip
}

type assets struct {
	clips
	updates map[*gpu.Texture]<-chan loader.Update
	atlases map[*gpu.Texture]*loader.Atlas // kept for restore
}

func loadAssets(ctx context.Context, renderer *gpu.Renderer, source loader.Source, live bool, option loader.Option) (*assets, error) {
	a := &assets{updates: map[*gpu.Texture]<-chan loader.Update{}, atlases: map[*gpu.Texture]*loader.Atlas{}}
	for category, wanted := range map[string]map[string]*gpu.Clip{
		"muzzle":     {"flash": &a.flash},
		"body":       {"plasma": &a.plasma, "fireball": &a.fireball},
		"impact":     {"sparks": &a.sparks, "explosion": &a.explosion, "shockwave": &a.shockwave},
		"persistent": {"shield": &a.shield, "portal": &a.portal},
	} {
		atlas, updates, err := load(ctx, source, category, live, option, loader.Only(slices.Sorted(maps.Keys(wanted))...))
		if err != nil {
			return nil, err
		}
		texture, err := a.upload(renderer, atlas, wanted)
		if err != nil {
			return nil, err
		}
		a.updates[texture] = updates
	}
	_, err := a.upload(renderer, drawArt(), map[string]*gpu.Clip{"sky": &a.sky, "star": &a.star, "fighter": &a.fighter, "raider": &a.raider})
	return a, err
}

// load returns an atlas and, if live, its later versions.
func load(ctx context.Context, source loader.Source, category string, live bool, opts ...loader.Option) (*loader.Atlas, <-chan loader.Update, error) {
	if !live {
		atlas, err := loader.Load(ctx, source, category, opts...)
		return atlas, nil, err
	}
	updates := loader.Watch(ctx, source, category, opts...)
	first, ok := <-updates
	if !ok {
		return nil, nil, ctx.Err()
	}
	return first.Atlas, updates, first.Err
}

// upload puts an atlas on the GPU and fills in the wanted handles.
func (a *assets) upload(renderer *gpu.Renderer, atlas *loader.Atlas, wanted map[string]*gpu.Clip) (*gpu.Texture, error) {
	texture, err := renderer.Upload(atlas)
	if err != nil {
		return nil, err
	}
	a.atlases[texture] = atlas
	for id, handle := range wanted {
		*handle, _ = texture.Clip(id) // loader.Only has refused an atlas that lacks one
	}
	return texture, nil
}

// reload swaps in whatever has been loaded since the last frame. It never
// waits, and a bad edit leaves the old effects playing.
func (a *assets) reload() {
	for texture, updates := range a.updates {
		select {
		case update, ok := <-updates:
			if !ok {
				continue
			}
			err := update.Err
			if err == nil {
				err = texture.Replace(update.Atlas)
			}
			if err != nil {
				fmt.Println("keeping the old effects:", err)
			} else {
				a.atlases[texture] = update.Atlas
				fmt.Println("reloaded", update.Atlas.File)
			}
		default:
		}
	}
}

// restore uploads the atlases again after a browser has lost its context.
func (a *assets) restore() error {
	for texture, atlas := range a.atlases {
		if texture.NeedsReplace() {
			if err := texture.Replace(atlas); err != nil {
				return err
			}
		}
	}
	return nil
}
