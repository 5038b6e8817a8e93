package atlasformat

import "image"

// Motion is a clip's motion vectors. With them a cross-fade moves the two frames toward
// each other before it mixes them, and so shows no ghosts. At mix t between frames A and B:
//
//	out(x) = (1-t) * A(x - t*u(x)) + t * B(x + (1-t)*v(x))
//
// The vectors lie in a texture array of their own, as RGBA8 that is never premultiplied or
// converted from sRGB. A texel holds u in red and green and v in blue and alpha, each as
// (byte-128)/127 of the Range, with y down.
type Motion struct {
	Range  float64       // the longest move, in texels of the clip; above 0
	Fields []MotionField // for each of the clip's Frames, the vectors from it to the next
}

// MotionScale is how many texels of a clip, across and down, share one texel of its vectors.
const MotionScale = 4

// MotionSuffix ends the name of a grid layer's image of vectors; the layer's id comes before it.
const MotionSuffix = ".motion.png"

// MotionField says where the vectors between two frames lie in their texture array. It is never
// rotated, and its offset counts in steps of [MotionScale]. Filter it linearly. Past a trimmed
// edge the vectors are zero, and past the canvas's edge the last one holds.
type MotionField struct {
	Frame
	Backward bool // the clip plays this pair from B to A; [Motion.Weights] allows for that
}

// Weights says how far to move the lookups at a mix from one frame to the next. With u and v
// decoded to the range from -1 to 1, read the frame at x + w[0]*u + w[1]*v and the next at
// x + w[2]*u + w[3]*v, in texels of the clip.
func (m *Motion) Weights(frame int, mix float32) (w [4]float32) {
	gone, left := mix*float32(m.Range), (1-mix)*float32(m.Range)
	if m.Fields[frame].Backward {
		return [4]float32{0, gone, -left, 0}
	}
	return [4]float32{-gone, 0, 0, left}
}

// MotionCanvas returns the size, in texels of vectors, that covers a canvas of that many texels.
func MotionCanvas(texels image.Point) image.Point {
	return texels.Add(image.Pt(MotionScale-1, MotionScale-1)).Div(MotionScale)
}

// HasMotion reports whether the layer has motion vectors.
func (l *Layer) HasMotion() bool { return l.MotionRange > 0 }

// motion returns the fields for frames that play in that order. A grid's lie on that slice.
func (l *Layer) motion(order []int, slice int) *Motion {
	if !l.HasMotion() || l.IsPacked() && len(l.MotionFrames) != l.FrameCount {
		return nil
	}
	m, tile := &Motion{l.MotionRange, make([]MotionField, len(order))}, MotionCanvas(image.Pt(l.TileSize, 0)).X
	for i, stored := range order {
		pair, backward := l.pair(i, stored)
		m.Fields[i].Backward = backward
		if l.IsPacked() {
			m.Fields[i].Frame = l.MotionFrames[pair]
		} else {
			m.Fields[i].Frame = l.cell(pair, slice, tile)
		}
	}
	return m
}

// pair returns the earlier of the two stored frames that mix while the i'th to play does.
func (l *Layer) pair(i, stored int) (first int, backward bool) {
	if l.Direction == Reverse || l.Direction == PingPong && i >= l.FrameCount-1 {
		return (stored + l.FrameCount - 1) % l.FrameCount, true
	}
	return stored, false
}
