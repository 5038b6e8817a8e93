package ffmpeg

import (
	"image"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRoundedTimesGiveTheirRate(t *testing.T) {
	for _, rate := range []float64{12, 12.5, 24000.0 / 1001, 24, 25, 30000.0 / 1001, 30, 60000.0 / 1001, 60, 120} {
		for _, tick := range []float64{1, 1000.0 / 600, 1000.0 / 90000, 1000 / rate} {
			for _, n := range []int{2, 9, 2000} {
				var starts []int64
				for i := range n {
					starts = append(starts, 7+int64(math.Round(float64(i)*1000/rate/tick)))
				}
				end, want := starts[n-1]+int64(1000/rate/tick+1e-6), slices.Repeat([]float64{1000 / rate}, n)
				if n > 2 || rate != 12.5 { // two frames cannot tell an odd rate from its neighbours
					assert.InDeltaSlice(t, want, durations(starts, end, tick, rate), 1e-9, "%g fps, tick %g, %d frames", rate, tick, n)
				}
				if n == 2000 {
					assert.InDeltaSlice(t, want, durations(starts, starts[n-1], tick, 1000), 1e-9, "unstated %g fps, tick %g", rate, tick)
				}
			}
		}
	}
}

func TestUnevenTimesStayUneven(t *testing.T) {
	assert.Equal(t, []float64{40, 80, 40}, durations([]int64{0, 1, 3}, 4, 40, 25), "a tick of one frame")
	assert.Equal(t, []float64{100, 100, 2000}, durations([]int64{0, 100, 200}, 2200, 1, 10), "a held last frame")
	assert.Equal(t, []float64{100, 40}, durations([]int64{0, 100}, 140, 1, 10))
	assert.Equal(t, []float64{1, 50, 50}, durations([]int64{0, 0, 50}, 0, 1, 0), "no frame lasts no time")
}

func TestLimits(t *testing.T) {
	limits := Limits{Frames: 100, Side: 4096, Pixels: 8 << 20, Bytes: 1 << 30}
	assert.NoError(t, limits.check(image.Pt(1024, 1024), 100))
	assert.ErrorContains(t, limits.check(image.Pt(2, 2), 101), "100 frames")
	assert.ErrorContains(t, limits.check(image.Pt(4096, 4096), 1), "8 megapixels")
	assert.ErrorContains(t, limits.check(image.Pt(2048, 2048), 65), "1 GiB")
}
