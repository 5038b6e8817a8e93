package loader

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bakestamp"
	"github.com/vfxatlas/vfxatlas/internal/ktx2"
)

// DescribeFile is [LoadFile] without the pixels. The atlas has its clips, and its
// layers say which images a load would fetch and how much memory they would take.
//
// Only the metadata is read, and for a sheet the headers of its pages. So an image
// that is missing or damaged is no error here.
func DescribeFile(ctx context.Context, src Source, name string, opts ...Option) (*Atlas, error) {
	atlas, err := once(ctx, describe, src, name, newOptions(parseAny, opts))
	if err == nil {
		atlas.described = true
	}
	return atlas, err
}

// describe reads the named file and returns its atlas, complete but for the
// pixels and known to be within the limits.
func describe(ctx context.Context, src Source, name string, o options) (*Atlas, error) {
	f, err := open(ctx, src, name)
	if err != nil {
		return outcome(ctx, name, nil, unavailable(err))
	}
	defer f.close()

	var atlas *Atlas
	switch {
	case isPNG(f.head):
		atlas, err = describeImage(name, f.head)
	case ktx2.Is(f.head):
		err = loneKTX2Error(name, f.head)
	case bytes.HasPrefix(f.head, []byte("PK\x03\x04")):
		err = fmt.Errorf("%s is a ZIP, not an atlas's own file; unzip it first", name)
	case isBinary(f.head):
		err = fmt.Errorf("%s is not a kind of file that can be read; give a manifest, a sheet's metadata or a PNG, "+
			"or for vfx-workbench also a TGA, JPEG, WebP, GIF, TIFF, BMP, EXR or video", name)
	default:
		atlas, err = describeMetadata(ctx, src, f, o)
	}
	if err == nil {
		atlas.File = name
		atlas.chooseCodec(o)
		atlas, err = atlas.only(o.only)
	}
	if err == nil {
		err = checkLimits(atlas, o.limits)
	}
	return outcome(ctx, name, atlas, err)
}

// isBinary reports control codes that no text has. Zeros are not among them, since UTF-16 has those.
func isBinary(head []byte) bool {
	marked := bytes.HasPrefix(head, []byte("\xff\xfe")) || bytes.HasPrefix(head, []byte("\xfe\xff"))
	return !marked && (bytes.ContainsAny(head, "\x01\x02\x03\x04\x05\x06\x07\x08\x0e\x0f\x10\x11\x12\x13\x14\x18\x1a\x1c") || bytes.Contains(head, make([]byte, 4)))
}

func metadataBudget(limits atlasformat.Limits) budget {
	return budget{most: limits.MetadataBytes, limit: "MetadataBytes"}
}

func describeMetadata(ctx context.Context, src Source, f *file, o options) (*Atlas, error) {
	data, err := f.readAll(ctx, metadataBudget(o.limits))
	switch {
	case isWebPage(f.head) || isWebPage(data):
		return nil, unavailable(webPageError(locate(src, f.name), "an atlas"))
	case errors.As(err, new(*atlasformat.LimitError)):
		return nil, err
	case err != nil:
		return nil, unavailable(err)
	}
	return o.parse(ctx, src, f.name, data, o)
}

// parser describes the atlas whose metadata is data. The entry points choose
// one, so that a program that calls only Load and Watch links no sheet reader.
type parser func(ctx context.Context, src Source, name string, data []byte, o options) (*Atlas, error)

func parseManifest(_ context.Context, _ Source, name string, data []byte, o options) (*Atlas, error) {
	manifest, err := o.limits.Parse(data)
	if invalid, ok := errors.AsType[*atlasformat.Error](err); ok {
		invalid.File = name
	}
	if err != nil {
		return nil, err
	}
	return describeManifest(name, manifest)
}

func unavailable(cause error) error {
	if errors.As(cause, new(setupError)) {
		return cause
	}
	return advice.Errorf("%w: %w", ErrUnavailable, cause)
}

func describeManifest(name string, m *atlasformat.Manifest) (*Atlas, error) {
	category, named := strings.CutSuffix(path.Base(name), atlasformat.Suffix)
	if !named {
		category = m.Category
	}
	if m.Format == atlasformat.Grid && !atlasformat.ValidName(category) {
		return nil, fmt.Errorf("%s: category %.80q cannot name the images' folder; name the file <category>%s", name, category, atlasformat.Suffix)
	}
	atlas := &Atlas{Category: category, File: name, Manifest: m, Clips: m.Clips()}
	dir := path.Dir(name)
	for i, page := range m.Pages {
		atlas.Layers = append(atlas.Layers, pageLayer(i, path.Join(dir, page.File), page.Width, page.Height))
	}
	if m.Format == atlasformat.Grid {
		for _, l := range m.Layers {
			file := path.Join(dir, category, l.ComponentID+".png")
			atlas.Layers = append(atlas.Layers, Layer{
				Index: l.LayerIndex, File: file, TileSize: l.TileSize, GridCols: l.GridCols, GridRows: l.GridRows,
				record: string(l.Extra(bakestamp.Field)),
			})
		}
	}
	atlas.Motion = describeMotion(atlas, dir)
	return atlas, nil
}

func pageLayer(index int, file string, width, height int) Layer {
	return Layer{Index: index, File: file, TileSize: 1, GridCols: width, GridRows: height}
}

func describeImage(name string, head []byte) (*Atlas, error) {
	size, err := pngSize(head)
	if err != nil {
		return nil, advice.Errorf("%s: %w", name, err)
	}
	id, w, h := strings.TrimSuffix(path.Base(name), path.Ext(name)), size.X, size.Y
	return &Atlas{
		Category: id,
		Layers:   []Layer{pageLayer(0, name, w, h)},
		Clips: []atlasformat.Clip{{
			ID: id, Width: w, Height: h, Pivot: atlasformat.Point{X: float64(w) / 2, Y: float64(h) / 2},
			Frames: []atlasformat.Frame{{W: w, H: h}}, LoopMode: atlasformat.Loop,
			Alpha: atlasformat.Straight, Blend: atlasformat.BlendAlpha, Filter: atlasformat.FilterLinear,
		}},
	}, nil
}
