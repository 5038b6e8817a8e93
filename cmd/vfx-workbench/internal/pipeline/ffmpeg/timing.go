package ffmpeg

import (
	"math"
	"slices"
)

// durations returns how long each frame shows, in milliseconds, from when each starts
// and when the last one ends, in ticks of so many milliseconds.
//
// A container rounds times to its tick, so in WebM 30 frames a second last 33, 34 and
// 33 ms. If one rate explains every time, all frames get exactly its period.
func durations(starts []int64, end int64, tick, statedRate float64) []float64 {
	// In milliseconds. A longer tick counts whole frames, and rounds nothing. A shorter
	// last frame is one whose length the file left out.
	const brief = 2
	n := len(starts)
	gaps := make([]float64, n)
	for i, next := range append(starts[1:n:n], end) {
		gaps[i] = math.Round(1000*float64(max(next-starts[i], 1))*tick) / 1000
	}
	if n == 1 {
		return gaps
	}
	if end <= starts[n-1] || gaps[n-1] < brief {
		gaps[n-1] = gaps[n-2]
	}
	slack := 0.001
	if tick <= brief {
		slack += tick
	}
	span := float64(starts[n-1]-starts[0]) * tick
	for _, rate := range likelyRates(statedRate, 1000*float64(n-1)/span) {
		period := 1000 / rate
		if keepsTime(starts, tick, period, slack) && math.Abs(gaps[n-1]-period) <= max(slack, period/20) {
			return slices.Repeat([]float64{period}, n)
		}
	}
	return gaps
}

// likelyRates returns the rates to try, those that people choose first.
func likelyRates(stated, measured float64) (rates []float64) {
	const ntsc = 1000.0 / 1001 // as in 29.97
	for _, usual := range []float64{math.Round(stated), math.Round(stated/ntsc) * ntsc} {
		if math.Abs(usual-stated) < 1e-4 {
			rates = append(rates, usual)
		}
	}
	rates = append(rates, math.Round(measured), math.Round(measured/ntsc)*ntsc, stated, measured)
	return slices.DeleteFunc(rates, func(rate float64) bool { return !(rate > 0) || math.IsInf(rate, 0) })
}

// keepsTime reports whether each frame starts within slack of its place at that period. A
// file may round each frame's length in place of its start, so a little drift is allowed too.
func keepsTime(starts []int64, tick, period, slack float64) bool {
	const drift = 2e-4 // a fifth of what tells 29.97 from 30
	for i, start := range starts {
		due := float64(i) * period
		if math.Abs(float64(start-starts[0])*tick-due) > slack+min(drift*due, period/4) {
			return false
		}
	}
	return true
}
