package bc3

import (
	"encoding/binary"
	"slices"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/line"
)

var (
	depths      = [4]int{5, 6, 5, 8}
	fourColors  = line.NewFormat(depths, line.Free, thirds)
	faintColors = line.NewFormat([4]int{5, 5, 5, 8}, line.Free, thirds)
	sixAlphas   = line.NewFormat(depths, line.Free, fifths)
	eightAlphas = line.NewFormat(depths, line.Free, sevenths)
)

// faint is the brightest value in a block whose green gives up its sixth bit. With
// it, a grey of 1 becomes a green of 1, and overlapping sprites get a green rim.
const faint = 16

// Encoder holds the scratch memory for encoding. The zero value is ready for use.
type Encoder struct {
	block  line.Block
	target line.Target
}

// Encode returns a block for the texels. If all colour is 0 it stays so, and an
// alpha that is the same throughout is exact.
func (e *Encoder) Encode(texels *line.Texels) (block [16]byte) {
	e.block.Load(texels)
	binary.LittleEndian.PutUint64(block[8:], e.color(texels))
	wanted := *texels
	if slices.ContainsFunc(texels[:], func(t [4]uint8) bool { return t[3] != texels[0][3] }) {
		var decoded line.Texels
		Decode(&decoded, &block)
		line.Offset(&wanted, &decoded)
		e.block.Load(&wanted)
	}
	binary.LittleEndian.PutUint64(block[:], e.alpha(&wanted))
	return block
}

func (e *Encoder) fit(texels line.Set, channels line.Channels, format *line.Format) (l line.Line) {
	e.target.Aim(&e.block, texels, channels)
	e.target.Fit(format, &l)
	e.target.Improve(format, &l)
	e.target.Polish(format, &l)
	return l
}

// color never puts the lesser endpoint first, and uses only index 0 if they are
// equal. Otherwise some GPUs would read three colours and black, as in BC1.
func (e *Encoder) color(texels *line.Texels) uint64 {
	var l line.Line
	switch {
	case !slices.ContainsFunc(texels[:], isColored):
		l = e.fit(line.All, line.Green, faintColors)
		for i, end := range l.Ends {
			l.Ends[i] = [4]int16{end[1], greenBeside(end[1]), end[1]}
		}
	case slices.ContainsFunc(texels[:], func(t [4]uint8) bool { return max(t[0], t[1], t[2]) > faint }):
		l = e.fit(line.All, line.Color, fourColors)
	default:
		l = e.fit(line.All, line.Color, faintColors)
	}
	if pack565(l.Ends[0]) < pack565(l.Ends[1]) {
		reverse(&l, len(thirds))
	}
	half := pack565(l.Ends[0]) | pack565(l.Ends[1])<<16
	if l.Ends[0] != l.Ends[1] {
		for i, step := range l.Index {
			half |= uint64(indexOf(step, len(thirds))) << (32 + 2*i)
		}
	}
	return half
}

// isColored is false for grey, to within rounding. Channels that are fitted apart would give that green and magenta blotches.
func isColored(t [4]uint8) bool {
	brightest := max(t[0], t[1], t[2])
	return brightest-min(t[0], t[1], t[2]) > min(brightest/16, 2)
}

// greenBeside returns the green of six bits that is nearest to a value of five. It is at most 2 away.
func greenBeside(value int16) int16 { return int16(line.Expand(uint8((int(value)*63+127)/255), 6)) }

func pack565(color [4]int16) uint64 {
	return uint64(color[0]>>3)<<11 | uint64(color[1]>>2)<<5 | uint64(color[2]>>3)
}

// alpha takes the better of eight steps, and six steps beside 0 and 255.
func (e *Encoder) alpha(texels *line.Texels) uint64 {
	var partial line.Set
	for i, texel := range texels {
		if texel[3] != 0 && texel[3] != 255 {
			partial |= 1 << i
		}
	}
	eight := e.fit(line.All, line.Alpha, eightAlphas)
	if eight.Error != 0 && partial != 0 {
		if six := e.fit(partial, line.Alpha, sixAlphas); six.Error <= eight.Error {
			if six.Ends[0][3] > six.Ends[1][3] {
				reverse(&six, len(fifths))
			}
			return packAlpha(&six, len(fifths), texels)
		}
	}
	if eight.Ends[0][3] < eight.Ends[1][3] {
		reverse(&eight, len(sevenths))
	}
	return packAlpha(&eight, len(sevenths), texels)
}

// packAlpha prefers a stored value to a step that rounds to the same, since only the first is alike on all GPUs.
func packAlpha(l *line.Line, steps int, texels *line.Texels) uint64 {
	first, second := uint8(l.Ends[0][3]), uint8(l.Ends[1][3])
	half := uint64(first) | uint64(second)<<8
	for i, step := range l.Index {
		index := indexOf(step, steps)
		switch alpha := texels[i][3]; {
		case alpha == first:
			index = 0
		case alpha == second:
			index = 1
		case alpha == 0 && first <= second:
			index = 6
		case alpha == 255 && first <= second:
			index = 7
		case first == second:
			index = 0
		}
		half |= uint64(index) << (16 + 3*i)
	}
	return half
}

func reverse(l *line.Line, steps int) {
	l.Ends[0], l.Ends[1] = l.Ends[1], l.Ends[0]
	for i, step := range l.Index {
		l.Index[i] = uint8(steps-1) - step
	}
}
