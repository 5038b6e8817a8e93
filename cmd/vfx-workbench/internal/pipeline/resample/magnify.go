package resample

import "image"

// Magnify returns texels as the renderer draws them on a canvas of that size.
func Magnify(p Patch, canvas image.Point) Patch {
	if p.Canvas == canvas || p.Rect().Empty() {
		p.Canvas = canvas
		return p
	}
	out, across, down := reachOf(p, canvas)
	r := out.Rect()
	p = p.Cut(p.Rect().Inset(-1)) // with the empty texels that its edges fade into
	mixed := make([]uint64, p.Width)
	for y := r.Min.Y; y < r.Max.Y; y++ {
		t := down[y]
		upper, lower := p.Row(t.first-p.At.Y, 0, p.Width), p.Row(t.second-p.At.Y, 0, p.Width)
		for x := range mixed {
			mixed[x] = spread(upper[4*x:])*uint64(whole-t.weight) + spread(lower[4*x:])*uint64(t.weight)
		}
		row := out.Line(y, r.Min.X, r.Max.X)
		for x, t := range across[r.Min.X:r.Max.X] {
			const alternate, half = 0x0000ffff_0000ffff, 0x00008000_00008000
			left, right, w := mixed[t.first-p.At.X], mixed[t.second-p.At.X], uint64(t.weight)
			redBlue := (left&alternate)*(whole-w) + (right&alternate)*w + half
			greenAlpha := (left>>16&alternate)*(whole-w) + (right>>16&alternate)*w + half
			*(*[4]byte)(row[4*x:]) = [4]byte{byte(redBlue >> 16), byte(greenAlpha >> 16), byte(redBlue >> 48), byte(greenAlpha >> 48)}
		}
	}
	return out
}

// reachOf returns an empty patch of the pixels that read p, and the taps of the whole canvas.
func reachOf(p Patch, canvas image.Point) (out Patch, across, down []tap) {
	across, down = tapsOf(canvas.X, p.Canvas.X), tapsOf(canvas.Y, p.Canvas.Y)
	var r image.Rectangle
	r.Min.X, r.Max.X = reached(across, p.Rect().Min.X, p.Rect().Max.X)
	r.Min.Y, r.Max.Y = reached(down, p.Rect().Min.Y, p.Rect().Max.Y)
	return newPatch(r, canvas), across, down
}

// spread gives each channel of a pixel 16 bits, so that one product weighs all four.
func spread(p []byte) uint64 {
	return uint64(p[0]) | uint64(p[1])<<16 | uint64(p[2])<<32 | uint64(p[3])<<48
}
