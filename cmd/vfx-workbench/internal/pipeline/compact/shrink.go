package compact

import (
	"context"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/parallel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/resample"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// shrink returns an atlas of those clips, each at its scale.
// A fitted frame is a layer by itself, after the source's own.
func shrink(ctx context.Context, source *loader.Atlas, clips []atlasformat.Clip, scales []scale, linear bool) (*loader.Atlas, error) {
	atlas := &loader.Atlas{Layers: slices.Clone(source.Layers), Clips: slices.Clone(clips)}
	_, _, nextSlice := source.Size()
	for i := range clips {
		from, to := frame.Clip{Clip: &clips[i], Atlas: source}, &atlas.Clips[i]
		s := scales[i]
		if s.texels == from.Texels() {
			continue
		}
		fitted := make([]resample.Patch, len(from.Frames))
		if err := parallel.Each(ctx, len(fitted), func(n int) error {
			fitted[n] = fit(from, from.Frames[n], s, linear)
			return nil
		}); err != nil {
			return nil, err
		}
		to.TexelSize = atlasformat.Point{X: float64(to.Width) / float64(s.texels.X), Y: float64(to.Height) / float64(s.texels.Y)}
		if s.pixel > 0 {
			to.TexelSize = atlasformat.Point{X: float64(s.pixel), Y: float64(s.pixel)}
			to.TexelOrigin = atlasformat.Point{X: float64(s.origin.X), Y: float64(s.origin.Y)}
		}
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
func fit(clip frame.Clip, f atlasformat.Frame, s scale, linear bool) resample.Patch {
	if s.pixel > 0 {
		return truePixels(clip.View(f), s)
	}
	solve := resample.Fit
	if linear {
		solve = resample.FitLight
	}
	p := solve(clip.Drawn(f, linear), s.texels, clip.Blend == atlasformat.BlendAdditive)
	switch {
	case p.Rect().Empty():
		return p.Cut(image.Rect(0, 0, 1, 1)) // the format has no empty rectangle
	case clip.Alpha != atlasformat.Premultiplied:
		texel.Straighten(p.Pix, linear)
		if !linear {
			restoreColors(p, clip.Upright(f))
		}
	case linear:
		texel.Unlight(p.Pix)
	}
	return p
}

// restoreColors moves each straight texel as near to the colour of the art under it as it can go and still give the
// same bytes when it is multiplied in sRGB. Those say little of thin art's colour, which shows if it is multiplied as light.
func restoreColors(fitted, art resample.Patch) {
	mean := texel.NewImage(fitted.Canvas.X, fitted.Canvas.Y)
	resample.NewScaler(art.Canvas, fitted.Canvas, false, false).Draw(mean, image.Point{}, art.Image, art.Rect().Sub(art.At), image.Point{}.Sub(art.At))
	r := fitted.Rect()
	for y := r.Min.Y; y < r.Max.Y; y++ {
		row, wanted := fitted.Line(y, r.Min.X, r.Max.X), mean.Row(y, r.Min.X, r.Max.X)
		for i, v := range row {
			if alpha := int(row[i|3]); i&3 != 3 && alpha > 0 {
				product := (int(v)*alpha + 127) / 255
				row[i] = byte(min(max(int(wanted[i]), (255*(2*product-1)+2*alpha)/(2*alpha)), 255*(2*product+1)/(2*alpha)))
			}
		}
	}
}

// truePixels takes one pixel from each square of enlarged pixel art.
func truePixels(view frame.View, s scale) resample.Patch {
	p := resample.Patch{Image: texel.NewImage(s.texels.X, s.texels.Y), Canvas: s.texels}
	for y := range p.Height {
		for x := range p.Width {
			v := view.At(image.Pt(x, y).Mul(s.pixel).Add(s.origin))
			copy(p.Row(y, x, x+1), []byte{v.R, v.G, v.B, v.A})
		}
	}
	return p
}
