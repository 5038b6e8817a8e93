package ebitenvfx

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// Batch gathers sprites, and draws them in the order given with few calls. The zero value is
// empty and ready to use. Keep it from frame to frame: it reuses its memory, and then allocates
// nothing. It is for one goroutine at a time.
type Batch struct {
	vertices []ebiten.Vertex // four for each sprite
	runs     []run
}

// run is sprites that one draw call can take.
type run struct {
	sprites  int
	sheets   [slots]*sheet // filled from the start
	blend    ebiten.Blend
	sampling sampling // that its most demanding sprite needs
}

// Add adds a sprite, which shows at the next [Batch.Flush]. The options are read at once, and may
// then be changed for the next. They may be nil, and a clip that is nil or gone adds nothing.
func (b *Batch) Add(clip *Clip, options *DrawOptions) {
	if clip.Model() == nil {
		return
	}
	options = orDefault(options)
	at := sample(clip.model, options)
	f := &clip.frames[at.Frame]
	// sprite.kage describes the two forms that these take.
	how, origin, place, detail := still, f.offset, f.at, vec{-f.size.x, -f.size.y}
	if options.CrossFade && at.Mix > 0 {
		how, origin, place, detail = fading, vec{}, f.record, vec{at.Mix, 0}
		if f.reach != 0 && !options.IgnoreMotion {
			how, detail.y = moving, f.reach
		}
	}
	blend, scale := clip.blend, &options.ColorScale
	if options.Blend != (ebiten.Blend{}) {
		blend = alpha
	}
	visible := &f.boxes[how][blend]
	if visible.high.x == 0 {
		return
	}

	bound := b.bind(f.sheets[:how.sheets()], how, options.Blend)
	// Under premultiplied blending, colour that covers nothing is added.
	r, g, blue, a := scale.R(), scale.G(), scale.B(), scale.A()*float32(additive-blend)
	place.x, place.y = place.x+float32(bound&15*sheetSide), place.y+float32(bound>>4*sheetSide)+clip.flags
	quad := b.nextQuad()
	for i, p := range [4]vec{visible.low, {visible.high.x, visible.low.y}, {visible.low.x, visible.high.y}, visible.high} {
		x, y := options.GeoM.Apply(float64(clip.corner.x+p.x*clip.texel.x), float64(clip.corner.y+p.y*clip.texel.y))
		v := &quad[i]
		v.DstX, v.DstY, v.SrcX, v.SrcY = float32(x), float32(y), p.x-origin.x, p.y-origin.y
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = r, g, blue, a
		v.Custom0, v.Custom1, v.Custom2, v.Custom3 = place.x, place.y, detail.x, detail.y
	}
}

func (b *Batch) nextQuad() *[4]ebiten.Vertex {
	n := len(b.vertices)
	if cap(b.vertices) < n+4 {
		b.vertices = slices.Grow(b.vertices, n+4) // append's smaller steps would leave four times the garbage
	}
	b.vertices = b.vertices[:n+4]
	return (*[4]ebiten.Vertex)(b.vertices[n:])
}

// bind counts a sprite into the last run, or into a new one if it does not fit there. It returns
// the slot of each sheet, in two bits.
func (b *Batch) bind(sheets []*sheet, how sampling, blend ebiten.Blend) int {
	if n := len(b.runs); n > 0 && b.runs[n-1].blend == blend {
		if bound, ok := b.runs[n-1].admit(sheets, how); ok {
			return bound
		}
	}
	b.runs = append(b.runs, run{blend: blend})
	bound, _ := b.runs[len(b.runs)-1].admit(sheets, how) // an empty run has room for any sprite
	return bound
}

func (r *run) admit(sheets []*sheet, how sampling) (bound int, ok bool) {
	slot := 0
	for i, s := range sheets {
		if r.sheets[slot] != s {
			for slot = 0; slot < slots && r.sheets[slot] != s && r.sheets[slot] != nil; {
				slot++
			}
			if slot == slots {
				return 0, false
			}
			r.sheets[slot] = s
		}
		bound |= slot << (2 * i)
	}
	r.sprites, r.sampling = r.sprites+1, max(r.sampling, how)
	return bound, true
}

// mostQuads bounds one call, so that its vertices stay in the cache while Ebitengine copies
// them. Ebitengine joins the calls again.
const mostQuads = 256

var quadIndices = func() (indices []uint16) {
	for i := uint16(0); i < 4*mostQuads; i += 4 {
		indices = append(indices, i, i+1, i+2, i+1, i+3, i+2)
	}
	return indices
}()

// Flush draws the sprites on dst, and empties the batch. Sprites whose atlas has been replaced
// or deallocated since they were added draw nothing.
func (b *Batch) Flush(dst *ebiten.Image) {
	vertices := b.vertices
	for i := range b.runs {
		r := &b.runs[i]
		shader, options := shaderFor(r), ebiten.DrawTrianglesShaderOptions{Blend: r.blend}
		for slot, s := range r.sheets {
			if s == nil {
				break
			}
			options.Images[slot] = s.image
			if s.image == nil {
				collapse(vertices[:4*r.sprites], slot)
			}
		}
		for part := range slices.Chunk(vertices[:4*r.sprites], 4*mostQuads) {
			dst.DrawTrianglesShader(part, quadIndices[:len(part)/4*6], shader, &options)
		}
		vertices = vertices[4*r.sprites:]
	}
	clear(b.runs) // so that a kept batch holds no atlas in memory
	b.vertices, b.runs = b.vertices[:0], b.runs[:0]
}

// collapse takes all area from the sprites whose frame is on the sheet in that slot.
func collapse(vertices []ebiten.Vertex, slot int) {
	for quad := range slices.Chunk(vertices, 4) {
		if int(quad[0].Custom0)/sheetSide%slots == slot {
			clear(quad)
		}
	}
}
