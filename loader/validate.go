package loader

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// validate checks what loading guarantees, for an atlas that was built by hand.
func (a *Atlas) validate() error {
	if a == nil {
		return errors.New("the Atlas is nil; check the error from Load")
	}
	if a.described && len(a.Layers) > 0 && !slices.ContainsFunc(a.Layers, func(l Layer) bool { return l.Loaded() }) {
		return fmt.Errorf("atlas %q came from DescribeFile and has no pixels; get it from LoadFile", a.Category)
	}
	sizes := make(map[int]image.Rectangle, len(a.Layers))
	for i := range a.Layers {
		l := &a.Layers[i]
		if _, taken := sizes[l.Index]; taken || l.Index < 0 {
			return fmt.Errorf("atlas %q: Layers[%d].Index is %d; give each layer its own, from 0", a.Category, i, l.Index)
		}
		if min(l.TileSize, l.GridCols, l.GridRows) < 1 {
			return fmt.Errorf("atlas %q: Layers[%d] has a grid of %dx%d tiles of %d px; all three must be 1 or more", a.Category, i, l.GridCols, l.GridRows, l.TileSize)
		}
		if max(l.GridCols, l.GridRows) > math.MaxInt/l.TileSize || l.byteCount() >= min(texel.MostBytes, math.MaxInt) {
			return fmt.Errorf("atlas %q: Layers[%d] has a grid of %dx%d tiles of %d px, more than memory can hold; correct the numbers", a.Category, i, l.GridCols, l.GridRows, l.TileSize)
		}
		w, h := l.Size()
		if err := a.validateBlocks(l); err != nil {
			return advice.Errorf("atlas %q: Layers[%d]%w", a.Category, i, err)
		}
		if l.Pixels != nil && int64(len(l.Pixels)) != l.byteCount() {
			return fmt.Errorf("atlas %q: Layers[%d].Pixels has %d bytes, but %dx%d px of RGBA8 need %d", a.Category, i, len(l.Pixels), w, h, l.byteCount())
		}
		// A level that left part of its layer out would have sprites read undefined storage.
		for n, level := range l.Mipmaps {
			if level == nil || level.Rect.Empty() || level.Rect.Dx() < w>>(n+1) || level.Rect.Dy() < h>>(n+1) ||
				int64(len(level.Pix)) != texel.RGBA8.Bytes(level.Rect.Dx(), level.Rect.Dy(), 1) {
				return fmt.Errorf("atlas %q: Layers[%d].Mipmaps[%d] is not half the level before it, in tight rows; leave mipmaps to Atlas.Prepare", a.Category, i, n)
			}
		}
		sizes[l.Index] = image.Rect(0, 0, w, h)
	}
	for i := range a.Clips {
		clip := &a.Clips[i]
		if len(clip.Frames) == 0 {
			return fmt.Errorf("atlas %q: clip %q has no frames; give it one or more", a.Category, clip.ID)
		}
		if err := cmp.Or(
			oneOf("LoopMode", clip.LoopMode, atlasformat.OneShot, atlasformat.Loop, atlasformat.Parameterized),
			oneOf("Alpha", clip.Alpha, atlasformat.Straight, atlasformat.Premultiplied),
			oneOf("Blend", clip.Blend, atlasformat.BlendAlpha, atlasformat.BlendAdditive),
			oneOf("Filter", clip.Filter, atlasformat.FilterLinear, atlasformat.FilterNearest),
		); err != nil {
			return advice.Errorf("atlas %q: clip %q: %w", a.Category, clip.ID, err)
		}
		if size := clip.TexelSize; !(min(size.X, size.Y) >= 0) || math.IsInf(size.X+size.Y, 0) {
			return fmt.Errorf("atlas %q: clip %q: TexelSize is %v; leave it zero, or give the pixels that each texel covers", a.Category, clip.ID, size)
		}
		if at := clip.InTexels(atlasformat.Point{}); !(min(at.X, at.Y) >= 0 && max(at.X, at.Y) < 1) {
			return fmt.Errorf("atlas %q: clip %q: TexelOrigin is %v; leave it zero, or less than a texel below that", a.Category, clip.ID, clip.TexelOrigin)
		}
		if clip.Peak != 0 && !(clip.Peak >= 1 && clip.Peak <= atlasformat.MostPeak) {
			return fmt.Errorf("atlas %q: clip %q: Peak is %g; leave it zero, or give from 1 to %d", a.Category, clip.ID, clip.Peak, atlasformat.MostPeak)
		}
		canvas := image.Rectangle{Max: clip.Texels()}
		for n, f := range clip.Frames {
			switch {
			case f.W < 1 || f.H < 1 || !f.Stored().In(sizes[f.Layer]):
				return fmt.Errorf("atlas %q: clip %q: Frames[%d] is %v, which is not within a layer of index %d", a.Category, clip.ID, n, f.Stored(), f.Layer)
			case f.Rotation < atlasformat.CounterClockwise || f.Rotation > atlasformat.HalfTurn:
				return fmt.Errorf("atlas %q: clip %q: Frames[%d].Rotation is %d; use one of atlasformat's constants", a.Category, clip.ID, n, f.Rotation)
			case !f.Placed().In(canvas):
				return fmt.Errorf("atlas %q: clip %q: Frames[%d] lies at %v, which is not within the %dx%d canvas", a.Category, clip.ID, n, f.Placed(), canvas.Max.X, canvas.Max.Y)
			}
		}
	}
	return a.validateMotion()
}

// validateBlocks returns the end of a message that starts with the layer.
func (a *Atlas) validateBlocks(l *Layer) error {
	switch compressed := a.Codec != ""; {
	case compressed && l.Pixels != nil || !compressed && l.Blocks != nil:
		return errors.New(" must have Blocks if the atlas has a Codec, and otherwise Pixels")
	case l.Blocks != nil && (len(l.Blocks) == 0 || l.Prepared == nil):
		return errors.New(".Blocks needs level 0, and Prepared to say its colour space")
	}
	width, height := l.Size()
	for level, blocks := range l.Blocks {
		if need := texel.Blocks.Bytes(width>>level, height>>level, 1); int64(len(blocks)) != need || need == 0 {
			return fmt.Errorf(".Blocks[%d] has %d bytes, but %dx%d px need %d", level, len(blocks), width>>level, height>>level, need)
		}
	}
	return nil
}

// oneOf takes an empty value too, which acts as the first of those allowed.
func oneOf[T ~string](field string, value T, allowed ...T) error {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	return fmt.Errorf("%s is %q; use one of %q", field, value, allowed)
}
