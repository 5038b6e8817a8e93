package loader

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bytesize"
)

// parseAny is the parser for a file that may be a sheet or a manifest.
func parseAny(ctx context.Context, src Source, name string, data []byte, o options) (*Atlas, error) {
	s, err := sheet.Read(name, func(file string) ([]byte, error) {
		if file == name {
			return data, nil
		}
		return readLinked(ctx, src, file, o)
	}, o.limits)
	if errors.Is(err, sheet.ErrManifest) {
		return parseManifest(ctx, src, name, data, o)
	}
	if errors.Is(err, ErrUnavailable) {
		err = errors.New(err.Error()) // a caller's Source must not make a broken sheet look absent
	}
	if err != nil {
		return nil, err
	}
	return describeSheet(ctx, src, s, o)
}

func readLinked(ctx context.Context, src Source, name string, o options) ([]byte, error) {
	f, err := open(ctx, src, name)
	if err != nil {
		return nil, err
	}
	defer f.close()
	data, err := f.readAll(ctx, metadataBudget(o.limits))
	if isWebPage(data) {
		return nil, webPageError(locate(src, name), "a sheet")
	}
	return data, err
}

// describeSheet gives each layer its image's own size, since metadata often has
// none or an old one. Until then, and if the image is unusable, a layer is just
// large enough for its sprites.
func describeSheet(ctx context.Context, src Source, s *sheet.Sheet, o options) (*Atlas, error) {
	name := s.Files[0]
	a := &Atlas{Category: strings.TrimSuffix(path.Base(name), path.Ext(name)), File: name, Sheet: s, Clips: s.Clips(o.fps)}
	pages, oversize := make([]sheetPage, len(s.Pages)), make(chan struct{}, 1)
	for i, page := range s.Pages {
		a.Layers = append(a.Layers, pageLayer(i, path.Join(path.Dir(name), page.File), 1, 1))
	}
	for i := range pages {
		pages[i] = sheetPage{sheet: s, listed: &s.Pages[i], layer: &a.Layers[i], fallbackImage: fallbackImage(a, i)}
	}
	for i := range s.Sprites {
		sprite := &s.Sprites[i]
		p, corner := &pages[sprite.Frame.Layer], sprite.Frame.Stored().Max
		p.sprites = append(p.sprites, sprite)
		p.layer.GridCols, p.layer.GridRows = max(p.layer.GridCols, corner.X), max(p.layer.GridRows, corner.Y)
	}
	wanted, err := a.only(o.only)
	if err == nil {
		err = checkLimits(wanted, o.limits)
	}
	if err != nil {
		return nil, err
	}

	var decoded atomic.Int64
	err = eachLayer(ctx, a, o.workers, func(ctx context.Context, i int) error {
		if !wanted.lists(i) {
			return nil
		}
		l := &a.Layers[i]
		l.fault = pages[i].measure(func(file string) (image.Point, error) {
			return imageSize(ctx, src, file, o.pageFormats, imageBudget(l.byteCount(), o, oversize))
		})
		// Under Watch each file that is opened stays in memory, so stop at the first one past the limit.
		if most := o.limits.DecodedBytes; decoded.Add(min(l.byteCount(), 1<<42)) > most {
			return pastLimit("DecodedBytes", "%s: the images hold more than the limit of %s of pixels; split the sheet", name, bytesize.Brief(most))
		}
		return nil
	})
	for _, p := range pages {
		s.Warnings = append(s.Warnings, p.warnings...)
		for _, sprite := range p.sprites {
			p.fit(&sprite.Frame)
		}
	}
	for _, clip := range a.Clips {
		for i := range clip.Frames {
			pages[clip.Frames[i].Layer].fit(&clip.Frames[i])
		}
	}
	return a, err
}

// fallbackImage returns the PNG that is called as the metadata of page i is, or "" if
// that could as well be another page.
func fallbackImage(a *Atlas, i int) string {
	if len(a.Sheet.Files) != len(a.Layers) {
		return ""
	}
	metadata := a.Sheet.Files[i]
	file := strings.TrimSuffix(strings.TrimSuffix(metadata, path.Ext(metadata)), ".png") + ".png"
	if slices.ContainsFunc(a.Layers, func(l Layer) bool { return l.File == file }) {
		return ""
	}
	return file
}

// sheetPage is a page of a sheet while it is compared with its image.
type sheetPage struct {
	sheet         *sheet.Sheet
	listed        *sheet.Page
	layer         *Layer
	sprites       []*sheet.Sprite
	fallbackImage string
	warnings      []string
}

func (p *sheetPage) warn(format string, args ...any) {
	p.warnings = append(p.warnings, p.sheet.Files[0]+": "+fmt.Sprintf(format, args...))
}

