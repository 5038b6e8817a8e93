package pack

import (
	"bytes"
	"context"
	"hash/crc32"
	"image"
	"regexp"
	"slices"
	"unicode/utf8"

	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/pack/internal/pixels"
)

// A frame is a sprite made ready for a page. It never changes, and has no pixels
// of its own, so a step of undo that holds it costs little.
type frame struct {
	Sprite
	kept   *image.NRGBA // the part of the image that trimming leaves
	offset image.Point
	hidden HiddenColor // what becomes of the colour under alpha 0
	sum    uint32      // of its rows, under Dedupe
}

// framing returns the options that frames are made by.
func (o Options) framing() Options {
	return Options{Trim: o.Trim, AlphaThreshold: o.AlphaThreshold, TrimMargin: o.TrimMargin, Premultiplied: o.Premultiplied, HiddenColor: o.HiddenColor, Dedupe: o.Dedupe}
}

func newFrame(s Sprite, o Options) *frame {
	box := s.Image.Rect
	if o.Trim {
		box = pixels.ContentBox(s.Image, uint8(o.AlphaThreshold), o.Premultiplied)
	}
	f := &frame{Sprite: s, hidden: o.HiddenColor}
	if o.Premultiplied {
		f.hidden = HiddenKeep
	}
	if box.Empty() {
		f.kept = image.NewNRGBA(image.Rect(0, 0, 1, 1))
	} else {
		box = box.Inset(-o.TrimMargin).Intersect(s.Image.Rect)
		f.kept, f.offset = s.Image.SubImage(box).(*image.NRGBA), box.Min.Sub(s.Image.Rect.Min)
	}
	var scratch image.NRGBA
	for y := 0; o.Dedupe && y < f.kept.Rect.Dy(); y++ {
		f.sum = crc32.Update(f.sum, crc32.IEEETable, f.row(y, &scratch))
	}
	return f
}

// row returns one of the kept pixels, without the colour that is not kept. Bleeding depends on no more than that.
func (f *frame) row(y int, scratch *image.NRGBA) []byte {
	row := f.kept.Pix[y*f.kept.Stride:][:4*f.kept.Rect.Dx()]
	if f.hidden == HiddenKeep {
		return row
	}
	scratch.Pix = append(scratch.Pix[:0], row...)
	pixels.ClearHidden(scratch)
	return scratch.Pix
}

// settled returns a copy of the kept pixels as they go on a page.
func (f *frame) settled() *image.NRGBA {
	m := pixels.Crop(f.kept, f.kept.Rect)
	switch f.hidden {
	case HiddenClear:
		pixels.ClearHidden(m)
	case HiddenBleed:
		pixels.Bleed(m)
	}
	return m
}

// size returns the kept rectangle's size on a page.
func (f *frame) size(rotated bool) image.Point {
	if rotated {
		return image.Pt(f.kept.Rect.Dy(), f.kept.Rect.Dx())
	}
	return f.kept.Rect.Size()
}

func (f *frame) equal(g *frame) bool {
	var ours, theirs image.NRGBA
	equal := f.sum == g.sum && f.size(false) == g.size(false)
	for y := 0; equal && y < f.kept.Rect.Dy(); y++ {
		equal = bytes.Equal(f.row(y, &ours), g.row(y, &theirs))
	}
	return equal
}

// addFrames checks the sprites, and returns frames followed by theirs.
func addFrames(ctx context.Context, frames []*frame, sprites []Sprite, o Options) ([]*frame, error) {
	if err := checkSprites(append(spritesOf(frames), sprites...), o); err != nil {
		return nil, err
	}
	frames = slices.Clone(frames)
	for _, s := range sprites {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		frames = append(frames, newFrame(s, o))
	}
	return frames, nil
}

func spritesOf(frames []*frame) []Sprite {
	sprites := make([]Sprite, len(frames))
	for i, f := range frames {
		sprites[i] = f.Sprite
	}
	return sprites
}

var plainName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]*$`)

func checkSprites(sprites []Sprite, o Options) error {
	if len(sprites) > o.MaxSprites {
		return failOption(ErrInvalidInput, "MaxSprites", "there are %d sprites, and the limit is %d; raise it or pack fewer", len(sprites), o.MaxSprites)
	}
	seen := make(map[string]bool, len(sprites))
	var area int64
	for i, s := range sprites {
		switch {
		case s.Name == "":
			return fail(ErrInvalidInput, "", "sprite %d has no name; give it one", i)
		case !utf8.ValidString(s.Name):
			return fail(ErrInvalidInput, s.Name, "the name is not UTF-8; %s", advice.RenameSprite)
		case o.PlainNames && !plainName.MatchString(s.Name):
			return fail(ErrInvalidInput, s.Name, "a plain name starts with a letter or digit and has only A-Z, a-z, 0-9, '_', '.' and '-'; %s", advice.RenameSprite)
		case seen[s.Name]:
			return fail(ErrInvalidInput, s.Name, "the name is used twice; rename one")
		case s.Image == nil || s.Image.Rect.Empty():
			return fail(ErrInvalidInput, s.Name, "there are no pixels; it must be at least 1x1")
		}
		seen[s.Name] = true
		w, h, stride, length := s.Image.Rect.Dx(), s.Image.Rect.Dy(), s.Image.Stride, len(s.Image.Pix)
		// Written with divisions, so that no size can overflow.
		if w < 1 || h < 1 || w > stride/4 || w > length/4 || h-1 > (length-4*w)/stride {
			return fail(ErrInvalidInput, s.Name, "%d bytes with a stride of %d do not hold %dx%d RGBA pixels", length, stride, w, h)
		}
		area += int64(w) * int64(h)
	}
	if area > int64(o.MaxPixels) {
		return failOption(ErrInvalidInput, "MaxPixels", "the sprites have %d pixels, and the limit is %d; raise it or pack fewer", area, o.MaxPixels)
	}
	return nil
}
