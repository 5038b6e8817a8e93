package imagefile

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func exactSRGB(light float64) float64 {
	if light <= 0.0031308 {
		return 255 * 12.92 * light
	}
	return 255 * (1.055*math.Pow(min(light, 1), 1/2.4) - 0.055)
}

func TestLinearArtIsReadAtItsFullPrecision(t *testing.T) {
	ramp := image.NewNRGBA64(image.Rect(0, 0, 256, 256))
	for v := range 1 << 16 {
		copy(ramp.Pix[8*v:], []byte{byte(v >> 8), byte(v), 0, 0, 255, 255, 0x80, 0x80})
	}
	for _, file := range [][]byte{fixture.PNG(ramp), encodeTIFF(t, ramp)} {
		for _, stops := range []float64{0, 2.5} {
			m, err := DecodeIn(t.Context(), "a.img", file, Light{Space: Linear, Exposure: stops})
			require.NoError(t, err)
			pix, worst := m.Pix, 0.0
			for v := range 1 << 16 {
				worst = max(worst, math.Abs(exactSRGB(float64(v)/0xffff*math.Exp2(stops))-float64(pix[4*v])))
			}
			assert.Less(t, worst, 0.51)
			assert.Equal(t, []byte{0, 0, 255, 128}, pix[:4], "alpha is no light")
		}
	}
}

// everyPair has each colour at each alpha.
func everyPair() texel.Image {
	m := texel.NewImage(256, 256)
	for i := range 1 << 16 {
		copy(m.Pix[4*i:], []byte{byte(i), byte(i), byte(i), byte(i >> 8)})
	}
	return m
}

func TestExposureOfSRGBArtWorksOnLight(t *testing.T) {
	m := texel.Image{Pix: []byte{188, 137, 0, 7}, Width: 1, Height: 1}
	samples{pix: m.Pix, width: 1}.into(m, Light{Exposure: -1})
	assert.InDeltaSlice(t, []byte{137, 99, 0, 7}, m.Pix, 1)

	for _, alpha := range []atlasformat.Alpha{atlasformat.Straight, atlasformat.Premultiplied} {
		m := everyPair()
		samples{pix: m.Pix, width: m.Width}.into(m, Light{Exposure: 1e-6, Alpha: alpha})
		assert.True(t, slices.Equal(everyPair().Pix, m.Pix), "next to no exposure changes nothing when %s", alpha)
	}
}

func TestALinearGameGetsTheRenderedLightBack(t *testing.T) {
	m := everyPair()
	samples{pix: m.Pix, width: m.Width}.into(m, Light{Space: Linear, Alpha: atlasformat.Premultiplied})
	texel.Relight(m.Pix)
	for i := range 1 << 16 {
		if alpha := i >> 8; alpha == 0 || alpha >= 32 { // in between, a byte is too coarse for what lies under the alpha
			require.InDelta(t, exactSRGB(float64(i&255)/255), m.Pix[4*i], 3, "light %d at alpha %d", i&255, alpha)
		}
	}
}

func TestFireOverThinSmokeKeepsItsHueInEveryGame(t *testing.T) {
	for _, light := range []float32{0.1, 0.3, 0.6, 1} {
		for _, alpha := range []float32{0, 0.08, 0.2, 0.5, 1} {
			var got [4]byte
			Light{Space: Linear, Alpha: atlasformat.Premultiplied}.pixel(&got, &[4]float32{light, 0.3 * light, 0.06 * light, alpha}, 1, srgbCurves(), nil)
			assert.InDelta(t, 0.565, float64(got[1])/float64(got[0]), 0.035, "green's share of %v", got)
			assert.InDelta(t, 0.23, float64(got[2])/float64(got[0]), 0.06, "blue's share of %v", got)
			texel.Relight(got[:])
			for c, share := range []float64{1, 0.3, 0.06} {
				assert.InDelta(t, exactSRGB(share*float64(light)), got[c], 4, "light %g at alpha %g in a linear game", light, alpha)
			}
		}
	}
}
