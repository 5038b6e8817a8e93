package gpu

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// TextureArray is a GL_TEXTURE_2D_ARRAY that [loader.Upload] can fill with pixels or
// blocks, for a program that draws with shaders of its own. Row 0 of an image is at
// v = 0. Whatever was not uploaded is undefined, so keep within each frame.
type TextureArray struct {
	context               Context
	format                format
	levels                int
	id                    uint32
	epoch                 int // of the context, when id was made
	width, height, slices int
	unit                  uint32        // where a Renderer last bound it
	vectors               *TextureArray // the motion vectors of a Texture's clips, if any have them
}

var (
	_ loader.BlockBatch    = (*TextureArray)(nil)
	_ loader.PreparedBatch = (*TextureArray)(nil)
)

// NewTextureArray returns an array that has no storage yet.
func NewTextureArray(context Context) *TextureArray {
	return &TextureArray{context: context}
}

// ID returns the GL name of the texture, or 0 while it has no storage.
func (a *TextureArray) ID() uint32 { return a.id }

// CreateEmptyAtlas allocates the array. Any earlier storage is freed, unless
// this fails. A size past the device's limits is refused before allocating.
func (a *TextureArray) CreateEmptyAtlas(tileSize, gridCols, gridRows, layerCount int) error {
	if err := a.context.check(); err != nil {
		return err
	}
	width, height, err := gridSize(tileSize, gridCols, gridRows)
	if err != nil {
		return err
	}
	return a.allocate(pixelFormat(false), width, height, layerCount, 1)
}

// CreatePreparedAtlas is like CreateEmptyAtlas, with mipmaps or as an sRGB texture.
func (a *TextureArray) CreatePreparedAtlas(srgb bool, width, height, slices, levels int) error {
	if err := a.context.check(); err != nil {
		return err
	}
	if levels < 1 || min(width, height)>>(levels-1) < 1 {
		return fmt.Errorf("%d levels of %dx%d px are no size for a texture; every level needs a pixel or more", levels, width, height)
	}
	return a.allocate(pixelFormat(srgb), width, height, slices, levels)
}

// CreateBlockAtlas is like CreateEmptyAtlas for a codec that the device has.
func (a *TextureArray) CreateBlockAtlas(codec string, srgb bool, width, height, slices, levels int) error {
	if err := a.context.check(); err != nil {
		return err
	}
	f, ok := blockFormat(a.context.gl, atlasformat.Codec(codec), srgb)
	if !ok {
		return fmt.Errorf("this device cannot draw the codec %q; load the atlas with the renderer's LoadOption, or without loader.Codecs", codec)
	}
	if min(width, height, levels) < 1 || levels > 16 || (width|height)%(f.BlockSide<<(levels-1)) != 0 {
		return fmt.Errorf("%d levels of %dx%d px are no size for blocks; the sides of every level must be multiples of %d", levels, width, height, f.BlockSide)
	}
	return a.allocate(f, width, height, slices, levels)
}

func (a *TextureArray) allocate(f format, width, height, slices, levels int) error {
	if slices < 1 {
		return fmt.Errorf("layerCount is %d; it must be 1 or more", slices)
	}
	newTexture := glapi.NewTexture
	if f.codec != "" {
		newTexture = glapi.NewBlockTexture
	}
	id, err := newTexture(a.context.gl, f.internal, width, height, slices, levels)
	if err != nil {
		return err
	}
	a.Release()
	a.id, a.epoch, a.format = id, a.context.gl.Epoch(), f
	a.width, a.height, a.slices, a.levels = width, height, slices, levels
	return nil
}

func gridSize(tileSize, gridCols, gridRows int) (width, height int, err error) {
	if min(tileSize, gridCols, gridRows) < 1 || max(gridCols, gridRows) > (1<<30)/tileSize {
		return 0, 0, fmt.Errorf("a grid of %dx%d tiles of %d px is no size for a texture; all three must be 1 or more, and fit the device", gridCols, gridRows, tileSize)
	}
	return tileSize * gridCols, tileSize * gridRows, nil
}