// measure sizes the page and its layer by the image's header.
func (p *sheetPage) measure(sizeOf func(file string) (image.Point, error)) error {
	l, stated := p.layer, image.Pt(p.listed.Width, p.listed.Height)
	differs := func(size image.Point) bool { return stated != size && stated != image.Point{} }
	size, err := sizeOf(l.File)
	// Starling and Phaser are given the image apart from its metadata, so a stale name goes unnoticed there.
	if errors.Is(err, fs.ErrNotExist) && p.fallbackImage != "" {
		if other, otherErr := sizeOf(p.fallbackImage); !errors.Is(otherErr, fs.ErrNotExist) && (otherErr != nil || !differs(other)) {
			own := strings.TrimPrefix(p.fallbackImage, path.Dir(p.sheet.Files[0])+"/")
			p.warn("there is no %s, so %s is read; correct the image's name in the metadata", p.listed.File, own)
			size, err, l.File, p.listed.File = other, otherErr, p.fallbackImage, own
		}
	}
	if err == nil {
		err = p.checkSprites(size)
	}
	if err != nil {
		return err
	}
	if differs(size) {
		p.warn("%s is %dx%d, but is listed as %dx%d; if the sprites look wrong, export both again",
			l.File, size.X, size.Y, stated.X, stated.Y)
	}
	l.blank = findBlankSpot(p.sprites, size)
	l.GridCols, l.GridRows, p.listed.Width, p.listed.Height = size.X, size.Y+l.blank.addedRows, size.X, size.Y
	return nil
}

// checkSprites refuses a sprite that is off the image, and warns of those that overhang it.
func (p *sheetPage) checkSprites(size image.Point) error {
	const remedy = "export the image and its metadata again, together"
	whole, first, overhanging := image.Rectangle{Max: size}, "", 0
	for _, sprite := range p.sprites {
		r := sprite.Frame.Stored()
		if r.In(whole) {
			continue
		}
		fault := fmt.Sprintf("%s is %dx%d, but sprite %.80q reaches %d,%d", p.layer.File, size.X, size.Y, sprite.Name, r.Max.X, r.Max.Y)
		if !r.Overlaps(whole) {
			return fmt.Errorf("%s, and none of it is on the image; %s", fault, remedy)
		}
		first, overhanging = cmp.Or(first, fault), overhanging+1
	}
	if overhanging > 1 {
		first += fmt.Sprintf(" (%d sprites pass the edge)", overhanging)
	}
	if overhanging > 0 {
		p.warn("%s; what is past the edge is read as clear. If that looks wrong, %s", first, remedy)
	}
	return nil
}

// fit trims a frame to the image, and gives a blank one its texel.
func (p *sheetPage) fit(f *atlasformat.Frame) {
	if f.Stored().Empty() {
		at := p.layer.blank.texel()
		f.X, f.Y, f.W, f.H, f.Rotation = at.X, max(at.Y, 0), 1, 1, atlasformat.Upright
		return
	}
	kept := f.Stored().Intersect(image.Rectangle{Max: p.layer.imageSize()})
	offset := f.PlacedPart(kept).Min
	f.W, f.H, f.OffsetX, f.OffsetY = kept.Dx(), kept.Dy(), offset.X, offset.Y
}

func imageSize(ctx context.Context, src Source, name string, formats pageFormats, b budget) (image.Point, error) {
	f, err := open(ctx, src, name)
	if err != nil {
		return image.Point{}, err
	}
	defer f.close()
	if isWebPage(f.head) {
		return image.Point{}, notFound{webPageError(locate(src, name), "an image")}
	}
	if format := formats.of(f); format != nil {
		data, err := f.readAll(ctx, b)
		if err != nil {
			return image.Point{}, err
		}
		size, err := format.size(name, data)
		if err == nil && min(size.X, size.Y) < 1 {
			err = fmt.Errorf("%s is %dx%d, so it has no pixels; export it again", name, size.X, size.Y)
		}
		return size, err
	}
	if !isPNG(f.head) && !strings.EqualFold(path.Ext(name), ".png") {
		remedy := "export the sheet with PNG pages"
		if len(formats) == 0 {
			remedy += ", or give loader.PageFormat a decoder"
		}
		return image.Point{}, fmt.Errorf("%s is not a PNG, nor another kind of page that this program reads; %s", name, remedy)
	}
	size, err := pngSize(f.head)
	if err != nil {
		return image.Point{}, advice.Errorf("%s: %w", name, err)
	}
	return size, nil
}

// notFound makes a web page that a host sent in place of a missing file match fs.ErrNotExist.
type notFound struct{ error }

func (notFound) Is(target error) bool { return target == fs.ErrNotExist }
