package check

import (
	"image/color"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestAlphaMode(t *testing.T) {
	straight, declared := fields{}, fields{"alpha": "premultiplied"}
	tinted := func(more fields, change func(color.NRGBA) color.NRGBA) fixture.Layer {
		return effect(more, ball(10).with(change), ball(13).with(change))
	}
	only(t, inEveryFormat(t, tinted(straight, multiplied)), "alpha-mode", `set "alpha": "premultiplied"`)
	only(t, inEveryFormat(t, sound("fx", declared)), "alpha-mode", `set "alpha": "straight"`)
	onWhite := disc(16, 16, 9, 0.01).with(func(c color.NRGBA) color.NRGBA { return color.NRGBA{255, 255, 255, c.A} })
	only(t, inEveryFormat(t, effect(declared, onWhite)), "alpha-mode", `set "alpha": "straight"`)
	assert.Empty(t, only(t, asSprites(t, tinted(straight, multiplied)), "alpha-mode").Clip, "once for a whole sheet")

	for name, layer := range map[string]fixture.Layer{
		"straight":      sound("fx", straight),
		"premultiplied": tinted(declared, multiplied),
		"black smoke":   tinted(straight, func(c color.NRGBA) color.NRGBA { return color.NRGBA{A: c.A} }),
		"dark smoke":    tinted(straight, func(c color.NRGBA) color.NRGBA { return color.NRGBA{min(c.A, 20), 0, 0, c.A} }),
		"a shadow": tinted(straight, func(c color.NRGBA) color.NRGBA {
			return color.NRGBA{R: c.A / 255 * 200, A: c.A}
		}),
		"a glow that adds": tinted(declared, func(c color.NRGBA) color.NRGBA {
			c = multiplied(c)
			c.A /= 4
			return c
		}),
		"hard edges":           effect(straight, disc(16, 16, 9, 0.01)),
		"hard edges, declared": effect(declared, disc(16, 16, 9, 0.01)),
	} {
		assert.Empty(t, inEveryFormat(t, layer), name)
	}
}

func TestAlphaModeNamesTheFieldThatASheetHas(t *testing.T) {
	layer := effect(nil, ball(10).with(multiplied), ball(13).with(multiplied))
	for _, format := range sheet.Writable() {
		before, _ := onSheet(t, layer, format, false)
		after, metadata := onSheet(t, layer, format, true)
		field := regexp.MustCompile(`"?(premultiplied|pma)("?: ?true|="true")?`).FindString(metadata)
		require.NotEmpty(t, field, format)
		only(t, before, "alpha-mode", field)
		assert.Empty(t, after, format)
	}
}
