package atlasformat

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAQuadIsPlacedAboutThePivot(t *testing.T) {
	clip := Clip{Width: 10, Height: 10, Pivot: Point{5, 10}}
	frame := Frame{X: 8, Y: 4, W: 2, H: 4, Rotation: Clockwise, OffsetX: 1, OffsetY: 3}
	assert.Equal(t, [4]Corner{{-4, -7, 0.625, 0.5}, {0, -7, 0.625, 1}, {-4, -5, 0.5, 0.5}, {0, -5, 0.5, 1}}, clip.Quad(frame, 16, 8))
}

func TestEveryViewOfAFrameAgrees(t *testing.T) {
	for _, rotation := range []Rotation{Upright, Clockwise, CounterClockwise, HalfTurn} {
		frame := Frame{X: 7, Y: 11, W: 3, H: 5, Rotation: rotation, OffsetX: 2, OffsetY: 1}
		quad, placed := new(Clip).Quad(frame, 1, 1), frame.Placed()
		assert.Equal(t, placed, frame.PlacedPart(frame.Stored()))
		assert.Zero(t, frame.PlacedPart(image.Rect(8, 12, 8, 14)))
		for y := range placed.Dy() {
			for x := range placed.Dx() {
				// Interpolate at the pixel's centre, as a rasterizer does.
				s, u := (float64(x)+0.5)/float64(placed.Dx()), (float64(y)+0.5)/float64(placed.Dy())
				drawn := image.Pt(
					int(quad[0].U+s*(quad[1].U-quad[0].U)+u*(quad[2].U-quad[0].U)),
					int(quad[0].V+s*(quad[1].V-quad[0].V)+u*(quad[2].V-quad[0].V)))
				at, one := placed.Min.Add(image.Pt(x, y)), image.Rect(0, 0, 1, 1)
				assert.Equal(t, drawn, frame.StoredAt(at), rotation)
				assert.Equal(t, one.Add(at), frame.PlacedPart(one.Add(drawn)), rotation)
			}
		}
	}
}
