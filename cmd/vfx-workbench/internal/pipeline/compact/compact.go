// Package compact makes an atlas ready to ship: it trims each frame, stores
// equal frames once, and packs them into the pages that take the least memory.
package compact

import (
	"context"
	"crypto/sha256"
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/pngenc"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// maxMipLevels bounds [Options.MipLevels].
const maxMipLevels = 6

// Options are literal; start from [Defaults].
type Options struct {
	MaxSize image.Point // of a page
	// MipLevels is how many reduced levels keep each frame on texels of its own
	// and in step with its canvas.
	MipLevels int
	Smallest  bool // spend longer on the PNGs
}

// Defaults returns options whose result fits every WebGL2 device.
func Defaults() Options { return Options{MaxSize: image.Pt(2048, 2048), MipLevels: 2} }

// block is the side of a texel of the last aligned level, in pixels.
func (o Options) block() int { return 1 << o.MipLevels }

// Check reports an option that is out of range.
func (o Options) Check() error {
	switch side := (atlasformat.Limits{}).WithDefaults().ImageSide; {
	case o.MipLevels < 0 || o.MipLevels > maxMipLevels:
		return advice.Errorf("%s is %d; it must be from 0 to %d", setting.MipLevels, o.MipLevels, maxMipLevels)
	case min(o.MaxSize.X, o.MaxSize.Y) < o.block() || max(o.MaxSize.X, o.MaxSize.Y) > side:
		return advice.Errorf("%s is %dx%d; each side must be from %d to %d", setting.MaxSize, o.MaxSize.X, o.MaxSize.Y, o.block(), side)
	}
	return nil
}

// Result says what became of one atlas.
type Result struct {
	Category                  string
	Frames, Stored            int // listed, and distinct
	Pages                     int
	PageSize                  image.Point
	MemoryBefore, MemoryAfter int64
	Notices                   []advice.Text
}

type file struct {
	name string // below the root
	data []byte
}

// compactAtlas returns the files of a packed atlas, the manifest last. The
// atlas's pixels must be the file's own.
func compactAtlas(ctx context.Context, atlas *loader.Atlas, o Options) (Result, []file, error) {
	result := Result{Category: atlas.Category, MemoryBefore: atlas.TextureBytes()}
	result.Notices = catalog.Warnings(atlas)
	manifest, err := manifestOf(atlas)
	if err != nil {
		return result, nil, err
	}
	pieces, uses, err := cutPieces(ctx, atlas, storedClips(manifest), o)
	if err != nil {
		return result, nil, err
	}
	if result.PageSize, result.Pages, err = arrange(ctx, pieces, o); err != nil {
		return result, nil, err
	}
	result.Stored = len(pieces)
	result.MemoryAfter = 4 * int64(result.PageSize.X) * int64(result.PageSize.Y) * int64(result.Pages)

	files, pages := make([]file, result.Pages), make([]atlasformat.Page, result.Pages)
	for i := range files {
		data, err := drawPage(ctx, pieces, i, result.PageSize, o)
		if err != nil {
			return result, nil, err
		}
		files[i] = file{atlas.Category + "/" + pageName(i, sha256.Sum256(data)), data}
		pages[i] = atlasformat.Page{File: files[i].name, Width: result.PageSize.X, Height: result.PageSize.Y}
	}
	frames := make([][]atlasformat.Frame, len(uses))
	for i, clip := range uses {
		result.Frames += len(clip)
		for _, u := range clip {
			frames[i] = append(frames[i], u.frame())
		}
	}
	data, err := marshalPacked(manifest, pages, frames)
	return result, append(files, file{atlas.Category + atlasformat.Suffix, data}), err
}

func drawPage(ctx context.Context, pieces []*piece, index int, size image.Point, o Options) ([]byte, error) {
	page := texel.NewImage(size.X, size.Y)
	for _, p := range pieces {
		if p.page == index {
			page.Copy(image.Rectangle{Max: p.size()}.Add(p.at), p.Image, image.Point{})
		}
	}
	var options pngenc.Options
	if o.Smallest {
		options.Effort = pngenc.Smallest
	}
	return pngenc.Encode(ctx, page.Pix, page.Width, page.Height, options)
}