// UploadLayer copies pixels to the top left of a slice.
func (a *TextureArray) UploadLayer(layerIndex, tileSize, gridCols, gridRows int, pixels []byte) error {
	width, height, err := gridSize(tileSize, gridCols, gridRows)
	if err != nil {
		return err
	}
	return a.write(band{slice: layerIndex, width: width, height: height, pixels: pixels})
}

// UploadLevel copies pixels to the top left of one level of a slice.
func (a *TextureArray) UploadLevel(slice, level, width, height int, pixels []byte) error {
	if level < 0 || min(width, height) < 1 {
		return fmt.Errorf("%dx%d px on level %d are no image; give a size of 1 or more, and count levels from 0", width, height, level)
	}
	return a.write(band{level: level, slice: slice, width: width, height: height, pixels: pixels})
}

// UploadBlocks copies blocks to the top left of one level of a slice.
func (a *TextureArray) UploadBlocks(slice, level, width, height int, blocks []byte) error {
	if level < 0 || min(width, height) < 1 || (width|height)%texel.Blocks.BlockSide != 0 {
		return fmt.Errorf("%dx%d px on level %d are not whole blocks; give sides in multiples of %d", width, height, level, texel.Blocks.BlockSide)
	}
	return a.write(band{level: level, slice: slice, width: width, height: height, pixels: blocks, compressed: true})
}

func (a *TextureArray) write(b band) error {
	if err := a.check(b); err != nil {
		return err
	}
	return glapi.WithTexture(a.context.gl, a.id, func() { a.send(b) })
}

func (a *TextureArray) check(b band) error {
	switch width, height := a.width>>b.level, a.height>>b.level; {
	case a.id == 0:
		return errors.New("the array has no storage; call CreateEmptyAtlas first, and again after Release")
	case a.lost():
		return errors.New("the array's storage was lost with the WebGL context; call CreateEmptyAtlas again once that is restored")
	case b.slice < 0 || b.slice >= a.slices:
		return fmt.Errorf("layerIndex is %d, but the array has %d layers; count them from 0", b.slice, a.slices)
	case b.compressed != (a.format.codec != ""):
		return errors.New("pixels go into an array from CreateEmptyAtlas, and blocks into one from CreateBlockAtlas; use the matching call")
	case b.level >= a.levels:
		return fmt.Errorf("level is %d, but the array has %d; count them from 0", b.level, a.levels)
	case b.width > width || b.y+b.height > height:
		return fmt.Errorf("%dx%d px do not fit a slice of %dx%d; allocate for the largest layer", b.width, b.y+b.height, width, height)
	case int64(len(b.pixels)) != a.format.Bytes(b.width, b.height, 1):
		return fmt.Errorf("pixels has %d bytes, but %dx%d px of %s need %d",
			len(b.pixels), b.width, b.height, cmp.Or(a.format.codec, "RGBA8"), a.format.Bytes(b.width, b.height, 1))
	}
	return nil
}

// send binds the array, and takes the unpack settings as they are.
func (a *TextureArray) send(b band) {
	gl := a.context.gl
	gl.BindTexture(a.id)
	level, y, slice, width, height := int32(b.level), int32(b.y), int32(b.slice), int32(b.width), int32(b.height)
	if b.compressed {
		gl.CompressedTexSubImage3D(level, y, slice, width, height, a.format.internal, b.pixels)
	} else {
		gl.TexSubImage3D(level, y, slice, width, height, b.pixels)
	}
}

func (a *TextureArray) lost() bool { return a.epoch == 0 || a.epoch != a.context.gl.Epoch() }

// Release frees the storage. CreateEmptyAtlas may then give the array more.
func (a *TextureArray) Release() {
	if a != nil && a.id != 0 {
		a.context.gl.DeleteTexture(a.id)
		a.id = 0
		a.vectors.Release()
	}
}
