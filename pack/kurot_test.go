package pack_test

import (
	"encoding/json"
	"image"
	"image/color"
	"os"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/pack"
)

func TestKurotReproducesItsOwnOutput(t *testing.T) {
	data, err := os.ReadFile(corpus.Path(t, "sheets", "kurot", "kui", "kui.json"))
	require.NoError(t, err)
	var sheet struct {
		Frames map[string]struct{ X, Y, W, H int }
	}
	require.NoError(t, json.Unmarshal(data, &sheet))
	require.Len(t, sheet.Frames, 39)
	var sprites []pack.Sprite
	for name, f := range sheet.Frames {
		sprites = append(sprites, solid(name, f.W, f.H))
	}
	o := pack.Kurot()
	o.Trim, o.Extrude, o.Padding, o.Border = false, 2, 4, 4

	r := mustPack(t, o, sprites...)
	assert.Equal(t, image.Pt(512, 512), r.Pages[0].Rect.Size())
	for _, p := range r.Sprites {
		f := sheet.Frames[p.Name]
		assert.Equal(t, image.Rect(f.X, f.Y, f.X+f.W, f.Y+f.H), rectOf(p), p.Name)
	}
}

func TestKurotExamples(t *testing.T) {
	t.Run("one pixel", func(t *testing.T) {
		r := mustPack(t, pack.Kurot(), solid("a", 1, 1))
		assert.Equal(t, image.Pt(4, 4), r.Pages[0].Rect.Size())
		assert.Equal(t, image.Rect(1, 1, 2, 2), rectOf(r.Sprites[0]))
	})
	t.Run("margin", func(t *testing.T) {
		p := mustPack(t, pack.Kurot(), painted("a", 64, 64, image.Rect(7, 12, 61, 53))).Sprites[0]
		assert.Equal(t, [4]int{56, 43, 6, 11}, [4]int{p.Width, p.Height, p.OffsetX, p.OffsetY})
	})
	t.Run("threshold", func(t *testing.T) {
		offset, kept := keptRow(t, with(pack.Kurot(), func(o *pack.Options) { o.AlphaThreshold = 100 }),
			color.NRGBA{A: 1}, nothing, color.NRGBA{A: 200}, color.NRGBA{A: 1}, nothing)
		assert.Equal(t, 1, offset)
		assert.Equal(t, []color.NRGBA{{}, {A: 200}, {A: 1}}, kept)
	})
	t.Run("extrusion and padding", func(t *testing.T) {
		s := solid("a", 2, 2)
		r := mustPack(t, with(pack.Kurot(), func(o *pack.Options) { o.Extrude, o.Padding, o.Border = 2, 1, 1 }), s)
		assert.Equal(t, image.Rect(3, 3, 5, 5), rectOf(r.Sprites[0]))
		assert.Equal(t, image.Pt(16, 16), r.Pages[0].Rect.Size(), "padding counts at the edge too")
		for at, want := range map[int]color.NRGBA{0: nothing, 1: s.Image.NRGBAAt(0, 0), 6: s.Image.NRGBAAt(1, 1), 7: nothing} {
			assert.Equal(t, want, r.Pages[0].NRGBAAt(at, at))
		}
	})
	t.Run("limits", func(t *testing.T) {
		within := func(w, h int) pack.Options {
			return with(pack.Kurot(), func(o *pack.Options) { o.MaxWidth, o.MaxHeight = w, h })
		}
		assert.Equal(t, image.Pt(32, 8), mustPack(t, within(32, 8), solid("a", 29, 3)).Pages[0].Rect.Size())
		assert.Equal(t, image.Pt(32, 8), mustPack(t, within(63, 9), solid("a", 29, 3)).Pages[0].Rect.Size())
		_, err := pack.Pack(ctx, []pack.Sprite{solid("a", 7, 1)}, within(8, 8))
		requireError(t, err, pack.ErrOverflow, `"a"`)

		two := []pack.Sprite{solid("a", 6, 6), solid("b", 6, 6)}
		_, err = pack.Pack(ctx, two, within(8, 8))
		requireError(t, err, pack.ErrOverflow, "one page of 8x8")
		assert.Len(t, mustPack(t, with(within(8, 8), func(o *pack.Options) { o.MultiPage = true }), two...).Pages, 2)
	})
}

func TestKurotOrdersCellsAndSheets(t *testing.T) {
	o := with(pack.Kurot(), func(o *pack.Options) { o.Extrude = 0 })
	r := mustPack(t, o, solid("a", 4, 4), solid("b", 4, 4), solid("c", 8, 2))
	assert.Equal(t, image.Pt(8, 8), r.Pages[0].Rect.Size(), "the squarest sheet of its area")
	assert.Equal(t, []image.Point{{0, 2}, {4, 2}, {0, 0}},
		[]image.Point{rectOf(r.Sprites[0]).Min, rectOf(r.Sprites[1]).Min, rectOf(r.Sprites[2]).Min}, "the longer side, then the name")
	assert.Equal(t, image.Pt(4, 8), mustPack(t, o, solid("a", 4, 4), solid("b", 4, 4)).Pages[0].Rect.Size(), "the narrower sheet")
}

func TestKurotLimitsOnPixelsAndSprites(t *testing.T) {
	attempt := func(pixels int, sprites ...pack.Sprite) error {
		_, err := pack.Pack(ctx, sprites, with(pack.Kurot(), func(o *pack.Options) { o.MaxPixels = pixels }))
		return err
	}
	requireError(t, attempt(15, solid("a", 4, 4)), pack.ErrInvalidInput, "MaxPixels")
	requireError(t, attempt(63, solid("a", 4, 4)), pack.ErrOverflow, "MaxPixels")
	require.NoError(t, attempt(64, solid("a", 4, 4)))

	var many []pack.Sprite
	for i := range 4097 {
		many = append(many, solid(strconv.Itoa(i), 1, 1))
	}
	require.NoError(t, attempt(1<<24, many[:4096]...))
	requireError(t, attempt(1<<24, many...), pack.ErrInvalidInput, "4097 sprites")
}
