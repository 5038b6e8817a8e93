package bake

import (
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// neighbours sums up the layers beside one, so that weighing a grid does not go through them all.
type neighbours struct {
	size   image.Point // of a slice of their array
	slices int
	// The same for the array of their motion vectors.
	motionSize   image.Point
	motionSlices int
	// The tile size and grid that all of them have, or zero.
	tile int
	grid grid.Grid
}

func (n *neighbours) add(l *atlasformat.Layer) {
	if n.slices == 0 {
		n.tile, n.grid = l.TileSize, gridOf(l)
	} else if l.TileSize != n.tile || l.GridCols != n.grid.Cols || l.GridRows != n.grid.Rows {
		n.tile, n.grid = 0, grid.Grid{}
	}
	n.size = image.Pt(max(n.size.X, l.GridCols*l.TileSize), max(n.size.Y, l.GridRows*l.TileSize))
	n.slices = max(n.slices, l.LayerIndex+1)
	if l.HasMotion() {
		tile := atlasformat.MotionCanvas(image.Pt(l.TileSize, l.TileSize))
		n.motionSize = image.Pt(max(n.motionSize.X, l.GridCols*tile.X), max(n.motionSize.Y, l.GridRows*tile.Y))
		n.motionSlices++
	}
}

// bytesWith returns the memory of the arrays that the loader would make of them and l.
func (n neighbours) bytesWith(l *atlasformat.Layer) int64 {
	n.add(l)
	return n.bytes()
}

func (n neighbours) bytes() int64 {
	return texel.RGBA8.Bytes(n.size.X, n.size.Y, n.slices) + texel.RGBA8.Bytes(n.motionSize.X, n.motionSize.Y, n.motionSlices)
}

func textureBytes(layers []atlasformat.Layer) int64 {
	var all neighbours
	for i := range layers {
		all.add(&layers[i])
	}
	return all.bytes()
}

// FreeIndex returns the lowest slice that no layer has.
func FreeIndex(layers []atlasformat.Layer) int {
	taken := make([]bool, len(layers)+1)
	for i := range layers {
		if index := layers[i].LayerIndex; index < len(taken) {
			taken[index] = true
		}
	}
	return slices.Index(taken, false)
}
