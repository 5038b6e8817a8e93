package atlasformat

import (
	"strings"

	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// AnchorKind says how an anchor's place is found.
type AnchorKind string

// The anchor kinds.
const (
	AnchorPivot  AnchorKind = "pivot"  // at the pivot
	AnchorEdge   AnchorKind = "edge"   // from the pivot along Direction to the canvas's edge
	AnchorRadial AnchorKind = "radial" // Radius from the pivot along Direction
)

// Anchor is a named place on a clip where another effect can be attached.
type Anchor struct {
	Kind AnchorKind // required in a manifest
	// Direction is "forward" or "right" (+x, the default), "backward", "back"
	// or "left", "up", or "down".
	Direction   string
	Radius      float64 // in pixels; only AnchorRadial uses it
	LocalOffset Point   // in pixels; added last, whatever the kind

	unknown jsondoc.Value // the user's own fields, which go with it to another name or layer
}

// Anchor returns the named anchor's place on the canvas. It reports false if
// the clip has no such anchor, or if its direction is none of those known.
func (c *Clip) Anchor(name string) (Point, bool) {
	if c == nil {
		return Point{}, false
	}
	anchor, ok := c.Anchors[name]
	if !ok {
		return Point{}, false
	}
	at := c.Pivot
	if anchor.Kind != AnchorPivot {
		var edge, step Point
		switch strings.ToLower(anchor.Direction) {
		case "", "forward", "right":
			edge, step = Point{float64(c.Width), at.Y}, Point{1, 0}
		case "backward", "back", "left":
			edge, step = Point{0, at.Y}, Point{-1, 0}
		case "up":
			edge, step = Point{at.X, 0}, Point{0, -1}
		case "down":
			edge, step = Point{at.X, float64(c.Height)}, Point{0, 1}
		default:
			return Point{}, false
		}
		at = Point{at.X + step.X*anchor.Radius, at.Y + step.Y*anchor.Radius}
		if anchor.Kind == AnchorEdge {
			at = edge
		}
	}
	return Point{at.X + anchor.LocalOffset.X, at.Y + anchor.LocalOffset.Y}, true
}
