package compact

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/resample"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// texelsAt returns the canvas on which a clip is stored at a scale. Pixel art
// keeps its own, and no clip grows.
func texelsAt(clip *atlasformat.Clip, scale float64) image.Point {
	side := func(pixels int) int { return max(int(math.Round(float64(pixels)*scale)), 1) }
	texels, own := image.Pt(side(clip.Width), side(clip.Height)), clip.Texels()
	if clip.Filter == atlasformat.FilterNearest || texels.X >= own.X && texels.Y >= own.Y {
		return own
	}
	return texels
}

// shrink returns an atlas of those clips, each fitted to a canvas of that many
// texels. A fitted frame is a layer by itself, after the source's own.
func shrink(ctx context.Context, source *loader.Atlas, clips []atlasformat.Clip, texels []image.Point, linear bool) (*loader.Atlas, error) {
	atlas := &loader.Atlas{Layers: slices.Clone(source.Layers), Clips: slices.Clone(clips)}
	_, _, nextSlice := source.Size()
	for i := range clips {
		from, to := frame.Clip{Clip: &clips[i], Atlas: source}, &atlas.Clips[i]
		if texels[i] == from.Texels() {
			continue
		}
		fitted := make([]resample.Patch, len(from.Frames))
		if err := parallel.Each(ctx, len(fitted), func(n int) error {
			fitted[n] = fit(from, from.Frames[n], texels[i], linear)
			return nil
		}); err != nil {
			return nil, err
		}
		to.TexelSize = atlasformat.Point{X: float64(to.Width) / float64(texels[i].X), Y: float64(to.Height) / float64(texels[i].Y)}
		to.Frames = nil
		for _, p := range fitted {
			atlas.Layers = append(atlas.Layers, frame.AsLayer(nextSlice, p.Image))
			to.Frames = append(to.Frames, atlasformat.Frame{Layer: nextSlice, W: p.Width, H: p.Height, OffsetX: p.At.X, OffsetY: p.At.Y})
			nextSlice++
		}
	}
	return atlas, nil
}

// fit keeps the clip's own kind of alpha, so that the manifest still says the same.
func fit(clip frame.Clip, f atlasformat.Frame, texels image.Point, linear bool) resample.Patch {
	solve := resample.Fit
	if linear {
		solve = resample.FitLight
	}
	p := solve(clip.Drawn(f, linear), texels, clip.Blend == atlasformat.BlendAdditive)
	switch {
	case p.Rect().Empty():
		return p.Cut(image.Rect(0, 0, 1, 1)) // the format has no empty rectangle
	case clip.Alpha != atlasformat.Premultiplied:
		texel.Straighten(p.Pix, linear)
	case linear:
		texel.Unlight(p.Pix)
	}
	return p
}
