package ebitenvfx

import (
	"encoding/binary"
	"image"
	"math"
)

// A vertex has room for little, so for anything but the plainest sprite it points to a record on the index
// sheet. There is one for each frame of a clip. It is a row of texels, each of which holds two numbers of 16 bits:
//
//	0     where the next frame's record lies
//	1     the canvas's size
//	2     the top level, and the vectors' range in 256ths with a bias; that is below 0 if they play backward
//	3-5   the cutout of the vectors
//	6...  the cutout of each level
//
// A cutout is its place on its sheet, its size, and its corner on the canvas with a bias.
const (
	recordHead   = 6
	cutoutTexels = 3
	bias         = 1 << 15
	mostCanvas   = 1<<15 - 1
	rangeSteps   = 256
)

func (f *frame) recordTexels() int { return recordHead + cutoutTexels*len(f.art.levels) }

// layOutRecords gives each record its place in a table that is about square, and returns the size of that.
func layOutRecords(clips []Clip) (size image.Point) {
	total, longest := 0, 0
	for _, c := range clips {
		for i := range c.frames {
			total, longest = total+c.frames[i].recordTexels(), max(longest, c.frames[i].recordTexels())
		}
	}
	size.X = max(int(math.Sqrt(float64(total))), longest)
	var at image.Point
	for _, c := range clips {
		for i := range c.frames {
			f := &c.frames[i]
			if at.X+f.recordTexels() > size.X {
				at = image.Pt(0, at.Y+1)
			}
			f.record, at.X = at, at.X+f.recordTexels()
		}
	}
	return image.Pt(size.X, at.Y+1)
}

// writeRecords moves the records to the table's place, and returns its texels. The art must have its place too.
func writeRecords(clips []Clip, table image.Rectangle) []byte {
	texels := make([]byte, 4*table.Dx()*table.Dy())
	for _, c := range clips {
		for i := range c.frames {
			c.frames[i].record = c.frames[i].record.Add(table.Min)
		}
		for i := range c.frames {
			f, reach := &c.frames[i], 0.0
			if f.field.art != nil {
				reach = min(c.model.Motion.Range, (bias-1)/rangeSteps)
				if c.model.Motion.Fields[i].Backward {
					reach = -reach
				}
			}
			pairs := []image.Point{c.frames[(i+1)%len(c.frames)].record, c.model.Texels(), {c.topLevel(f), bias + int(math.Round(reach*rangeSteps))}}
			pairs = append(pairs, f.field.cutout(0)...)
			for n := range f.art.levels {
				pairs = append(pairs, f.cutout(n)...)
			}
			at := f.record.Sub(table.Min)
			for n, pair := range pairs {
				binary.LittleEndian.PutUint32(texels[4*(at.Y*table.Dx()+at.X+n):], uint32(pair.X)|uint32(pair.Y)<<16)
			}
		}
	}
	return texels
}

func (p placed) cutout(n int) []image.Point {
	if p.art == nil {
		return make([]image.Point, cutoutTexels)
	}
	l := &p.art.levels[n]
	return []image.Point{p.art.at.Add(l.cutout.Min), l.cutout.Size(), p.offset.Add(l.corner).Add(image.Pt(bias, bias))}
}
