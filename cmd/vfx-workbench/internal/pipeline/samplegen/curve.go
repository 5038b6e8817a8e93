package main

import "math"

func lerp(a, b, t float64) float64 { return a + (b-a)*t }
func fract(x float64) float64      { return x - math.Floor(x) }
func square(x float64) float64     { return x * x }

func clamp01(x float64) float64 {
	switch {
	case x < 0:
		return 0
	case x > 1:
		return 1
	}
	return x
}

// smoothstep eases from 0 at from to 1 at to. Either may be the greater.
func smoothstep(from, to, x float64) float64 {
	t := clamp01((x - from) / (to - from))
	return t * t * (3 - 2*t)
}

// bell is 1 at x = 0 and 1/e at x = ±width.
func bell(x, width float64) float64 { return math.Exp(-square(x / width)) }

// arch rises from 0 to 1 and falls back as t runs from 0 to 1.
func arch(t float64) float64 { return 4 * clamp01(t) * (1 - clamp01(t)) }

// coast is the share of its whole path that a body slowed by drag has covered at t.
func coast(t, drag float64) float64 { return 1 - math.Exp(-drag*t) }
