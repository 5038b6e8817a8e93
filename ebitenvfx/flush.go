package ebitenvfx

import (
	"cmp"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/vfxatlas/vfxatlas/internal/sprite"
)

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
	b.flushes++
	shared.RLock()
	defer shared.RUnlock()
	b.stats = Stats{}
	sprites := b.sprites
	for i := range b.runs {
		r := &b.runs[i]
		b.draw(dst, r, sprites[:r.sprites])
		sprites = sprites[r.sprites:]
	}
	clear(b.sprites) // so that a kept batch holds no atlas in memory
	clear(b.runs)
	b.sprites, b.runs = b.sprites[:0], b.runs[:0]
}

func (b *Batch) draw(dst *ebiten.Image, r *run, sprites []queued) {
	options := ebiten.DrawTrianglesShaderOptions{Blend: r.blend}
	for slot, s := range r.sheets {
		if s != nil {
			// Kage counts from the first image, so that must be there even if all its atlases have gone.
			options.Images[slot] = cmp.Or(s.image, shared.index.image)
		}
	}
	if r.form == general {
		options.Images[slots] = shared.index.image
	}
	shader := r.shader(dst, &options)
	drawn := b.stats.Sprites
	for part := range slices.Chunk(sprites, mostQuads) {
		b.vertices = slices.Grow(b.vertices[:0], 4*len(part))[:4*len(part)]
		quads := 0
		for i := range part {
			if q := &part[i]; !q.frame.held.freed {
				q.writeVertices((*[4]ebiten.Vertex)(b.vertices[4*quads:]), r.form)
				quads++
			}
		}
		if quads > 0 && shader != nil {
			dst.DrawTrianglesShader(b.vertices[:4*quads], quadIndices[:6*quads], shader, &options)
			b.stats.Sprites += quads
		}
	}
	b.stats.DrawCalls += min(b.stats.Sprites-drawn, 1)
}

// writeVertices gives the sprite in the form that direct.kage or general.kage describes.
func (q *queued) writeVertices(quad *[4]ebiten.Vertex, f form) {
	// A point of the canvas is taken to Src by one scale and shift, and to the first two of Custom by another.
	var scale, customScale float32
	var shift, customShift, last vec
	if f == general {
		record := q.frame.record
		scale, last = 1, vec{q.mix, float32(q.look)}
		customShift = vec{float32(uint32(record.X) | (q.slots|uint32(q.frame.crisp)*nearestFlag)*sheetSide), float32(record.Y + q.ramp.rowOrNone()*sheetSide)}
	} else {
		views := q.frame.views
		scale, shift = 1/float32(int(1)<<q.level), views[q.level].origin
		customScale, customShift, last = scale, shift, vec{q.share, float32(q.slots&3) + 4*q.frame.crisp}
		if q.share > 0 {
			customScale, customShift = scale/2, views[q.level+1].origin
		}
	}
	if q.frame.crisp != 0 {
		// Pixels that lie just between texels all take the one to their right or below, as a rasterizer does at an edge.
		shift.x += float32(cmp.Compare(q.across.x+q.across.y, 0)) / 512
		shift.y += float32(cmp.Compare(q.down.x+q.down.y, 0)) / 512
	}
	for i, p := range [4]vec{q.quad.low, {q.quad.high.x, q.quad.low.y}, {q.quad.low.x, q.quad.high.y}, q.quad.high} {
		v := &quad[i]
		v.DstX, v.DstY = q.origin.x+p.x*q.across.x+p.y*q.down.x, q.origin.y+p.x*q.across.y+p.y*q.down.y
		v.SrcX, v.SrcY = shift.x+p.x*scale, shift.y+p.y*scale
		v.ColorR, v.ColorG, v.ColorB, v.ColorA = q.color[0], q.color[1], q.color[2], q.color[3]
		v.Custom0, v.Custom1, v.Custom2, v.Custom3 = customShift.x+p.x*customScale, customShift.y+p.y*customScale, last.x, last.y
	}
}

// The flags that lie above a sprite's three slots.
const (
	movesFlag = 1 << (6 + iota)
	nearestFlag
	fullSizeFlag
)

// A look is the glow in 64ths of a stop with a bias, above the erosion.
const (
	glowSteps = 64
	glowBias  = 16 * glowSteps
	plainLook = glowBias * (sprite.ErosionSteps + 1)
)

// lookOf takes NaN for 0.
func lookOf(glow, erode float32) uint32 {
	if math.IsNaN(float64(glow)) {
		glow = 0
	}
	if math.IsNaN(float64(erode)) {
		erode = 0
	}
	steps := uint32(min(max(glow*glowSteps+glowBias+0.5, 0), 2*glowBias-1))
	return steps*(sprite.ErosionSteps+1) + uint32(sprite.Erosion(erode))
}
