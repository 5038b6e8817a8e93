package bc7

import "github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks/line"

// solid stores one colour exactly, in mode 5. Its alpha has all 8 bits. Its colour
// has 7, but a value that they miss lies a third of the way from the nearest code to the next.
func solid(texel [4]uint8) [16]byte {
	e := encoding{shape: shape{mode: 5}}
	color, alpha := &e.lines[0], &e.lines[1]
	for c, value := range texel[:3] {
		low, high := line.Expand(value>>1, 7), line.Expand(value>>1, 7)
		switch {
		case low < value:
			high = line.Expand(value>>1+1, 7)
		case low > value:
			high = line.Expand(value>>1-1, 7)
		}
		color.Ends[0][c], color.Ends[1][c] = int16(low), int16(high)
	}
	if color.Ends[0] != color.Ends[1] {
		for i := range color.Index {
			color.Index[i] = 1
		}
	}
	alpha.Ends[0][3], alpha.Ends[1][3] = int16(texel[3]), int16(texel[3])
	return e.pack()
}
