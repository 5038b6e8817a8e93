package ebitenvfx_test

import (
	"image"
	"image/color"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/ebitenvfx"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

type sprite struct {
	clip    *ebitenvfx.Clip
	options ebitenvfx.DrawOptions
}

// crowd returns overlapping sprites of every kind, from that many atlases.
func crowd(t *testing.T, atlases, count int) (sprites []sprite) {
	var clips []*ebitenvfx.Clip
	for i := range atlases {
		loaded := load(t, fixture.Sliding("box"), fixture.Layer{ID: string(rune('a' + i)), Tile: 8 + i, Fields: map[string]any{"filter": "nearest"}})
		if i%2 == 1 {
			loaded = noisy(t, func(c *atlasformat.Clip) { c.Blend = atlasformat.BlendAdditive })
		}
		clips = append(clips, newAtlas(t, loaded).Clips()...)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range count {
		s := sprite{clip: clips[random.IntN(len(clips))]}
		s.options.Age, s.options.CrossFade = time.Duration(random.Int64N(int64(time.Second))), random.IntN(2) == 0
		s.options.GeoM = placed(1, 1, 0, float64(random.IntN(256))+0.25, float64(random.IntN(256))+0.25)
		s.options.ColorScale.ScaleAlpha(random.Float32())
		if i%700 == 699 {
			s.options.Blend = ebiten.BlendCopy
		}
		sprites = append(sprites, s)
	}
	return sprites
}

func drawEach(dst *ebiten.Image, sprites []sprite) {
	for _, s := range sprites {
		ebitenvfx.Draw(dst, s.clip, &s.options)
	}
}

func drawTogether(dst *ebiten.Image, batch *ebitenvfx.Batch, sprites []sprite) {
	for _, s := range sprites {
		batch.Add(s.clip, &s.options)
	}
	batch.Flush(dst)
}

func TestBatchDrawsInTheOrderGiven(t *testing.T) {
	var batch ebitenvfx.Batch
	for _, atlases := range []int{1, 4, 7} { // one call reads four
		sprites, size := crowd(t, atlases, 1500), image.Pt(256, 256)
		want := paint(size, slate, func(dst *ebiten.Image) { drawEach(dst, sprites) })
		requireAlike(t, want, paint(size, slate, func(dst *ebiten.Image) { drawTogether(dst, &batch, sprites) }), 2, atlases)
		requireAlike(t, shot(size, slate, nil, nil), paint(size, slate, batch.Flush), 0, "it has been emptied")
	}
}

func TestBatchTakesMoreVerticesThanAnIndexCanCount(t *testing.T) {
	clips, batch := newAtlas(t, load(t, flat("red", red), flat("green", green))).Clips(), ebitenvfx.Batch{}
	want := image.NewRGBA(image.Rect(0, 0, 200, 100))
	for i := range 200 * 100 {
		batch.Add(clips[i%3%2], &ebitenvfx.DrawOptions{GeoM: placed(0.25, 0.25, 0, float64(i%200), float64(i/200))})
		want.Pix[4*i+i%3%2], want.Pix[4*i+3] = 255, 255
	}
	requireAlike(t, want, paint(want.Rect.Max, none, batch.Flush), 0)
}

func TestAllocatesNothingForASprite(t *testing.T) {
	sprites, dst, batch := crowd(t, 4, 600), ebiten.NewImage(16, 16), &ebitenvfx.Batch{}
	defer dst.Deallocate()
	// Ebitengine's own queue grows now and then, since no frame ends here.
	assert.Less(t, testing.AllocsPerRun(20, func() { drawTogether(dst, batch, sprites) }), 6.0)

	alike := crowd(t, 1, 600)
	for i := range alike {
		alike[i].options.CrossFade = false // or Ebitengine would allocate a command at each change of shader
	}
	assert.Less(t, testing.AllocsPerRun(20, func() { drawEach(dst, alike) }), 6.0)
}

func TestFlushLeavesOutTheSpritesOfAFreedAtlas(t *testing.T) {
	size, colors := image.Pt(16, 4), []color.RGBA{red, blue}
	for freed := range 2 { // either may have the first slot of the call
		var batch ebitenvfx.Batch
		var kept []sprite
		atlases := []*ebitenvfx.Atlas{newAtlas(t, load(t, strip("a", colors))), newAtlas(t, load(t, strip("b", colors)))}
		for i := range 4 {
			// This blend would show even an empty image.
			s := sprite{atlases[i%2].Clips()[0], ebitenvfx.DrawOptions{
				Blend: ebiten.BlendCopy, Age: 20 * ms, CrossFade: i >= 2, GeoM: placed(1, 1, 0, float64(4*i), 0),
			}}
			if batch.Add(s.clip, &s.options); i%2 != freed {
				kept = append(kept, s)
			}
		}
		atlases[freed].Deallocate()
		requireAlike(t, paint(size, slate, func(dst *ebiten.Image) { drawEach(dst, kept) }), paint(size, slate, batch.Flush), 0, freed)
	}
}
