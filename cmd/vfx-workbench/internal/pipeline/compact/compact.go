// Package compact makes an atlas ready to ship: it trims each frame, stores
// equal frames once, and packs them into the pages that take the least memory.
// If asked, it first shrinks each clip as far as a quality or a budget allows, and
// afterwards compresses the pages for the GPU.
package compact

import (
	"context"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/pagename"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

type file struct {
	name   string // below the root
	data   []byte
	pixels string // their digest, for a PNG
}

// layout is an atlas's frames, trimmed and placed on pages.
type layout struct {
	clips []atlasformat.Clip // with their frames as listed, on the pages
	paging
	motion paging
}

// paging is the pieces of one texture array, in their places.
type paging struct {
	pieces []*piece
	size   image.Point // of each page
	pages  int
}

func (p paging) bytes(form footprint.Form) int64 { return form.Bytes(p.size.X, p.size.Y, p.pages) }

// draw returns one page, starting from a blank one.
func (p paging) draw(index int, blank func(width, height int) texel.Image) texel.Image {
	page := blank(p.size.X, p.size.Y)
	for _, piece := range p.pieces {
		if piece.page == index {
			page.Copy(piece.rect(), piece.Image, image.Point{})
		}
	}
	return page
}

// layOut stores each clip at its scale. To keep each clip on few
// pages, it may take that share more memory than it has to.
func layOut(ctx context.Context, source *loader.Atlas, clips []atlasformat.Clip, scales []scale, spare float64, o Options) (l layout, err error) {
	atlas, err := shrink(ctx, source, clips, scales, o.Linear)
	if err != nil {
		return l, err
	}
	var uses [][]use
	if l.pieces, uses, err = cutPieces(ctx, atlas, o); err != nil {
		return l, err
	}
	if l.size, l.pages, err = arrange(ctx, l.pieces, spare, o); err != nil {
		return l, err
	}
	l.clips = withFrames(atlas.Clips, uses)
	l.motion, err = layOutMotion(ctx, source, clips, l.clips, o.MaxSize)
	return l, err
}

func withFrames(clips []atlasformat.Clip, uses [][]use) []atlasformat.Clip {
	clips = slices.Clone(clips)
	for i := range clips {
		clips[i].Frames = make([]atlasformat.Frame, len(uses[i]))
		for n, u := range uses[i] {
			clips[i].Frames[n] = u.frame()
		}
	}
	return clips
}

// drawPage returns one page, with the source's own kind of alpha.
func (l layout) drawPage(index int) texel.Image { return l.draw(index, texel.NewImage) }

// files returns the pages in every form, and last the manifest.
func (l layout) files(ctx context.Context, category string, m *atlasformat.Manifest, encoder *pageEncoder) (files []file, err error) {
	files, motionPages, err := l.motionFiles(ctx, category, encoder)
	if err != nil {
		return nil, err
	}
	if encoder.lossy() { // a field in the way is found before the long part
		if _, err := marshalPacked(m, l.standInPages(encoder.Codecs), motionPages, l.clips, encoder.Options); err != nil {
			return nil, err
		}
	}
	pages := make([]atlasformat.Page, l.pages)
	for i := range pages {
		page := l.drawPage(i)
		png, err := encoder.png(ctx, page)
		if err != nil {
			return nil, err
		}
		files = append(files, file{category + "/" + pagename.Of(i, "", png), png, provenance.PixelDigest(page)})
		pages[i] = atlasformat.Page{File: files[len(files)-1].name, Width: l.size.X, Height: l.size.Y}
		compressed, err := encoder.blocks(ctx, l, i, page)
		if err != nil {
			return nil, err
		}
		for n, codec := range encoder.Codecs {
			files = append(files, file{name: category + "/" + pagename.Of(i, codec, compressed[n]), data: compressed[n]})
			pages[i].Codecs.Set(codec, files[len(files)-1].name)
		}
	}
	data, err := marshalPacked(m, pages, motionPages, l.clips, encoder.Options)
	return append(files, file{name: category + atlasformat.Suffix, data: data}), err
}

// standInPages lists the pages before their names are known.
func (l layout) standInPages(codecs []atlasformat.Codec) []atlasformat.Page {
	page := atlasformat.Page{File: "page", Width: l.size.X, Height: l.size.Y}
	for _, codec := range codecs {
		page.Codecs.Set(codec, "page")
	}
	return slices.Repeat([]atlasformat.Page{page}, l.pages)
}
