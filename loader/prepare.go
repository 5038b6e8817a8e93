package loader

import (
	"context"
	"fmt"
	"image"
	"runtime"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Preparation says how pixels are made ready to draw. They are always
// premultiplied, and each frame's visible bounds are found.
type Preparation struct {
	// Linear multiplies and averages colour as light, for an sRGB texture.
	Linear bool
	// Mipmaps adds reduced levels in which no frame takes from its neighbours.
	Mipmaps bool
	// ConvertsBlocks says, with Linear, that the renderer can also draw texels that were multiplied in sRGB, by
	// converting what it has filtered. Package gpu can. It is then given default blocks, and the scaled PNG
	// pages that go with them, in that form; see [Layer.Prepared].
	ConvertsBlocks bool
}

// converts reports whether the renderer converts what was multiplied in sRGB.
func (p Preparation) converts() bool { return p.Linear && p.ConvertsBlocks }

// suited returns how the atlas's pixels are prepared for a renderer. Frames that were scaled along with default blocks
// were fitted to filtering in sRGB. Filtered as light, they would have bright edges.
func (a *Atlas) suited(p Preparation) Preparation {
	fitted := func(l atlasformat.Layer) bool {
		return l.TexelSize != atlasformat.Point{} && l.Filter != atlasformat.FilterNearest
	}
	if p.converts() && len(a.Manifest.ConvertibleCodecs()) > 0 && slices.ContainsFunc(a.Manifest.Layers, fitted) {
		p.Linear = false
	}
	return p
}

// Prepare returns the atlas with its pixels prepared, and leaves a unchanged.
// Only what is missing is done, so for an atlas loaded with the [Prepare] option
// the result is a itself. Art declared premultiplied is never multiplied again.
// Pixels already prepared for the other colour space are an error.
func (a *Atlas) Prepare(p Preparation) (*Atlas, error) {
	if err := a.validate(); err != nil {
		return nil, err
	}
	ready := true
	for i := range a.Layers {
		l := &a.Layers[i]
		if err := a.checkPreparable(l.Prepared, p); err != nil {
			return nil, err
		}
		ready = ready && l.ready(p)
	}
	if a.pending != nil {
		return a.prepareLater(p)
	}
	if ready {
		return a, nil
	}
	prepared := *a
	prepared.Layers = slices.Clone(a.Layers)
	preparer := newPreparer(a, p)
	return &prepared, eachLayer(context.Background(), a, runtime.GOMAXPROCS(0), func(_ context.Context, i int) error {
		if l := &prepared.Layers[i]; !l.ready(p) {
			if l.Prepared == nil {
				l.Pixels = append(allocate(len(l.Pixels))[:0], l.Pixels...)
			}
			preparer.inPlace(l)
		}
		return nil
	})
}

// checkPreparable reports why pixels that were prepared one way, or not at all,
// cannot be made into what is wanted.
func (a *Atlas) checkPreparable(done *Preparation, wanted Preparation) error {
	switch {
	case done == nil:
	case done.Linear != wanted.Linear && done.Linear != a.suited(wanted).Linear && (a.Codec == "" || !wanted.converts()):
		return fmt.Errorf("atlas %q was prepared with Linear: %t, but is needed with Linear: %t; give loader.Prepare the Preparation of the renderer's options",
			a.Category, done.Linear, wanted.Linear)
	case a.Codec != "" && wanted.Mipmaps && !done.Mipmaps:
		return fmt.Errorf("atlas %q was loaded in %s without its mipmaps, which blocks cannot be given later; load it with the renderer's LoadOption", a.Category, a.Codec)
	}
	return nil
}

// prepareLater is Prepare for pixels that have yet to be fetched.
func (a *Atlas) prepareLater(p Preparation) (*Atlas, error) {
	if a.Codec != "" {
		if err := a.checkPreparable(&Preparation{Linear: a.Manifest.LinearBlocks, Mipmaps: true}, p); err != nil {
			return nil, err
		}
	}
	prepared, how := *a, *a.pending
	prepared.pending, how.preparation = &how, &p
	return &prepared, nil
}

func (l *Layer) ready(p Preparation) bool {
	return !l.Loaded() || l.Prepared != nil && (l.Prepared.Mipmaps || !p.Mipmaps)
}

// frameBounds are the visible parts of a stored frame under each blend.
type frameBounds struct {
	alpha, additive               image.Rectangle
	alphaCorners, additiveCorners [4]int
}

func findBounds(m texel.Image, stored image.Rectangle) frameBounds {
	alpha := texel.Bounds(m, stored, texel.Any)
	additive := texel.Bounds(m, alpha, texel.Color)
	return frameBounds{alpha, additive, texel.Corners(m, alpha, texel.Any), texel.Corners(m, additive, texel.Color)}
}

// Bounds returns the part of one of the layer's frames that shows under a
// blend, in texels on its clip's canvas. It is empty for a blank frame, and the
// whole frame if the layer is not prepared.
func (l *Layer) Bounds(frame atlasformat.Frame, blend atlasformat.Blend) image.Rectangle {
	bounds, ok := l.bounds[frame.Stored()]
	if !ok {
		return frame.Placed()
	}
	r := bounds.alpha
	if blend == atlasformat.BlendAdditive {
		r = bounds.additive
	}
	return frame.PlacedPart(r)
}

// EmptyCorners says how much of [Layer.Bounds] is empty at each corner, clockwise from the top
// left, so that a renderer can draw an octagon and shade fewer pixels. Each number is the leg, in
// texels, of a triangle that can be cut off at 45 degrees. All are 0 if the layer is not prepared.
func (l *Layer) EmptyCorners(frame atlasformat.Frame, blend atlasformat.Blend) (cuts [4]int) {
	bounds := l.bounds[frame.Stored()]
	stored := bounds.alphaCorners
	if blend == atlasformat.BlendAdditive {
		stored = bounds.additiveCorners
	}
	for i := range cuts {
		cuts[i] = stored[(i+int(frame.Rotation))&3]
	}
	return cuts
}

// preparer knows which frames lie on each slice of an atlas.
type preparer struct {
	Preparation
	slice    image.Point
	contents map[int]*contents
}

type contents struct {
	regions       []texel.Region
	seen          map[image.Rectangle]bool
	straight      bool
	premultiplied []image.Rectangle
}

func newPreparer(a *Atlas, p Preparation) *preparer {
	pr := &preparer{Preparation: a.suited(p), contents: map[int]*contents{}}
	pr.slice.X, pr.slice.Y, _ = a.Size()
	for i := range a.Layers {
		pr.contents[a.Layers[i].Index] = &contents{seen: map[image.Rectangle]bool{}}
	}
	for _, clip := range a.Clips {
		for _, frame := range clip.Frames {
			c, rect := pr.contents[frame.Layer], frame.Stored()
			if clip.Alpha == atlasformat.Premultiplied {
				c.premultiplied = append(c.premultiplied, rect)
			} else {
				c.straight = true
			}
			if !c.seen[rect] {
				c.seen[rect] = true
				trimmed := texel.Trimmed(frame.Placed(), clip.Texels())
				c.regions = append(c.regions, texel.Region{Rect: rect, Trimmed: trimmed.Turn(int(frame.Rotation))})
			}
		}
	}
	return pr
}

// inPlace does what l still lacks. It writes to l's pixels only if they are the
// file's own.
func (p *preparer) inPlace(l *Layer) {
	c, m := p.contents[l.Index], texel.Image{Pix: l.Pixels}
	m.Width, m.Height = l.Size()
	if l.Prepared == nil {
		c.premultiply(m, p.Linear)
		l.Prepared = &Preparation{Linear: p.Linear}
		l.bounds = make(map[image.Rectangle]frameBounds, len(c.regions))
		for _, region := range c.regions {
			l.bounds[region.Rect] = findBounds(m, region.Rect)
		}
	}
	if p.Mipmaps {
		l.Mipmaps, l.Prepared = nil, &Preparation{Linear: l.Prepared.Linear, Mipmaps: true}
		for _, level := range texel.Mipmaps(m, c.regions, p.slice, l.Prepared.Linear) {
			l.Mipmaps = append(l.Mipmaps, level.RGBA())
		}
	}
}

// premultiply multiplies all of m but the frames that already are, since a
// packed page may hold both kinds.
func (c *contents) premultiply(m texel.Image, linear bool) {
	if len(c.premultiplied) == 0 {
		texel.Premultiply(m.Pix, linear)
		return
	}
	already := m
	if c.straight {
		already.Pix = slices.Clone(m.Pix)
	}
	if linear {
		texel.Relight(already.Pix)
	}
	if c.straight {
		texel.Premultiply(m.Pix, linear)
		for _, r := range c.premultiplied {
			m.Copy(r, already, r.Min)
		}
	}
}
