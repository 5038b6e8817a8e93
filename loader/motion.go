package loader

import (
	"context"
	"fmt"
	"image"
	"math"
	"path"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/internal/bakestamp"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// describeMotion returns the images of a manifest's vectors, or nil if it has none.
func describeMotion(a *Atlas, dir string) *Atlas {
	m, vectors := a.Manifest, &Atlas{Category: a.Category, File: a.File, Manifest: a.Manifest, isMotion: true}
	for i, page := range m.MotionPages {
		vectors.Layers = append(vectors.Layers, pageLayer(i, path.Join(dir, page.File), page.Width, page.Height))
	}
	for i := range m.Layers {
		if l := &m.Layers[i]; l.HasMotion() && !l.IsPacked() {
			vectors.listedAt = append(vectors.listedAt, i)
			vectors.Layers = append(vectors.Layers, Layer{
				Index: len(vectors.Layers), File: path.Join(dir, a.Category, l.ComponentID+atlasformat.MotionSuffix),
				TileSize: atlasformat.MotionCanvas(image.Pt(l.TileSize, 0)).X, GridCols: l.GridCols, GridRows: l.GridRows,
				record: string(l.Extra(bakestamp.Field)),
			})
		}
	}
	if vectors.Layers == nil {
		return nil
	}
	return vectors
}

// fetchMotion fills in the vectors, as the files hold them. One that fails takes its clips
// with it, as any image does. Progress goes on from the images that are done.
func fetchMotion(ctx context.Context, src Source, a *Atlas, o options) error {
	report := o.progress
	o.preparation, o.progress = nil, func(done, total int) {
		if done > 0 {
			report(len(a.Layers)+done, len(a.Layers)+total)
		}
	}
	err := fetchLayers(ctx, src, a.Motion, o)
	for _, failure := range a.Motion.Failed {
		slice := a.Motion.Layers[failure.Position].Index
		lost := func(clip atlasformat.Clip) bool {
			onSlice := func(f atlasformat.MotionField) bool { return f.Layer == slice }
			return clip.Motion != nil && slices.ContainsFunc(clip.Motion.Fields, onSlice)
		}
		failure.Position = 0
		if i := slices.IndexFunc(a.Clips, lost); i >= 0 {
			failure.Position = slices.IndexFunc(a.Layers, func(l Layer) bool { return l.Index == a.Clips[i].Frames[0].Layer })
		}
		a.Failed, a.Clips = append(a.Failed, failure), slices.DeleteFunc(a.Clips, lost)
	}
	a.Motion.Failed = nil
	return err
}

// MotionBounds returns the part of a clip's canvas, in texels, where the vectors from one of
// its frames to the next are not zero. Moved art stays within that and the two frames' own
// bounds. It is empty if nothing moves, or if the atlas lacks the vectors. It reads them all,
// so keep the result.
func (a *Atlas) MotionBounds(clip *atlasformat.Clip, frame int) image.Rectangle {
	if a.Motion == nil || clip.Motion == nil {
		return image.Rectangle{}
	}
	field := clip.Motion.Fields[frame]
	i := slices.IndexFunc(a.Motion.Layers, func(l Layer) bool { return l.Index == field.Layer })
	if i < 0 || a.Motion.Layers[i].Pixels == nil {
		return image.Rectangle{}
	}
	vectors := texel.Image{Pix: a.Motion.Layers[i].Pixels}
	vectors.Width, vectors.Height = a.Motion.Layers[i].Size()
	moving := field.PlacedPart(texel.Moving(vectors, field.Stored()))
	if moving.Empty() {
		return image.Rectangle{}
	}
	const scale = atlasformat.MotionScale // filtering spreads a vector by half of that
	return image.Rectangle{moving.Min.Mul(scale), moving.Max.Mul(scale)}.Inset(-scale / 2).Intersect(image.Rectangle{Max: clip.Texels()})
}

// validateMotion is validate for the vectors. A clip may have some that the atlas lacks.
func (a *Atlas) validateMotion() error {
	if a.Motion == nil {
		return nil
	}
	if a.Motion.Motion != nil || a.Motion.Codec != "" || slices.ContainsFunc(a.Motion.Layers, func(l Layer) bool { return l.Prepared != nil }) {
		return fmt.Errorf("atlas %q: Motion must hold the files' own pixels; do not prepare it, or give it a Codec or a Motion", a.Category)
	}
	if err := a.Motion.validate(); err != nil {
		return advice.Errorf("the Motion of %w", err)
	}
	sizes := map[int]image.Rectangle{}
	for i := range a.Motion.Layers {
		w, h := a.Motion.Layers[i].Size()
		sizes[a.Motion.Layers[i].Index] = image.Rect(0, 0, w, h)
	}
	for i := range a.Clips {
		clip := &a.Clips[i]
		m, canvas := clip.Motion, image.Rectangle{Max: atlasformat.MotionCanvas(clip.Texels())}
		if m != nil && (len(m.Fields) != len(clip.Frames) || !(m.Range > 0 && m.Range < math.MaxFloat32) ||
			slices.ContainsFunc(m.Fields, func(f atlasformat.MotionField) bool {
				return min(f.W, f.H) < 1 || f.Rotation != atlasformat.Upright || !f.Stored().In(sizes[f.Layer]) || !f.Placed().In(canvas)
			})) {
			return fmt.Errorf("atlas %q: clip %q: Motion needs a Range above 0, and for each frame an upright field within the canvas "+
				"and a layer of Atlas.Motion; correct it or set it to nil", a.Category, clip.ID)
		}
	}
	return nil
}
