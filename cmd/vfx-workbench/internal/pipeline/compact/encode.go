package compact

import (
	"context"
	"crypto/sha256"
	"fmt"
	"os"
	"path"
	"path/filepath"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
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
	earlier  map[string]earlierPage // the KTX2 files of an earlier run, by what they were made from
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
	content := sha256.New()
	fmt.Fprintln(content, l.size, e.Linear, frames)
	for _, level := range levels {
		content.Write(level.Pix)
	}
	for _, codec := range e.Codecs {
		identity, err := blocks.Identity(ctx, codec)
		if err != nil {
			return nil, err
		}
		file, err := e.compress(ctx, levels, ktx2.Page{
			Header: ktx2.Header{Codec: codec, SRGB: e.Linear, Width: l.size.X, Height: l.size.Y}, Frames: frames, Number: index + 1,
			Source: fmt.Sprintf("%.16x", sha256.Sum256(fmt.Append(content.Sum(nil), codec, identity))),
		})
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func (e *pageEncoder) compress(ctx context.Context, levels []texel.Image, p ktx2.Page) ([]byte, error) {
	if earlier, ok := e.earlier[p.Source]; ok {
		for _, level := range levels {
			e.progress(level.Width * level.Height)
		}
		return earlier.as(p)
	}
	const texelsInBlock = 16
	options := blocks.Options{Linear: e.Linear, Progress: func(blocks int) { e.progress(texelsInBlock * blocks) }}
	for _, level := range levels {
		data, err := blocks.Encode(ctx, p.Codec, level, options)
		if err != nil {
			return nil, err
		}
		p.Levels = append(p.Levels, data)
	}
	return ktx2.Write(p)
}

type earlierPage struct {
	*ktx2.File
	data []byte
}

// as returns the file for a page with the same blocks, which may have another number.
func (e earlierPage) as(p ktx2.Page) ([]byte, error) {
	if e.Number == p.Number {
		return e.data, nil
	}
	for level := range 1 + ktx2.ReducedLevels {
		data, err := e.Inflate(level, make([]byte, e.LevelBytes(level)))
		if err != nil {
			return nil, err
		}
		p.Levels = append(p.Levels, data)
	}
	return ktx2.Write(p)
}

// earlierPages reads the undamaged KTX2 files that a run left in a folder.
func earlierPages(folder string) map[string]earlierPage {
	pages := map[string]earlierPage{}
	entries, _ := os.ReadDir(folder) // there may be no earlier run
	for _, entry := range entries {
		if name := entry.Name(); pagename.HashIn(name) != "" && path.Ext(name) == ".ktx2" {
			data, _ := guarded.Image.File(filepath.Join(folder, name))
			if parsed, err := ktx2.Parse(data); err == nil && pagename.HashIn(name) == pagename.Hash(data) {
				pages[parsed.Source] = earlierPage{parsed, data}
			}
		}
	}
	return pages
}
