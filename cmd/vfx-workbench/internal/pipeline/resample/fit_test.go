package resample

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func painted(size image.Point, paint func(x, y int) [4]byte) Patch {
	p := newPatch(image.Rectangle{Max: size}, size)
	for i := range size.X * size.Y {
		*(*[4]byte)(p.Pix[4*i:]) = paint(i%size.X, i/size.X)
	}
	return p
}

func wholeOf(p Patch) []byte { return p.Cut(image.Rectangle{Max: p.Canvas}).Pix }

func squaredError(a, b Patch) (sum int) {
	other := wholeOf(b)
	for i, v := range wholeOf(a) {
		sum += (int(v) - int(other[i])) * (int(v) - int(other[i]))
	}
	return sum
}

func waves(x, y int) [4]byte {
	v := 120 + 70*math.Sin(float64(x)*0.9)*math.Cos(float64(y)*0.7)
	return [4]byte{byte(v), byte(v / 2), 0, byte(v + 20)}
}

func TestMagnifyFiltersAsATextureUnitDoes(t *testing.T) {
	texels := painted(image.Pt(3, 1), func(x, _ int) [4]byte { return [][4]byte{{200, 0, 40, 200}, {0, 100, 0, 100}, {}}[x] }).Trim(texel.Any)
	assert.Equal(t, []byte{200, 0, 40, 200, 150, 25, 30, 175, 50, 75, 10, 125, 0, 75, 0, 75, 0, 25, 0, 25, 0, 0, 0, 0}, wholeOf(Magnify(texels, image.Pt(6, 1))))
}

func TestFitFindsTheTexelsThatMadeAFrame(t *testing.T) {
	for _, canvas := range []image.Point{{48, 32}, {37, 29}, {100, 17}} {
		texels := painted(image.Pt(24, 16), waves)
		fitted := Fit(Magnify(texels, canvas), texels.Canvas, false)
		assert.Less(t, squaredError(texels, fitted), len(texels.Pix), canvas)
	}
}

func TestFitBeatsAveraging(t *testing.T) {
	frame := painted(image.Pt(64, 64), waves)
	averaged := Patch{Image: texel.Mipmaps(frame.Image, []texel.Region{{Rect: frame.Rect()}}, frame.Canvas, false)[0], Canvas: image.Pt(32, 32)}
	lost := func(p Patch) int { return squaredError(frame, Magnify(p, frame.Canvas)) }
	assert.Less(t, 2*lost(Fit(frame, averaged.Canvas, false)), lost(averaged))
}

func TestFitKeepsEmptySpaceEmptyAndMakesNoLight(t *testing.T) {
	white, glow, shadow := image.Rect(8, 8, 16, 15), image.Rect(32, 8, 40, 16), image.Rect(16, 8, 24, 16)
	frame := painted(image.Pt(48, 24), func(x, y int) [4]byte {
		switch at := image.Pt(x, y); {
		case at.In(white):
			return [4]byte{90, 90, 90, 90}
		case at.In(glow):
			return [4]byte{200, 100, 0, 0}
		case at.In(shadow):
			return [4]byte{0, 0, 0, 255}
		}
		return [4]byte{}
	})
	for _, additive := range []bool{false, true} {
		fitted := Fit(frame, image.Pt(24, 12), additive)
		require.Equal(t, image.Rect(4, 4, 20, 8), fitted.Rect())
		for y := 4; y < 8; y++ {
			for x := 4; x < 20; x++ {
				switch v, at := fitted.Line(y, x, x+1), image.Pt(2*x, 2*y); {
				case at.In(white):
					assert.LessOrEqual(t, v[0], v[3], at)
				case at.In(glow):
					assert.True(t, v[0] > 150 && v[3] == 0, "%v at %v", v, at)
				case at.In(shadow):
					assert.Equal(t, []byte{0, 0, 0}, v[:3], at)
				default:
					assert.Equal(t, []byte{0, 0, 0, 0}, v, at)
				}
			}
		}
	}
}

func TestAFlatFrameStaysFlatAtAnySize(t *testing.T) {
	flat := func(int, int) [4]byte { return [4]byte{10, 20, 30, 255} }
	for _, texels := range []image.Point{{1, 1}, {2, 7}, {12, 6}, {13, 7}} {
		assert.Equal(t, painted(texels, flat), Fit(painted(image.Pt(13, 7), flat), texels, false))
	}
	assert.Empty(t, Magnify(Fit(Patch{Canvas: image.Pt(8, 8)}, image.Pt(4, 4), false), image.Pt(8, 8)).Pix)
}
