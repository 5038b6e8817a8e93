// Package pack lays sprites out on as few and as small pages as it can. It
// goes from pixels to pixels, and knows no image format and no files.
//
// Start from a preset, [Tight], [Kurot] or [Exact], change what you need, and
// call [Pack]. [Repack] holds the positions of an earlier run, [Arrange] places
// bare rectangles, and a [Layout] is edited by hand, with undo.
//
// The same sprites and options give the same bytes on every machine: searches
// are bounded by work done, never by the clock. The order of the input matters
// only under [Options.ListOrder]. The caller's pixels are never changed.
//
// Every error is an [*Error], or else the context's own.
package pack

import (
	"context"
	"image"
)

// A Sprite is one named input image.
type Sprite struct {
	Name string // required, and unique; see [UniqueNames]
	// Image holds straight RGBA, or premultiplied under
	// [Options.Premultiplied]. It may be a sub-image; offsets count from its
	// own top left corner.
	Image *image.NRGBA
}

// A Placement says where one sprite lies.
type Placement struct {
	Name string // the sprite's
	Page int    // a position in Result.Pages
	// The kept rectangle as it lies on the page, so after rotation, without
	// extrusion or padding.
	X, Y, Width, Height int
	// Rotated means stored turned 90 degrees clockwise.
	Rotated bool
	// The kept rectangle's corner in the unrotated source.
	OffsetX, OffsetY int
	// The source's size, before trimming.
	OriginalWidth, OriginalHeight int
	// AliasOf names the sprite whose rectangle this one shares, if any. An
	// alias has its own offset and original size.
	AliasOf string
}

// A Result is a set of drawn pages.
type Result struct {
	Pages []*image.NRGBA // they may differ in size
	// Sprites has every input sprite, aliases too, sorted by name, or in the
	// order given under [Options.ListOrder].
	Sprites []Placement
}

// Pack trims, places and draws the sprites.
func Pack(ctx context.Context, sprites []Sprite, opts Options) (*Result, error) {
	return Repack(ctx, sprites, nil, opts)
}

// Repack is [Pack] with the sprites named in previous held where they were; it
// reads each one's name, page, rectangle and rotation. A sprite that is new,
// whose kept rectangle has changed size, or that no longer fits there under
// opts goes into free space. Names that are not among the sprites are ignored.
func Repack(ctx context.Context, sprites []Sprite, previous []Placement, opts Options) (*Result, error) {
	if err := opts.Validate(); err != nil {
		return nil, err
	}
	if len(sprites) == 0 {
		return nil, fail(ErrInvalidInput, "", "there are no sprites; give at least one")
	}
	frames, err := addFrames(ctx, nil, sprites, opts)
	if err != nil {
		return nil, err
	}
	p, err := newPlan(ctx, frames, previous, opts)
	if err != nil {
		return nil, err
	}
	return p.render(ctx)
}
