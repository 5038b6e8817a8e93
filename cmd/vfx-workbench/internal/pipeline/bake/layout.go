package bake

import (
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/assets"
	"github.com/vfxatlas/vfxatlas/internal/pngdec"
	"github.com/vfxatlas/vfxatlas/loader"
)

// textureBytes returns the memory of the array that the loader would make.
func textureBytes(layers []atlasformat.Layer) int64 {
	var atlas loader.Atlas
	for _, l := range layers {
		atlas.Layers = append(atlas.Layers, loader.Layer{Index: l.LayerIndex, TileSize: l.TileSize, GridCols: l.GridCols, GridRows: l.GridRows})
	}
	return atlas.TextureBytes()
}

func gridOf(l *atlasformat.Layer) art.Grid { return art.Grid{Cols: l.GridCols, Rows: l.GridRows} }

// layout weighs grids for one layer among the others of its category.
type layout struct {
	layer  atlasformat.Layer
	others []atlasformat.Layer
}

func (l layout) cost(g art.Grid) int64 {
	l.layer.GridCols, l.layer.GridRows = g.Cols, g.Rows
	return textureBytes(append(slices.Clip(l.others), l.layer))
}

func (l layout) allows(g art.Grid) bool {
	return g.Cols*g.Rows >= l.layer.FrameCount && max(g.Cols, g.Rows)*l.layer.TileSize <= limits.ImageSide && l.cost(g) <= limits.TextureBytes
}

// shared returns the grid that all the others have at this tile size, or zero.
func (l layout) shared() (g art.Grid) {
	for i, other := range l.others {
		if other.TileSize != l.layer.TileSize || i > 0 && gridOf(&other) != g {
			return art.Grid{}
		}
		g = gridOf(&other)
	}
	return g
}

// candidates lists the grids for the layer, the most wanted first.
func (j *job) candidates(l layout) (grids []art.Grid) {
	own, n := j.frames.grid, l.layer.FrameCount
	if own.Cols > 0 && !j.record.Sheet {
		return []art.Grid{own}
	}
	if j.old != nil && j.old.TileSize == l.layer.TileSize && j.old.FrameCount == j.layer.FrameCount {
		grids = append(grids, gridOf(j.old)) // so that the same art gives the same bytes
	}
	if j.old == nil {
		// A killed bake may have left its image, and the category may have changed since.
		png, _ := readImage(imageFile(j.Root, j.Category, j.ID))
		if header, err := pngdec.ReadHeader(png); err == nil {
			grids = append(grids, art.Grid{Cols: header.Width / l.layer.TileSize, Rows: header.Height / l.layer.TileSize})
		}
	}
	grids = append(grids, l.shared()) // some loaders need a category to keep to one grid
	square := art.Squarest(n)
	if own.Cols > 0 && n > own.Cols*(own.Rows-1) && max(own.Cols, own.Rows) <= 2*square.Cols && (len(l.others) == 0 || l.cost(own) <= l.cost(square)) {
		grids = append(grids, own)
	}
	return append(grids, square)
}

// layOut chooses the layer's grid, or refuses what the loader would.
func (j *job) layOut(context.Context) error {
	l := layout{j.layer, slices.DeleteFunc(slices.Clone(j.atlas.Layers), func(l atlasformat.Layer) bool { return l.ComponentID == j.ID })}
	l.layer.FrameCount = max(j.layer.FrameCount, j.frames.count) // the cells that it needs
	grids := j.candidates(l)
	if i := slices.IndexFunc(grids, l.allows); i >= 0 {
		j.layer.GridCols, j.layer.GridRows = grids[i].Cols, grids[i].Rows
		const usualSide, usualMemory = 2048, 64 << 20
		if cost, least := l.cost(grids[i]), l.cost(art.Grid{}); cost > max(usualMemory, j.result.MemoryBefore) && least > 0 && cost >= 4*least {
			j.result.notice("every layer costs as much as the largest, and this one makes the category %d times as large; try --tile %d, or a category of its own",
				cost/least, powerOfTwo(min(j.layer.TileSize/2, usualSide/max(grids[i].Cols, grids[i].Rows))))
		}
		return nil
	}
	g, tile := grids[len(grids)-1], j.layer.TileSize
	problem := fmt.Sprintf("%s: %s of %d px make %s sheet, and take the texture array from %s to %s; loading allows %d px a side and %s",
		j.atlas.file, assets.Count(j.layer.FrameCount, "frame"), tile, assets.WithArticle(g.Cols*tile, g.Rows*tile),
		assets.Bytes(j.result.MemoryBefore), assets.Bytes(l.cost(g)), limits.ImageSide, assets.Bytes(limits.TextureBytes))
	for l.layer.TileSize = powerOfTwo(tile); l.layer.TileSize > 0; l.layer.TileSize /= 2 {
		if l.allows(g) {
			return fmt.Errorf("%s, so give --tile %d or less", problem, l.layer.TileSize)
		}
	}
	return fmt.Errorf("%s, so bake the largest layer with a smaller --tile, or use another category", problem)
}

// powerOfTwo returns the largest one that is at most n, or 1.
func powerOfTwo(n int) int { return 1 << (bits.Len(uint(max(n, 1))) - 1) }
