package panel

import (
	"image"
	"math"
)

// Icon is a small picture drawn in the colour of text.
type Icon uint8

// The icons.
const (
	NoIcon Icon = iota
	Play
	Pause
	StepBack
	StepForward
	Restart
	Undo
	Redo
	Search
	Warning
	Check
	Cross
	LeftPane
	RightPane
	Replay
	Fade
	Question
	More
	Plus
	Folder
	Hold
	Vectors
	Dropdown
)

// iconSize is the side of an icon in layout pixels, and of the grid below.
const iconSize = 16

// stroke is a line through x, y pairs, with round ends. A filled one is closed.
type stroke struct {
	points []float64
	filled bool
}

func line(points ...float64) stroke  { return stroke{points, false} }
func solid(points ...float64) stroke { return stroke{points, true} }

// arc runs clockwise between two angles in degrees, 0 being to the right.
func arc(x, y, radius, from, to float64) stroke {
	var s stroke
	for step := 0.0; step <= 20; step++ {
		sin, cos := math.Sincos((from + (to-from)*step/20) * math.Pi / 180)
		s.points = append(s.points, x+radius*cos, y+radius*sin)
	}
	return s
}

var window = line(1.5, 2.5, 14.5, 2.5, 14.5, 13.5, 1.5, 13.5, 1.5, 2.5)

var icons = [...][]stroke{
	Play:        {solid(5, 3, 13, 8, 5, 13)},
	Pause:       {solid(4.7, 3.7, 6.3, 3.7, 6.3, 12.3, 4.7, 12.3), solid(9.7, 3.7, 11.3, 3.7, 11.3, 12.3, 9.7, 12.3)},
	StepBack:    {line(10, 3.5, 5.5, 8, 10, 12.5)},
	StepForward: {line(6, 3.5, 10.5, 8, 6, 12.5)},
	Restart:     {line(3.5, 4, 3.5, 12), solid(12.3, 4, 6.5, 8, 12.3, 12)},
	Undo:        {line(5.5, 2.5, 2.5, 5.5, 5.5, 8.5), line(2.5, 5.5, 9.5, 5.5), arc(9.5, 9, 3.5, -90, 90), line(9.5, 12.5, 6, 12.5)},
	Redo:        {line(10.5, 2.5, 13.5, 5.5, 10.5, 8.5), line(13.5, 5.5, 6.5, 5.5), arc(6.5, 9, 3.5, 90, 270), line(6.5, 12.5, 10, 12.5)},
	Search:      {arc(7, 7, 4, 0, 360), line(10, 10, 13.5, 13.5)},
	Warning:     {line(8, 2, 14.5, 13.5, 1.5, 13.5, 8, 2), line(8, 6.5, 8, 8.8), line(8, 11.2, 8, 11.3)},
	Check:       {line(4.5, 8.3, 7, 10.7, 11.5, 5.5)},
	Cross:       {line(4.5, 4.5, 11.5, 11.5), line(11.5, 4.5, 4.5, 11.5)},
	LeftPane:    {window, line(6.5, 2.5, 6.5, 13.5)},
	RightPane:   {window, line(9.5, 2.5, 9.5, 13.5)},
	Replay:      {arc(8, 8, 5, 20, 320), line(13, 2, 13, 5.5, 9.5, 5.5)},
	Fade:        {arc(5.7, 8, 4, 0, 360), arc(10.3, 8, 4, 0, 360)},
	Question:    {arc(8, 5.5, 2.8, 190, 420), line(9.4, 7.9, 8, 9, 8, 10), line(8, 13, 8, 13.1)},
	More:        {arc(3, 8, 0.5, 0, 360), arc(8, 8, 0.5, 0, 360), arc(13, 8, 0.5, 0, 360)},
	Plus:        {line(8, 3.5, 8, 12.5), line(3.5, 8, 12.5, 8)},
	Folder:      {line(1.5, 3.5, 6, 3.5, 7.5, 5.5, 14.5, 5.5, 14.5, 12.5, 1.5, 12.5, 1.5, 3.5)},
	Hold:        {line(4.5, 2.5, 11.5, 2.5, 11.5, 4.5, 4.5, 11.5, 4.5, 13.5, 11.5, 13.5, 11.5, 11.5, 4.5, 4.5, 4.5, 2.5)},
	Vectors:     {arc(4.5, 8, 3, 0, 360), line(5, 8, 14.5, 8), line(11.5, 5, 14.5, 8, 11.5, 11)},
	Dropdown:    {line(4.5, 6.5, 8, 10, 11.5, 6.5)},
}

// rasterize covers each pixel by its distance from the nearest stroke.
func (icon Icon) rasterize(scale float64) *image.Alpha {
	const halfWidth = 0.7
	side := int(math.Round(iconSize * scale))
	mask := image.NewAlpha(image.Rect(0, 0, side, side))
	for i := range mask.Pix {
		x, y, nearest := (float64(i%side)+0.5)/scale, (float64(i/side)+0.5)/scale, math.Inf(1)
		for _, s := range icons[icon] {
			nearest = min(nearest, s.distance(x, y))
		}
		mask.Pix[i] = uint8(255 * min(max((halfWidth-nearest)*scale+0.5, 0), 1))
	}
	return mask
}

func (s stroke) distance(x, y float64) float64 {
	nearest, inside, n := math.Inf(1), false, len(s.points)
	for i := 0; i < n-2 || s.filled && i < n; i += 2 {
		px, py := x-s.points[i], y-s.points[i+1]
		dx, dy := s.points[(i+2)%n]-s.points[i], s.points[(i+3)%n]-s.points[i+1]
		t := min(max((px*dx+py*dy)/(dx*dx+dy*dy), 0), 1)
		nearest = min(nearest, math.Hypot(px-t*dx, py-t*dy))
		if (py < 0) != (py < dy) && px < dx*py/dy {
			inside = !inside
		}
	}
	if s.filled && inside {
		return 0
	}
	return nearest
}
