package main

import (
	"context"
	"encoding/json"
	"math"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// bakedAt is fixed so that the files do not depend on when they were drawn.
var bakedAt = time.Date(2026, time.December, 25, 0, 0, 0, 0, time.UTC)

// write bakes the clip into a category under root.
func (c clip) write(root, category string) error {
	frames := make([]texel.Image, len(c.images))
	for i, m := range c.images {
		frames[i] = texel.Image{Pix: m.Pix, Width: c.tile, Height: c.tile}
	}
	pivot := toPixels(c.pivot, c.tile)
	var r recipe.Recipe
	r.SetCut(grid.Grid{Cols: c.cols, Rows: c.rows})
	r.Tuning = recipe.Tuning{FPS: c.fps, LoopMode: c.mode, Blend: c.blend, Pivot: &recipe.Pivot{X: math.Round(pivot.x), Y: math.Round(pivot.y)}}
	r.Smallest = true
	if c.motion {
		r.Resample, r.Motion = c.frames, true
	}
	request := bake.Request{Root: root, Category: category, ID: c.id, Edits: recipe.Options.Edits(r), Time: bakedAt, Force: true}
	_, err := bake.Frames(context.Background(), request, frames, func(l *atlasformat.Layer) error {
		l.Anchors, l.Peak = c.anchors, c.peak
		l.FPS = c.fps // a Request cannot ask for no rate
		name, err := json.Marshal(c.name)
		if err != nil {
			return err
		}
		return l.SetExtra("name", name)
	})
	return err
}
