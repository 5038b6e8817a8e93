package loader

import (
	"errors"
	"fmt"
)

// Batch is a texture array in any renderer. It uses only built-in types, so a
// renderer can satisfy it without importing this package.
type Batch interface {
	// CreateEmptyAtlas allocates layerCount slices, each of gridCols by gridRows
	// tiles.
	CreateEmptyAtlas(tileSize, gridCols, gridRows, layerCount int) error
	// UploadLayer copies RGBA8 pixels, top row first, to the top left of a slice.
	// Their grid is the layer's own, and may be smaller than the slice. The
	// pixels must not be changed.
	UploadLayer(layerIndex, tileSize, gridCols, gridRows int, pixels []byte) error
}

// Upload hands an atlas to batch, on the caller's thread.
//
// It allocates with the grid of the first layer, or as 1 px tiles of
// [Atlas.Size] if another layer would not fit in that. It then passes each
// layer that has pixels, in order and unchanged. An atlas without layers makes
// no calls. The first error from batch stops the upload.
func Upload(batch Batch, atlas *Atlas) error {
	if batch == nil || atlas == nil {
		return errors.New("loader.Upload: the Batch or the Atlas is nil; check the error from Load")
	}
	if err := atlas.validate(); err != nil || len(atlas.Layers) == 0 {
		return err
	}
	grid := atlas.Layers[0]
	width, height, slices := atlas.Size()
	if w, h := grid.Size(); w != width || h != height {
		grid = Layer{TileSize: 1, GridCols: width, GridRows: height}
	}
	if err := batch.CreateEmptyAtlas(grid.TileSize, grid.GridCols, grid.GridRows, slices); err != nil {
		return fmt.Errorf("atlas %q: %w", atlas.Category, err)
	}
	for _, l := range atlas.Layers {
		if !l.Loaded() {
			continue
		}
		if err := batch.UploadLayer(l.Index, l.TileSize, l.GridCols, l.GridRows, l.Pixels); err != nil {
			return fmt.Errorf("atlas %q: layer %d: %w", atlas.Category, l.Index, err)
		}
	}
	return nil
}
