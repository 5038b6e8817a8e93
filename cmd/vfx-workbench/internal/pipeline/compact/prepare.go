package compact

import (
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/internal/ktx2"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Blocks cannot be prepared when they are loaded, so that is done here, by the
// loader's own code.

// prepare returns an atlas of one page, with the frames that lie on it.
func (l layout) prepare(index int, page texel.Image, how loader.Preparation) (*loader.Atlas, error) {
	atlas := &loader.Atlas{Layers: []loader.Layer{frame.AsLayer(index, page)}}
	for _, clip := range l.clips {
		clip.Frames = slices.DeleteFunc(slices.Clone(clip.Frames), func(f atlasformat.Frame) bool { return f.Layer != index })
		if len(clip.Frames) > 0 {
			atlas.Clips = append(atlas.Clips, clip)
		}
	}
	atlas, err := atlas.Prepare(how)
	if err != nil {
		return nil, err
	}
	for _, p := range l.pieces {
		if p.page == index {
			fillOutBlocks(frame.ImageOf(&atlas.Layers[0]), p.rect())
		}
	}
	return atlas, nil
}

// fillOutBlocks repeats a frame's last texels to the edges of their blocks. Nothing
// draws those, but left clear they would take some of each block's precision.
func fillOutBlocks(m texel.Image, r image.Rectangle) {
	end := roundUp(r.Max, texel.Blocks.BlockSide)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		for x := r.Max.X; x < end.X; x++ {
			copy(m.Row(y, x, x+1), m.Row(y, x-1, x))
		}
	}
	for y := r.Max.Y; y < end.Y; y++ {
		copy(m.Row(y, r.Min.X, end.X), m.Row(y-1, r.Min.X, end.X))
	}
}

// levelsOf returns the levels that a KTX2 page has. Those that no frame reaches are clear.
func levelsOf(page *loader.Layer) []texel.Image {
	levels := []texel.Image{frame.ImageOf(page)}
	for n := range ktx2.ReducedLevels {
		level := texel.NewImage(levels[n].Width/2, levels[n].Height/2)
		if n < len(page.Mipmaps) {
			level.Pix = page.Mipmaps[n].Pix
		}
		levels = append(levels, level)
	}
	return levels
}

// framesOn says where each piece of a prepared page is visible.
func (l layout) framesOn(index int, page *loader.Layer) (frames []ktx2.Frame) {
	for _, p := range l.pieces {
		if p.page == index {
			inPlace := use{p, p.at}.frame() // so that its canvas is the page
			frames = append(frames, ktx2.Frame{
				Stored: p.rect(), Alpha: page.Bounds(inPlace, atlasformat.BlendAlpha), Additive: page.Bounds(inPlace, atlasformat.BlendAdditive),
				AlphaCorners:     page.EmptyCorners(inPlace, atlasformat.BlendAlpha),
				AdditiveCorners:  page.EmptyCorners(inPlace, atlasformat.BlendAdditive),
				WasPremultiplied: l.clips[p.clip].Alpha == atlasformat.Premultiplied,
			})
		}
	}
	return frames
}
