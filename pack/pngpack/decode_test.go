package pngpack

import (
	"errors"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/pngdec"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/pack"
)

func TestNamesComeFromFiles(t *testing.T) {
	named := func(opts Options, taken []string, paths ...string) (names []string) {
		files := noiseFiles(len(paths), 1, 1)
		for i := range files {
			files[i].Name = paths[i]
		}
		sprites, err := Decode(t.Context(), files, opts, taken...)
		require.NoError(t, err)
		for _, s := range sprites {
			names = append(names, s.Name)
		}
		return names
	}
	assert.Equal(t, []string{"ui/é.9", "v1.0/bare", ".png"}, named(Tight(), nil, "ui/é.9.PNG", "v1.0/bare", ".png"))
	assert.Equal(t, []string{"a_4", "a_2", "a", "a_3"}, named(Tight(), nil, "a.tga", "a_2.png", "a.gif", "a.png"))
	assert.Equal(t, []string{"a_3"}, named(Tight(), []string{"a", "a_2"}, "a.png"))
	assert.Equal(t, []string{"ui_ok", "ui_ok_2"}, named(Kurot(), nil, "ui/ok.png", "ui_ok.png"))
	assert.Equal(t, "a b", refusal(t, pack.ErrInvalidInput, Kurot(), pngFile("a b.png", fixture.Noise(1, 1, 0))).Sprite)
}

func TestEveryKindOfPNGKeepsItsValues(t *testing.T) {
	box := image.Rect(0, 0, 2, 1)
	for _, m := range []image.Image{
		&image.NRGBA{Pix: []byte{9, 8, 7, 0, 200, 100, 50, 1}, Stride: 8, Rect: box},
		&image.Gray16{Pix: []byte{1, 2, 3, 4}, Stride: 4, Rect: box},
		&image.Paletted{Pix: []byte{1, 0}, Stride: 2, Rect: box, Palette: color.Palette{color.NRGBA{1, 2, 3, 4}, color.NRGBA{5, 6, 7, 255}}},
	} {
		file := pngFile("a.png", m)
		before := slices.Clone(file.Data)
		sprites, err := Decode(t.Context(), []File{file}, Exact())
		require.NoError(t, err)
		assert.Equal(t, fixture.Pixels(m), sprites[0].Image.Pix)
		assert.Equal(t, before, file.Data)
	}
}

func TestABadPNGIsNamed(t *testing.T) {
	good := noiseFiles(1, 8, 8)[0]
	flipped := slices.Clone(good.Data)
	flipped[100] ^= 1
	for what, data := range map[string][]byte{
		"empty": nil, "text": []byte("a picture"), "cut short": good.Data[:90], "flipped": flipped,
		"animated": fixture.Animated(good.Data),
		"too long": append(slices.Clone(good.Data), make([]byte, 32<<20)...),
		"boastful": fixture.Claiming(good.Data, 2800, 2800),
	} {
		e := refusal(t, pack.ErrInvalidPNG, Kurot(), good, File{"bad.png", data}, File{"worse.png", data})
		assert.Equal(t, "bad", e.Sprite, what)
		assert.ErrorContains(t, e, "bad.png: ", what)
		assert.Equal(t, what == "animated", errors.Is(e, pngdec.ErrAnimated), what)
	}
}

func TestHeadersAreCheckedBeforeAnyFileIsDecoded(t *testing.T) {
	good := noiseFiles(1, 8, 8)[0].Data
	broken := File{"broken.png", good[:90]}
	assert.Equal(t, "headless", refusal(t, pack.ErrInvalidPNG, Kurot(), broken, File{"headless.png", good[:20]}).Sprite)
	assert.Equal(t, "huge", refusal(t, pack.ErrInvalidInput, Kurot(), broken, File{"huge.png", fixture.Claiming(good, 4096, 4096)}).Sprite)
}

func TestKurotsLimits(t *testing.T) {
	corpus.Long(t)
	opts := Kurot()
	assert.ErrorContains(t, refusal(t, pack.ErrInvalidInput, opts), "no sprites")
	files := noiseFiles(4097, 1, 1)
	assert.Equal(t, "MaxSprites", refusal(t, pack.ErrInvalidInput, opts, files...).Option)
	sprites, err := Decode(t.Context(), files[1:], opts)
	require.NoError(t, err)
	assert.Len(t, sprites, 4096)

	opts.MaxPixels = 16
	assert.ErrorContains(t, refusal(t, pack.ErrInvalidInput, opts, noiseFiles(1, 17, 1)...), "limit of 16")
	assert.ErrorContains(t, refusal(t, pack.ErrOverflow, opts, noiseFiles(1, 4, 4)...), "16", "the source just fits, but not its sheet")
}
