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
)

// bakedAt is fixed so that the files do not depend on when they were drawn.
var bakedAt = time.Date(2026, time.December, 25, 0, 0, 0, 0, time.UTC)

// write draws the effect, and bakes it into a category under root.
func (e effect) write(root, category string) error {
	pivot := toPixels(e.pivot, e.tile)
	var r recipe.Recipe
	r.SetCut(grid.Grid{Cols: e.cols, Rows: e.rows})
	r.Tuning = recipe.Tuning{FPS: e.fps, LoopMode: e.mode, Blend: e.blend, Pivot: &recipe.Pivot{X: math.Round(pivot.x), Y: math.Round(pivot.y)}}
	r.Smallest = true
	if e.motion {
		r.Resample, r.Motion = e.frames, true
	}
	request := bake.Request{Root: root, Category: category, ID: e.id, Edits: recipe.Options.Edits(r), Time: bakedAt, Force: true}
	_, err := bake.Frames(context.Background(), request, e.render(), func(l *atlasformat.Layer) error {
		l.Anchors, l.Peak = e.anchors, e.peak
		l.FPS = e.fps // a Request cannot ask for no rate
		name, err := json.Marshal(e.name)
		if err != nil {
			return err
		}
		return l.SetExtra("name", name)
	})
	return err
}
