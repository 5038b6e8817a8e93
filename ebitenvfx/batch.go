package ebitenvfx

import (
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// Batch gathers sprites, and draws them in the order given with few calls. The zero value is
// empty and ready to use. Keep it from frame to frame: it reuses its memory, and then allocates
// nothing. It is for one goroutine at a time.
type Batch struct {
	sprites  []queued
	runs     []run
	vertices []ebiten.Vertex
	stats    Stats
	flushes  int
}

// Stats describes what the last Flush drew.
type Stats struct {
	Sprites   int // those with something to show
	DrawCalls int // after Ebitengine has joined them; it may split a very long one
}

// queued is a sprite that waits for its vertices, whose form depends on the rest of its run.
type queued struct {
	frame        *frame
	across, down vec // one texel of the canvas, on the destination
	origin       vec // the canvas's top left there
	color        [4]float32
	quad         box
	level        int32
	share        float32 // of the next level
	mix          float32 // of the next frame
	slots        uint32  // of its sheets, and its flags; see general.kage
	ramp         *Ramp
	look         uint32 // its glow and erosion
}

// run is sprites that one draw call can take.
type run struct {
	sprites  int
	sheets   [slots]*sheet // filled from the start
	form     form          // that its most demanding sprite needs
	blend    ebiten.Blend
	material *Material
	custom   [4]float32
}

// Add adds a sprite, which shows at the next [Batch.Flush]. The options are read at once, and may
// then be changed for the next. They may be nil, and a clip that is nil or gone adds nothing.
func (b *Batch) Add(clip *Clip, options *DrawOptions) {
	if clip.Model() == nil {
		return
	}
	o, n := orDefault(options), len(b.sprites)
	if n == cap(b.sprites) {
		b.sprites = slices.Grow(b.sprites, n+1) // append's smaller steps would leave four times the garbage
	}
	q, at := &b.sprites[:n+1][n], sample(clip.model, o)
	f, blend := &clip.frames[at.Frame], clip.blendFor(o)
	q.frame, q.ramp, q.look, q.slots, q.mix = f, o.Ramp, plainLook, 0, 0
	q.place(clip, &o.GeoM)
	needs := q.chooseLevel(o.DisableMipmaps, blend)
	sheets, count := [slots]*sheet{f.art.sheet}, 1
	if o.CrossFade && at.Mix > 0 {
		needs, q.mix, sheets[1], count = general, at.Mix, f.next.art.sheet, 2
		q.quad = q.quad.union(f.next.views[min(int(q.level), len(f.next.views)-1)].pairs[blend])
		if f.field.art != nil && !o.IgnoreMotion {
			q.quad, q.slots = q.quad.union(f.moving.grown(float32(int(4)<<q.level)).within(f.canvas)), q.slots|movesFlag
			sheets[2], count = f.field.art.sheet, 3
		}
	}
	if o.Ramp != nil || o.Glow != 0 || o.Erode != 0 || o.Material != nil {
		needs, q.look = general, lookOf(o.Glow, o.Erode)
		if o.Material != nil && o.Material.WholeCanvas {
			q.quad = box{high: f.canvas}
		}
	}
	if q.quad.empty() {
		return
	}
	// Under premultiplied blending, colour that covers nothing is added.
	scale := &o.ColorScale
	q.color = [4]float32{scale.R(), scale.G(), scale.B(), scale.A() * float32(additive-blend)}
	q.slots |= b.bind(sheets[:count], needs, o)
	b.sprites = b.sprites[:n+1]
}

func (c *Clip) blendFor(o *DrawOptions) int {
	switch {
	case o.BlendAs == atlasformat.BlendAdditive:
		return additive
	case o.BlendAs == atlasformat.BlendAlpha || o.Blend != ebiten.Blend{}:
		return alpha
	}
	return c.blend
}

func (q *queued) place(clip *Clip, geoM *ebiten.GeoM) {
	a, b, c, d := float32(geoM.Element(0, 0)), float32(geoM.Element(0, 1)), float32(geoM.Element(1, 0)), float32(geoM.Element(1, 1))
	x, y := geoM.Apply(float64(clip.corner.x), float64(clip.corner.y))
	q.across, q.down, q.origin = vec{a * clip.texel.x, c * clip.texel.x}, vec{b * clip.texel.y, d * clip.texel.y}, vec{float32(x), float32(y)}
}

// chooseLevel picks the mipmaps as package gpu does, and the quad. It returns the least form that can draw them.
func (q *queued) chooseLevel(fullSize bool, blend int) form {
	f, needs := q.frame, oneLevel
	area := q.across.x*q.down.y - q.across.y*q.down.x
	// The square of the texels in a pixel, along the direction that has more.
	squared := max(q.across.x*q.across.x+q.down.x*q.down.x, q.across.y*q.across.y+q.down.y*q.down.y) / (area * area)
	q.level, q.share = 0, 0
	if fullSize {
		q.slots = fullSizeFlag
	} else if top := int32(len(f.views) - 1); squared > 1 && top > 0 {
		lod := min(log2(squared)/2, float32(top))
		q.level, needs = int32(lod), twoLevels
		q.share = lod - float32(q.level)
	}
	q.quad = f.views[q.level].alone[blend]
	if q.share > 0 {
		q.quad = f.views[q.level].pairs[blend]
	}
	const mostSquared = 32 * 32 // beyond that, a rounded corner could take a lookup past the art's margin
	if !(squared < mostSquared) && (q.level == 0 || q.share == 0) || f.art.tight {
		return general
	}
	return needs
}

// log2 is within 0.0002, for a number above 0.
func log2(v float32) float32 {
	bits := math.Float32bits(v)
	x := math.Float32frombits(bits&(1<<23-1)|127<<23) - 1
	return float32(int32(bits>>23)-127) + x*(1.438069+x*(-0.674667+x*(0.317000-0.080402*x)))
}

// bind counts a sprite into the last run, or into a new one if it does not fit there. It returns
// the slot of each sheet, in two bits.
func (b *Batch) bind(sheets []*sheet, needs form, o *DrawOptions) uint32 {
	if n := len(b.runs); n > 0 {
		if r := &b.runs[n-1]; r.blend == o.Blend && r.material == o.Material && (o.Material == nil || r.custom == o.Custom) {
			if bound, ok := r.admit(sheets, needs); ok {
				return bound
			}
		}
	}
	b.runs = append(b.runs, run{blend: o.Blend, material: o.Material, custom: o.Custom})
	bound, _ := b.runs[len(b.runs)-1].admit(sheets, needs) // an empty run has room for any sprite
	return bound
}

func (r *run) admit(sheets []*sheet, needs form) (bound uint32, ok bool) {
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
		bound |= uint32(slot) << (2 * i)
	}
	r.sprites, r.form = r.sprites+1, max(r.form, needs)
	return bound, true
}

// Stats returns the figures of the last Flush.
func (b *Batch) Stats() Stats { return b.stats }
