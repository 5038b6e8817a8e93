package loader

import (
	"context"
	"errors"
	"fmt"

	"github.com/vfxatlas/vfxatlas/internal/advice"
)

// Upload hands an atlas to batch, on the caller's thread.
//
// It allocates with the grid of the first layer, or as 1 px tiles of
// [Atlas.Size] if another layer would not fit in that. It then passes each
// layer that has pixels, in order and unchanged. An atlas without layers makes
// no calls. The first error from batch stops the upload.
//
// An atlas that has a Codec needs a [BlockBatch]. One with a scaled clip is
// refused, since a program that does not expect it would draw it too small; see
// [UploadScaled]. Under [PageByPage], Upload waits for each image, and the layers
// come in any order.
func Upload(batch Batch, atlas *Atlas) error {
	if atlas != nil {
		for i := range atlas.Clips {
			if clip := &atlas.Clips[i]; clip.Scaled() {
				return fmt.Errorf("atlas %q: clip %q is scaled; draw it by Clip.Quad or Clip.TexelSize and call loader.UploadScaled, or compact the atlas at full scale", atlas.Category, clip.ID)
			}
		}
	}
	return UploadScaled(batch, atlas)
}

// UploadScaled is [Upload] for a renderer that draws scaled clips at their right size, by
// [atlasformat.Clip.Quad] or by applying [atlasformat.Clip.TexelSize] itself.
func UploadScaled(batch Batch, atlas *Atlas) error {
	if batch == nil || atlas == nil {
		return errors.New("loader.Upload: the Batch or the Atlas is nil; check the error from Load")
	}
	if err := atlas.validate(); err != nil {
		return err
	}
	if err := atlas.Allocate(batch, atlas.Levels()); err != nil {
		return advice.Errorf("atlas %q: %w", atlas.Category, err)
	}
	for i := range atlas.Layers {
		if err := atlas.copyTo(batch, &atlas.Layers[i]); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	for fetched := range atlas.Fetch(ctx) {
		if fetched.Err != nil {
			return fetched.Err
		}
		if err := atlas.copyTo(batch, fetched.Layer); err != nil {
			return err
		}
	}
	return nil
}

// Allocate is the first step of [Upload] alone, for a renderer that copies the layers in its
// own time. It has batch make room for that many mipmap levels: [Atlas.Levels], or fewer to
// leave some out. An atlas without layers makes no call.
func (a *Atlas) Allocate(batch Batch, levels int) error {
	if batch == nil || a == nil {
		return errors.New("loader: the Batch or the Atlas is nil; check the error from Load")
	}
	if len(a.Layers) == 0 {
		return nil
	}
	width, height, slices := a.Size()
	srgb := a.linear()
	if a.Codec != "" {
		blocks, ok := batch.(BlockBatch)
		if !ok {
			return fmt.Errorf("it was loaded in %s, but the Batch is no loader.BlockBatch; add those methods, or load it without loader.Codecs", a.Codec)
		}
		return blocks.CreateBlockAtlas(string(a.Codec), srgb, width, height, slices, levels)
	}
	if prepared, ok := batch.(PreparedBatch); ok && (srgb || levels > 1) {
		return prepared.CreatePreparedAtlas(srgb, width, height, slices, levels)
	}
	grid := a.Layers[0]
	if w, h := grid.Size(); w != width || h != height {
		grid = Layer{TileSize: 1, GridCols: width, GridRows: height}
	}
	return batch.CreateEmptyAtlas(grid.TileSize, grid.GridCols, grid.GridRows, slices)
}

func (a *Atlas) copyTo(batch Batch, l *Layer) (err error) {
	if l.Pixels != nil {
		err = batch.UploadLayer(l.Index, l.TileSize, l.GridCols, l.GridRows, l.Pixels)
	}
	if prepared, ok := batch.(PreparedBatch); ok {
		for i := 0; i < len(l.Mipmaps) && err == nil; i++ {
			level := l.Mipmaps[i]
			err = prepared.UploadLevel(l.Index, i+1, level.Rect.Dx(), level.Rect.Dy(), level.Pix)
		}
	}
	width, height := l.Size()
	for level := 0; level < len(l.Blocks) && err == nil; level++ {
		err = batch.(BlockBatch).UploadBlocks(l.Index, level, width>>level, height>>level, l.Blocks[level])
	}
	if err != nil {
		return advice.Errorf("atlas %q: layer %d: %w", a.Category, l.Index, err)
	}
	return nil
}
