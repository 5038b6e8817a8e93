package motion

import (
	"context"
	"errors"
	"image"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// cloud draws a mottled disc, turned by an angle and moved to the right. Each seed is another mottle.
func cloud(seed uint64, angle, shift float64) texel.Image {
	m, dice := texel.NewImage(70, 62), rand.New(rand.NewPCG(seed, 1))
	var waves [6][3]float64
	for i := range waves {
		waves[i] = [3]float64{dice.Float64() - 0.5, dice.Float64() - 0.5, 6 * dice.Float64()}
	}
	sin, cos := math.Sincos(angle)
	for i := range m.Width * m.Height {
		x, y := float64(i%m.Width)-28-shift, float64(i/m.Width)-30
		x, y = cos*x+sin*y, cos*y-sin*x
		mottle, alpha := 0.5, 255*min(max(18-math.Hypot(x, y), 0)/5, 1)
		for _, w := range waves {
			mottle += math.Sin(w[0]*x+w[1]*y+w[2]) / 12
		}
		copy(m.Pix[4*i:], []byte{byte(alpha * mottle), byte(alpha * mottle * mottle), 0, byte(alpha)})
	}
	return m
}

func drifting(at float64) texel.Image { return cloud(1, 0.15*at, 3*at) }

// clipOf keeps the whole moments of an effect. With dropped, the halves between them are known too.
func clipOf(frames int, effect func(at float64) texel.Image, dropped bool) Clip {
	return Clip{
		Frames: frames, Found: func() {}, Frame: func(i int) texel.Image { return effect(float64(i)) },
		Between: func(_ context.Context, i int) (moments []Moment, _ error) {
			for n := 1; n < 4 && dropped; n++ {
				moments = append(moments, Moment{float32(n) / 4, effect(float64(i) + float64(n)/4)})
			}
			return moments, nil
		},
	}
}

func find(t *testing.T, c Clip) []Field {
	fields, err := c.Find(t.Context())
	require.NoError(t, err)
	require.Len(t, fields, c.Frames)
	return fields
}

// gain is in dB over a cross-fade, at a moment that no field was fitted to.
func gain(f Field, effect func(float64) texel.Image, frame float64) float64 {
	a, b, known := effect(frame), effect(frame+1), effect(frame+0.4)
	return 10 * math.Log10(difference(Field{}.Blend(a, b, 0.4), known)/difference(f.Blend(a, b, 0.4), known))
}

func TestVectorsRebuildTheMomentsBetween(t *testing.T) {
	for dropped, least := range map[bool]float64{true: 15, false: 12} {
		fields := find(t, clipOf(4, drifting, dropped))
		for i, f := range fields[:3] {
			assert.Greater(t, gain(f, drifting, float64(i)), least, "dropped %v, frame %d", dropped, i)
			assert.Zero(t, f.at(0, 0), "far from the art")
		}
		assert.Zero(t, fields[3], "a clip that does not wrap has no way on from its last frame")
	}
}

func TestNothingMovesAcrossACut(t *testing.T) {
	cut := func(at float64) texel.Image {
		if at > 2.6 {
			return cloud(2, 0.02*at, 14+at/2)
		}
		return cloud(1, 0.02*at, at/2)
	}
	for _, dropped := range []bool{true, false} {
		fields := find(t, clipOf(12, cut, dropped))
		assert.Zero(t, fields[2], "dropped %v", dropped)
		assert.NotZero(t, fields[7], "dropped %v", dropped)
	}
}

func TestArtThatIsDrawnAfreshGetsNoVectors(t *testing.T) {
	afresh := func(at float64) texel.Image { return cloud(uint64(4*at), 0, 0) }
	assert.Equal(t, make([]Field, 6), find(t, clipOf(6, afresh, false)))
	pixelArt := clipOf(6, afresh, true)
	pixelArt.PixelArt = true
	assert.Equal(t, make([]Field, 6), find(t, pixelArt))
}

func TestTwoFramesAloneGetVectorsOnlyForAPlainMove(t *testing.T) {
	assert.Greater(t, gain(find(t, clipOf(2, drifting, false))[0], drifting, 0), 12.0)
	bulging := func(at float64) texel.Image {
		m := texel.NewImage(64, 64)
		for i := range 64 * 64 {
			x, y := float64(i%64-32), float64(i/64-32)
			edge := 16 + 4*at*math.Cos(4*math.Atan2(y, x))
			m.Pix[4*i+3] = byte(255 * min(max(edge-math.Hypot(x, y), 0), 1))
		}
		return m
	}
	assert.Zero(t, find(t, clipOf(2, bulging, false))[0])
}

func TestAnySizeOfFrameIsTaken(t *testing.T) {
	for _, size := range []image.Point{{1, 1}, {2, 3}, {5, 5}, {33, 1}, {67, 35}} {
		noise := func(at float64) texel.Image {
			m := texel.NewImage(size.X, size.Y)
			_, _ = rand.NewChaCha8([32]byte{byte(4 * at)}).Read(m.Pix)
			return m
		}
		for _, dropped := range []bool{true, false} {
			c := clipOf(3, noise, dropped)
			c.Wraps = true
			assert.Less(t, Range(find(t, c)), 200.0, size)
		}
	}
}

func TestTheResultIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone := find(t, clipOf(6, drifting, true))
	runtime.GOMAXPROCS(7)
	assert.Equal(t, alone, find(t, clipOf(6, drifting, true)))
}

func TestFindStopsAtAnError(t *testing.T) {
	c, failure := clipOf(4, drifting, true), errors.New("a frame is damaged")
	c.Between = func(context.Context, int) ([]Moment, error) { return nil, failure }
	_, err := c.Find(t.Context())
	assert.ErrorIs(t, err, failure)
}

func TestArtThatNearlyMeetsTheEdgeIsFollowedAsWell(t *testing.T) {
	tight := func(at float64) texel.Image {
		m := texel.NewImage(47, 37)
		m.Copy(m.RGBA().Rect, cloud(1, 0, 10*at), image.Pt(10, 12))
		return m
	}
	assert.Greater(t, gain(find(t, clipOf(2, tight, false))[0], tight, 0), 15.0)
}
