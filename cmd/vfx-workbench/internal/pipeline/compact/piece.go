package compact

import (
	"bytes"
	"context"
	"crypto/sha256"
	"image"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// margin keeps the texels that filtering fades the art into, for a renderer
// that draws no further than a frame's rectangle.
const margin = 1

// piece is a rectangle of pixels that is stored once.
type piece struct {
	texel.Image
	art     image.Point // the top left of what shows, within the piece
	trimmed texel.Edges
	blend   atlasformat.Blend

	clip int // the first that uses it
	page int
	at   image.Point
}

func (p *piece) size() image.Point { return image.Pt(p.Width, p.Height) }

func (p *piece) rect() image.Rectangle { return image.Rectangle{Max: p.size()}.Add(p.at) }

// use is a piece at its place on a canvas.
type use struct {
	*piece
	offset image.Point
}

func (u use) frame() atlasformat.Frame {
	return atlasformat.Frame{Layer: u.page, X: u.at.X, Y: u.at.Y, W: u.Width, H: u.Height, OffsetX: u.offset.X, OffsetY: u.offset.Y}
}

// look is equal for frames whose art is the same wherever it lies. It holds the
// alpha mode because the loader multiplies a stored rectangle once or not at all.
type look struct {
	hash  [sha256.Size]byte
	size  image.Point
	alpha atlasformat.Alpha
}

// cutPieces returns the distinct pieces of an atlas's clips, and one use for each frame.
func cutPieces(ctx context.Context, atlas *loader.Atlas, o Options) (pieces []*piece, uses [][]use, err error) {
	alike := map[look][]*piece{}
	uses = make([][]use, len(atlas.Clips))
	for i := range atlas.Clips {
		clip := frame.Clip{Clip: &atlas.Clips[i], Atlas: atlas}
		if o.lossy() {
			delete(alike, look{}) // or its blank frames would bring in another clip's page
		}
		for n, f := range clip.Frames {
			if err := ctx.Err(); err != nil {
				return nil, nil, err
			}
			view := clip.View(f)
			p := picture{view, clip.Clip, view.Visible(clip.Alpha, clip.Blend)}
			key := p.look()
			u, found := p.share(alike[key])
			if !found {
				u = p.trim(o.block())
				u.clip = i
				if room := o.room(); u.Width > room.X || u.Height > room.Y {
					need := roundUp(u.size(), o.pageStep())
					return nil, nil, noRoom("frame %d of %q needs %dx%d px even when trimmed, over the page size of %dx%d; raise %s, or bake the clip with a smaller %s",
						n, clip.ID, need.X, need.Y, o.MaxSize.X, o.MaxSize.Y, setting.MaxSize, setting.Tile)
				}
				alike[key], pieces = append(alike[key], u.piece), append(pieces, u.piece)
			}
			uses[i] = append(uses[i], u)
		}
	}
	return pieces, uses, nil
}

// picture is one frame of the source. Its rectangles are on the canvas.
type picture struct {
	frame.View
	clip    *atlasformat.Clip
	visible image.Rectangle
}

func (p picture) canvas() image.Rectangle { return image.Rectangle{Max: p.clip.Texels()} }

func (p picture) look() look {
	if p.visible.Empty() {
		return look{}
	}
	straight, additive := p.clip.Alpha != atlasformat.Premultiplied, p.clip.Blend == atlasformat.BlendAdditive
	m := p.Cut(p.visible)
	for v := range slices.Chunk(m.Pix, 4) {
		if straight && v[3] == 0 || additive && v[0]|v[1]|v[2] == 0 {
			clear(v)
		}
	}
	return look{sha256.Sum256(m.Pix), p.visible.Size(), p.clip.Alpha}
}

// share finds, among pieces of the picture's look, one that draws as it does.
func (p picture) share(pieces []*piece) (use, bool) {
	for _, other := range pieces {
		if p.visible.Empty() {
			return use{piece: other}, true
		}
		box := image.Rectangle{Max: other.size()}.Add(p.visible.Min.Sub(other.art))
		// A stored rectangle has one set of mipmaps, made for edges that fade or hold.
		if !box.In(p.canvas()) || texel.Trimmed(box, p.canvas().Max) != other.trimmed {
			continue
		}
		// Black is empty under one blend only.
		if other.blend == p.clip.Blend || bytes.Equal(other.Pix, p.Cut(box).Pix) {
			return use{other, box.Min}, true
		}
	}
	return use{}, false
}

// trim makes a new piece. It grows to whole blocks of the canvas, so that its
// mipmaps average the same pixels in every frame and the art does not shimmer.
// It keeps colour under alpha 0, for renderers that filter straight alpha.
func (p picture) trim(block int) use {
	if p.visible.Empty() {
		return use{piece: &piece{Image: texel.NewImage(1, 1)}} // the format has no empty rectangle
	}
	v := p.visible.Inset(-margin).Intersect(p.canvas())
	box := image.Rectangle{v.Min.Div(block).Mul(block), roundUp(v.Max, block)}.Intersect(p.canvas())
	return use{&piece{Image: p.Cut(box), art: p.visible.Min.Sub(box.Min), trimmed: texel.Trimmed(box, p.canvas().Max), blend: p.clip.Blend}, box.Min}
}

// roundUp returns the least size in whole steps that covers size.
func roundUp(size image.Point, step int) image.Point {
	return size.Add(image.Pt(step-1, step-1)).Div(step).Mul(step)
}
