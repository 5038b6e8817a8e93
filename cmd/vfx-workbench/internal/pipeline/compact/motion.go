package compact

import (
	"context"
	"crypto/sha256"
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/motion"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/pagename"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/resample"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// layOutMotion places the vectors of the source's clips on pages of their own, which have no
// mipmaps and no codecs. It gives each of laid, which are those clips as stored, its Motion.
func layOutMotion(ctx context.Context, source *loader.Atlas, clips, laid []atlasformat.Clip, maxSize image.Point) (pages paging, err error) {
	alike, uses := map[look]*piece{}, make([][]use, len(clips))
	for i := range clips {
		if clips[i].Motion == nil {
			continue
		}
		fields, span, err := vectorsAt(ctx, frame.Clip{Clip: &clips[i], Atlas: source}, laid[i].Texels())
		if err != nil {
			return pages, err
		}
		laid[i].Motion = &atlasformat.Motion{Range: span}
		for _, f := range fields {
			if f.Rect().Empty() {
				f.Image = motion.NewImage(1, 1) // the format has no empty rectangle
			} else if f.Width > maxSize.X || f.Height > maxSize.Y {
				return pages, noRoom("the motion vectors of %q need %dx%d px, over the page size; raise %s", clips[i].ID, f.Width, f.Height, setting.MaxSize)
			}
			key := look{hash: sha256.Sum256(f.Pix), size: f.Rect().Size()}
			if alike[key] == nil {
				alike[key] = &piece{Image: f.Image, clip: i}
				pages.pieces = append(pages.pieces, alike[key])
			}
			uses[i] = append(uses[i], use{alike[key], f.At})
		}
	}
	pages.size, pages.pages, err = arrange(ctx, pages.pieces, ungrouped, Options{MaxSize: maxSize})
	for i := range uses {
		for _, u := range uses[i] {
			laid[i].Motion.Fields = append(laid[i].Motion.Fields, atlasformat.MotionField{Frame: u.frame()})
		}
	}
	return pages, err
}

// vectorsAt returns a clip's fields, trimmed, and their range, for a canvas of that many texels.
func vectorsAt(ctx context.Context, clip frame.Clip, texels image.Point) (trimmed []resample.Patch, span float64, err error) {
	for _, f := range clip.Motion.Fields {
		trimmed = append(trimmed, clip.Vectors(f))
	}
	if texels == clip.Texels() {
		return trimmed, clip.Motion.Range, nil
	}
	fields := make([]motion.Field, len(trimmed))
	err = parallel.Each(ctx, len(fields), func(n int) error {
		fields[n] = motion.Load(trimmed[n].Image, trimmed[n].At, clip.Motion.Range).Resized(clip.Texels(), texels)
		return nil
	})
	span, canvas := motion.Range(fields), image.Rectangle{Max: atlasformat.MotionCanvas(texels)}
	for n, f := range fields {
		whole := resample.Patch{Image: texel.NewImage(canvas.Dx(), canvas.Dy()), Canvas: canvas.Max}
		f.Store(whole.Image, canvas, span)
		trimmed[n] = whole.Cut(texel.Moving(whole.Image, canvas))
	}
	return trimmed, span, err
}

// motionFiles returns the pages of vectors, and how the manifest lists them.
func (l layout) motionFiles(ctx context.Context, category string, encoder *pageEncoder) (files []file, pages []atlasformat.Page, err error) {
	for i := range l.motion.pages {
		page := l.motion.draw(i, motion.NewImage)
		png, err := encoder.png(ctx, page)
		if err != nil {
			return nil, nil, err
		}
		files = append(files, file{category + "/" + pagename.OfMotion(i, png), png, provenance.PixelDigest(page)})
		pages = append(pages, atlasformat.Page{File: files[i].name, Width: l.motion.size.X, Height: l.motion.size.Y})
	}
	return files, pages, nil
}
