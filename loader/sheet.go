package loader

import (
	"context"
	"errors"
	"fmt"
	"image"
	"io/fs"
	"path"
	"strings"
	"sync/atomic"

	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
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
	for i, page := range s.Pages {
		a.Layers = append(a.Layers, pageLayer(i, path.Join(path.Dir(name), page.File), 1, 1))
	}
	for _, sprite := range s.Sprites {
		l, corner := &a.Layers[sprite.Frame.Layer], sprite.Frame.Stored().Max
		l.GridCols, l.GridRows = max(l.GridCols, corner.X), max(l.GridRows, corner.Y)
	}
	if err := checkLimits(a, o.limits); err != nil {
		return nil, err
	}

	warnings := make([][]string, len(a.Layers))
	var decoded atomic.Int64
	err := eachLayer(ctx, a, o.workers, func(ctx context.Context, i int) error {
		l := &a.Layers[i]
		warnings[i], l.fault = a.measure(ctx, src, i)
		// A watch keeps each file that it opens, so stop as soon as there is too much.
		if most := o.limits.DecodedBytes; decoded.Add(min(l.byteCount(), 1<<42)) > most {
			return pastLimit("DecodedBytes", "%s: the images hold more than the limit of %s of pixels; split the sheet", name, bytesize.Brief(most))
		}
		return nil
	})
	for _, list := range warnings {
		s.Warnings = append(s.Warnings, list...)
	}
	return a, err
}

// measure sizes layer i and its page by the image's header.
func (a *Atlas) measure(ctx context.Context, src Source, i int) (warnings []string, err error) {
	l, page := &a.Layers[i], &a.Sheet.Pages[i]
	size, err := imageSize(ctx, src, l.File)
	// Starling itself never reads imagePath, so exports with a stale one are common.
	if own := a.Category + ".png"; a.Sheet.Format == sheet.Starling && errors.Is(err, fs.ErrNotExist) {
		file := path.Join(path.Dir(a.File), own)
		if other, otherErr := imageSize(ctx, src, file); !errors.Is(otherErr, fs.ErrNotExist) {
			warnings = append(warnings, fmt.Sprintf("%s: there is no %s, so %s is read; correct imagePath", a.File, page.File, own))
			size, err, l.File, page.File = other, otherErr, file, own
		}
	}
	if err != nil {
		return warnings, err
	}
	if l.GridCols > size.X || l.GridRows > size.Y {
		for _, sprite := range a.Sheet.Sprites {
			if r := sprite.Frame.Stored(); sprite.Frame.Layer == i && !r.In(image.Rectangle{Max: size}) {
				return warnings, fmt.Errorf("%s is %dx%d, but sprite %q reaches %d,%d; export the image and its metadata again, together",
					l.File, size.X, size.Y, sprite.Name, r.Max.X, r.Max.Y)
			}
		}
	}
	if stated := image.Pt(page.Width, page.Height); stated != size && stated != (image.Point{}) {
		warnings = append(warnings, fmt.Sprintf("%s: %s is %dx%d, but is listed as %dx%d; if the sprites look wrong, export both again",
			a.File, l.File, size.X, size.Y, stated.X, stated.Y))
	}
	l.GridCols, l.GridRows, page.Width, page.Height = size.X, size.Y, size.X, size.Y
	return warnings, nil
}

func imageSize(ctx context.Context, src Source, name string) (image.Point, error) {
	f, err := open(ctx, src, name)
	if err != nil {
		return image.Point{}, err
	}
	defer f.close()
	if isWebPage(f.head) {
		return image.Point{}, absent{webPageError(locate(src, name), "a PNG")}
	}
	if !isPNG(f.head) && !strings.EqualFold(path.Ext(name), ".png") {
		return image.Point{}, fmt.Errorf("%s is not a PNG, and only PNG pages can be loaded; pack or export the sheet with PNG pages", name)
	}
	size, err := pngSize(f.head)
	if err != nil {
		return image.Point{}, fmt.Errorf("%s: %w", name, err)
	}
	return size, nil
}

// absent is a host's way of saying that there is no such file.
type absent struct{ error }

func (absent) Is(target error) bool { return target == fs.ErrNotExist }
