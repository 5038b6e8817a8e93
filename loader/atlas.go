package loader

import (
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Atlas is a set of images, one for each slice of a texture array, and the
// clips that are cut from them. Nothing changes it after loading, so any
// goroutine may read it. A program may also build one by hand.
type Atlas struct {
	Category string                // its name, which errors use
	File     string                // the file it was loaded from, within its Source
	Manifest *atlasformat.Manifest // nil if that file is not a manifest
	Sheet    *sheet.Sheet          // nil if it is not a sheet's metadata; its pages have their images' true sizes
	Layers   []Layer               // in the file's order
	Clips    []atlasformat.Clip    // those whose images loaded
	Failed   []*LayerError         // the images that did not; nil without [Partial]
	// Codec is that of the layers' Blocks, or empty if they have Pixels. See [Codecs].
	Codec atlasformat.Codec
	// Motion holds the images of the clips' motion vectors, for a second texture array. It has
	// only Layers, which are never prepared, and is nil if no clip has vectors. To use them in
	// a renderer of your own, [Upload] it too; see [atlasformat.Motion].
	Motion *Atlas

	isMotion  bool      // it is another's Motion
	listedAt  []int     // for each layer, its position in the file; nil if [Only] moved none
	pending   *fetching // how to get the pixels, under [PageByPage]
	described bool      // it came from [DescribeFile], and will never have pixels
}

// Layer is the image of one slice. A page of a packed atlas is a grid of 1 px
// tiles.
type Layer struct {
	Index                        int    // its slice
	File                         string // within the Source
	TileSize, GridCols, GridRows int    // the image is GridCols by GridRows tiles of this side; see [Layer.Size]

	// Pixels is RGBA8 in tight rows, top row first, or nil unless the layer is
	// [Layer.Loaded]. The values are the file's own unless Prepared says otherwise.
	// For a sheet's blank frames, a few texels that no sprite uses are cleared; a
	// page that has no such texels gets two more rows.
	Pixels []byte
	// Prepared says what was done to the pixels; nil if nothing was.
	Prepared *Preparation
	// Mipmaps holds levels 1 and up, if Prepared says so, each for the top left of
	// that level of the slice. A texel belongs to the frame that holds its centre,
	// so a level may be a texel larger than half the one before, and the chain ends
	// where no frame owns one. Sample only a frame's own texels, and only on levels
	// where it has some.
	Mipmaps []*image.RGBA
	// Blocks takes the place of Pixels and Mipmaps in an atlas that has a Codec. It
	// holds level 0 and then any reduced levels, each half the last, in rows of 4x4
	// blocks. They come prepared.
	Blocks [][]byte

	bounds map[image.Rectangle]frameBounds
	blank  blankSpot
	record string // the bakedFrom of its clip, if it has one
	fault  error  // what describing it found wrong with its image
}

// Size returns the image's size in pixels.
func (l *Layer) Size() (width, height int) {
	return l.TileSize * l.GridCols, l.TileSize * l.GridRows
}

// Loaded reports whether the layer has its pixels or its blocks. It has none after
// [DescribeFile], under [PageByPage], or if its image failed under [Partial].
func (l *Layer) Loaded() bool { return l.Pixels != nil || l.Blocks != nil }

// isPage reports whether the image is shared by frames of any size, and so has no tiles.
func (l *Layer) isPage() bool { return l.TileSize == 1 }

func (l *Layer) byteCount() int64 {
	width, height := l.Size()
	return texel.RGBA8.Bytes(width, height, 1)
}

// Clip returns the clip with that id.
func (a *Atlas) Clip(id string) (*atlasformat.Clip, bool) {
	if a == nil {
		return nil, false
	}
	for i := range a.Clips {
		if a.Clips[i].ID == id {
			return &a.Clips[i], true
		}
	}
	return nil, false
}

// Size returns the size of the texture array that holds the atlas. Every layer
// lies at the top left of its slice, so a frame's texture coordinates are its
// rectangle divided by this width and height.
func (a *Atlas) Size() (width, height, slices int) {
	for i := range a.Layers {
		w, h := a.Layers[i].Size()
		width, height, slices = max(width, w), max(height, h), max(slices, a.Layers[i].Index+1)
	}
	return width, height, slices
}

// TextureBytes returns the memory of that texture array, and of the one for any motion
// vectors. It leaves out mipmaps, which add up to a third.
func (a *Atlas) TextureBytes() (total int64) {
	for _, part := range a.parts() {
		total += part.format().Bytes(part.Size())
	}
	return total
}

// parts returns the atlas, and its Motion if it has one.
func (a *Atlas) parts() []*Atlas {
	if a.Motion == nil {
		return []*Atlas{a}
	}
	return []*Atlas{a, a.Motion}
}

func (a *Atlas) format() texel.Format {
	if a.Codec != "" {
		return texel.Blocks
	}
	return texel.RGBA8
}

// Levels returns how many mipmap levels the texture array needs for what the layers hold,
// or will hold once they are fetched. It is 1 without mipmaps.
func (a *Atlas) Levels() int {
	levels := 1
	for i := range a.Layers {
		levels = max(levels, 1+len(a.Layers[i].Mipmaps), len(a.Layers[i].Blocks))
	}
	switch {
	case a.pending == nil:
	case a.Codec != "":
		return a.pending.blockLevels()
	case a.pending.preparation != nil && a.pending.preparation.Mipmaps:
		width, height, _ := a.Size()
		for _, clip := range a.Clips {
			for _, frame := range clip.Frames {
				levels = max(levels, 1+texel.TopLevel(frame.Stored(), image.Pt(width, height)))
			}
		}
	}
	return levels
}

// linear reports whether the layers are, or will be, for an sRGB texture.
func (a *Atlas) linear() bool {
	switch {
	case a.pending != nil && a.Codec != "":
		return a.Manifest.LinearBlocks
	case a.pending != nil:
		return a.pending.preparation != nil && a.suited(*a.pending.preparation).Linear
	}
	return slices.ContainsFunc(a.Layers, func(l Layer) bool { return l.Prepared != nil && l.Prepared.Linear })
}
