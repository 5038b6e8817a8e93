package compact

import (
	"context"
	"crypto/sha256"
	"fmt"
	"image"
	"os"
	"path"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/pagename"
	"github.com/vfxatlas/vfxatlas/internal/ktx2"
	"github.com/vfxatlas/vfxatlas/internal/pngenc"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// pageEncoder turns pages into files.
type pageEncoder struct {
	Options
	known    map[atlasformat.Codec]blocks.Known // from an earlier run
	progress func(texels int)
}

// work returns how much progress a layout's pages will report.
func (o Options) work(l layout) int64 {
	pngs := area(l.size)*int64(l.pages) + area(l.motion.size)*int64(l.motion.pages)
	return pngs + int64(len(o.Codecs))*l.bytes(footprint.Form{Codec: atlasformat.BC7, Mipmaps: true})
}

func (e *pageEncoder) png(ctx context.Context, page texel.Image) ([]byte, error) {
	defer e.progress(page.Width * page.Height)
	var options pngenc.Options
	if e.Smallest {
		options.Effort = pngenc.Smallest
	}
	return pngenc.Encode(ctx, page.Pix, page.Width, page.Height, options)
}

// blocks returns the page's KTX2 file for each codec.
func (e *pageEncoder) blocks(ctx context.Context, l layout, index int, page texel.Image) (files [][]byte, err error) {
	if len(e.Codecs) == 0 {
		return nil, nil
	}
	prepared, err := l.prepare(index, page, loader.Preparation{Linear: e.Linear, Mipmaps: true})
	if err != nil {
		return nil, err
	}
	levels, frames := levelsOf(&prepared.Layers[0]), l.framesOn(index, &prepared.Layers[0])
	for _, codec := range e.Codecs {
		p := ktx2.Page{Header: ktx2.Header{Codec: codec, SRGB: e.Linear, Width: l.size.X, Height: l.size.Y}, Frames: frames, Number: index + 1}
		if p.Source, err = sourceOf(ctx, p.Header, levels); err != nil {
			return nil, err
		}
		const texelsInBlock = 16
		options := blocks.Options{Linear: e.Linear, Known: e.known[codec], Progress: func(blocks int) { e.progress(texelsInBlock * blocks) }}
		for _, level := range levels {
			data, err := blocks.Encode(ctx, codec, level, options)
			if err != nil {
				return nil, err
			}
			p.Levels = append(p.Levels, data)
		}
		file, err := ktx2.Write(p)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

// sourceOf returns a digest of all that a page's blocks depend on.
func sourceOf(ctx context.Context, h ktx2.Header, levels []texel.Image) (string, error) {
	identity, err := blocks.Identity(ctx, h.Codec)
	sum := sha256.New()
	fmt.Fprintln(sum, identity, h.SRGB, h.Width, h.Height)
	for _, level := range levels {
		sum.Write(level.Pix)
	}
	return fmt.Sprintf("%.16x", sum.Sum(nil)), err
}

// knownBlocks learns from the pages that an earlier run left. It prepares their PNGs again, and trusts
// a KTX2 file that is undamaged and says that it was made from just those texels by this encoder.
func knownBlocks(ctx context.Context, root, category string, o Options) map[atlasformat.Codec]blocks.Known {
	known := map[atlasformat.Codec]blocks.Known{}
	if len(o.Codecs) == 0 {
		return known
	}
	earlier, err := loader.Load(ctx, loader.FS(os.DirFS(root)), category, loader.Partial())
	if err != nil || len(earlier.Manifest.Codecs()) == 0 {
		return known // there may be no earlier run
	}
	l := layout{clips: earlier.Clips}
	for _, clip := range l.clips {
		for _, f := range clip.Frames {
			l.pieces = append(l.pieces, &piece{Image: texel.Image{Width: f.W, Height: f.H}, page: f.Layer, at: image.Pt(f.X, f.Y)})
		}
	}
	for i, page := range earlier.Manifest.Pages {
		if !earlier.Layers[i].Loaded() {
			continue
		}
		prepared, err := l.prepare(i, frame.ImageOf(&earlier.Layers[i]), loader.Preparation{Linear: o.Linear, Mipmaps: true})
		if err != nil {
			continue
		}
		levels := levelsOf(&prepared.Layers[0])
		for _, codec := range o.Codecs {
			if known[codec] == nil {
				known[codec] = blocks.Known{}
			}
			if data, whole := readPage(root, page.Codecs.File(codec)); whole {
				learn(ctx, known[codec], data, ktx2.Header{Codec: codec, SRGB: o.Linear, Width: page.Width, Height: page.Height}, levels)
			}
		}
	}
	return known
}

func learn(ctx context.Context, known blocks.Known, data []byte, h ktx2.Header, levels []texel.Image) {
	file, err := ktx2.Parse(data)
	if source, _ := sourceOf(ctx, h, levels); err != nil || file.Source != source {
		return
	}
	for n, level := range levels {
		if data, err := file.Inflate(n, make([]byte, file.LevelBytes(n))); err == nil {
			known.Learn(level, data)
		}
	}
}

// readPage returns a page of the output, and whether it has the content that it is named after.
func readPage(root, name string) (data []byte, whole bool) {
	data, err := guarded.Image.File(filepath.Join(root, name))
	return data, err == nil && pagename.HashIn(path.Base(name)) == pagename.Hash(data)
}
