package ebitenvfx

import "image"

type vec struct{ x, y float32 }

func vecOf(p image.Point) vec { return vec{float32(p.X), float32(p.Y)} }

// box is a rectangle on a canvas, in texels.
type box struct{ low, high vec }

// noBox is inside out, so that it vanishes in a union.
var noBox = box{vec{1e9, 1e9}, vec{-1e9, -1e9}}

func boxOf(r image.Rectangle) box {
	if r.Empty() {
		return noBox
	}
	return box{vecOf(r.Min), vecOf(r.Max)}
}

func (b box) empty() bool { return b.low.x >= b.high.x || b.low.y >= b.high.y }

func (b box) moved(by vec) box {
	return box{vec{b.low.x + by.x, b.low.y + by.y}, vec{b.high.x + by.x, b.high.y + by.y}}
}

func (b box) grown(by float32) box {
	return box{vec{b.low.x - by, b.low.y - by}, vec{b.high.x + by, b.high.y + by}}
}

func (b box) union(c box) box {
	return box{vec{min(b.low.x, c.low.x), min(b.low.y, c.low.y)}, vec{max(b.high.x, c.high.x), max(b.high.y, c.high.y)}}
}

func (b box) within(canvas vec) box {
	return box{vec{max(b.low.x, 0), max(b.low.y, 0)}, vec{min(b.high.x, canvas.x), min(b.high.y, canvas.y)}}
}
