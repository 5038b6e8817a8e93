package browser

import (
	"context"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"
)

// Point is a place in the viewport, in CSS pixels.
type Point struct{ X, Y float64 }

// Phone is a tab with a small touch screen. Its touches are the browser's own input,
// and so bring the pointer events, clicks and changes of focus that a finger does.
type Phone struct {
	tb  testing.TB
	tab context.Context
}

// AsPhone gives a tab a touch screen of 412x839.
func AsPhone(tb testing.TB, tab context.Context) Phone { //nolint:revive // the test comes first, as in every helper
	tb.Helper()
	require.NoError(tb, chromedp.Do(tab, chromedp.EmulateViewport(412, 839, chromedp.EmulateMobile, chromedp.EmulateTouch)))
	return Touching(tb, tab)
}

// Touching is for a tab that has a touch screen already.
func Touching(tb testing.TB, tab context.Context) Phone { return Phone{tb, tab} } //nolint:revive // likewise

// Tap touches a point and lets go.
func (p Phone) Tap(at Point) {
	p.tb.Helper()
	p.touch("touchStart", at)
	p.touch("touchEnd")
}

// Swipe slides one finger.
func (p Phone) Swipe(from, to Point) {
	p.tb.Helper()
	p.Slide([]Point{from}, []Point{to})
}

// Slide moves fingers at once, each from its place in from to that in to.
func (p Phone) Slide(from, to []Point) {
	p.tb.Helper()
	const steps = 4
	p.touch("touchStart", from...)
	for step := 1.0; step <= steps; step++ {
		var now []Point
		for i, a := range from {
			now = append(now, Point{a.X + (to[i].X-a.X)*step/steps, a.Y + (to[i].Y-a.Y)*step/steps})
		}
		p.touch("touchMove", now...)
	}
	p.touch("touchEnd")
}

func (p Phone) touch(kind input.DispatchTouchEventType, fingers ...Point) {
	p.tb.Helper()
	event := input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{}}
	for i, at := range fingers {
		event.TouchPoints = append(event.TouchPoints, &input.TouchPoint{X: at.X, Y: at.Y, ID: new(float64(i))})
	}
	_, err := chromedp.Call(p.tab, input.DispatchTouchEvent, event)
	require.NoError(p.tb, err)
}
