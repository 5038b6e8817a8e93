package loader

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

// BlockBatch is a [Batch] that also takes an atlas that was loaded with [Codecs].
type BlockBatch interface {
	Batch
	// CreateBlockAtlas allocates that many slices and levels, each level half
	// the last. The codec is "bc7", "bc3" or "astc"; srgb asks for its sRGB format.
	CreateBlockAtlas(codec string, srgb bool, width, height, slices, levels int) error
	// UploadBlocks copies rows of 4x4 blocks, top row first, to the top left of one
	// level of a slice. Their size is in texels of that level. Their colour is
	// premultiplied, and they must not be changed.
	UploadBlocks(slice, level, width, height int, blocks []byte) error
}

// PreparedBatch is a [Batch] that also takes what [Prepare] adds to pixels: their mipmaps,
// and that they are for an sRGB texture. Any other Batch is given only level 0.
type PreparedBatch interface {
	Batch
	// CreatePreparedAtlas allocates that many slices and levels, each level half the
	// last. It is called in place of CreateEmptyAtlas if there are mipmaps, or srgb is true.
	CreatePreparedAtlas(srgb bool, width, height, slices, levels int) error
	// UploadLevel is UploadLayer for one of [Layer.Mipmaps]. Level 0 still comes that way.
	UploadLevel(slice, level, width, height int, pixels []byte) error
}
