package texel

import "image"

// Tiles have no gutters and any size, so a mipmap made of the whole image would
// mix neighbours. Here each frame is reduced on its own, and each texel of a
// level goes to the one frame that holds its centre. The shader reads a frame
// only within the texels that it owns.

// Edges is a set of a rectangle's sides.
type Edges uint8

// The sides.
const (
	Left Edges = 1 << iota
	Top
	Right
	Bottom
)

// Turn returns the sides after that many quarter turns clockwise.
func (e Edges) Turn(quarters int) Edges {
	quarters &= 3
	return (e<<quarters | e>>(4-quarters)) & (Left | Top | Right | Bottom)
}

// Trimmed returns the sides of frame that lie inside a canvas of that size.
func Trimmed(frame image.Rectangle, canvas image.Point) Edges {
	var edges Edges
	for i, inside := range [...]bool{frame.Min.X > 0, frame.Min.Y > 0, frame.Max.X < canvas.X, frame.Max.Y < canvas.Y} {
		if inside {
			edges |= 1 << i
		}
	}
	return edges
}

// Region is a stored frame. Beyond a trimmed side it is transparent; beyond the
// others its edge texels repeat.
type Region struct {
	Rect    image.Rectangle
	Trimmed Edges
}

// Owned returns the texels of a level whose centres lie in r.
func Owned(r image.Rectangle, level int, slice image.Point) image.Rectangle {
	first := func(v int) int { return (v + (1<<level-1)/2) >> level }
	all := image.Rectangle{Max: image.Pt(slice.X>>level, slice.Y>>level)}
	return image.Rect(first(r.Min.X), first(r.Min.Y), first(r.Max.X), first(r.Max.Y)).Intersect(all)
}

// TopLevel returns the last level down to which r owns a texel, in a slice of
// that size.
func TopLevel(r image.Rectangle, slice image.Point) int {
	level := 0
	for !Owned(r, level+1, slice).Empty() {
		level++
	}
	return level
}

// Mipmaps returns levels 1 and up of a premultiplied image that lies at the top
// left of a slice, as far as any region has one. With linear set, the colour
// is sRGB and is averaged as light.
func Mipmaps(m Image, regions []Region, slice image.Point, linear bool) []Image {
	var tables *srgbTables
	if linear {
		tables = srgb()
	}
	var levels []Image
	var scratch [2][]byte
	for _, region := range regions {
		from := patch{Image: m, rect: region.Rect}
		for level, top := 1, TopLevel(region.Rect, slice); level <= top; level++ {
			if level > len(levels) {
				size := Owned(image.Rect(0, 0, m.Width, m.Height), level, slice).Size()
				levels = append(levels, NewImage(size.X, size.Y))
			}
			from = from.halve(region.Trimmed, &scratch[level%2], tables)
			own := Owned(region.Rect, level, slice)
			levels[level-1].Copy(own, from.Image, own.Min.Sub(from.origin))
		}
	}
	return levels
}

// patch is one frame at one level, with every texel that it touches.
type patch struct {
	Image
	origin image.Point     // of Image, in the level
	rect   image.Rectangle // of the frame, in the level
}

// halve returns the patch at the next level, kept in buffer.
func (p patch) halve(trimmed Edges, buffer *[]byte, tables *srgbTables) patch {
	r := image.Rect(p.rect.Min.X/2, p.rect.Min.Y/2, (p.rect.Max.X+1)/2, (p.rect.Max.Y+1)/2)
	size, rowBytes := r.Dx()*r.Dy()*4, r.Dx()*8
	if cap(*buffer) < size+2*rowBytes {
		*buffer = make([]byte, size+2*rowBytes)
	}
	out := patch{Image{(*buffer)[:size], r.Dx(), r.Dy()}, r.Min, r}
	upper, lower := (*buffer)[size:size+rowBytes], (*buffer)[size+rowBytes:size+2*rowBytes]
	for y := range out.Height {
		top := 2 * (r.Min.Y + y)
		average(out.Row(y, 0, out.Width), p.evenRow(upper, top, trimmed), p.evenRow(lower, top+1, trimmed), tables)
	}
	return out
}

// evenRow returns row y of the frame, widened to even columns, in dst if it has
// to be made. The row may lie just outside the frame.
func (p *patch) evenRow(dst []byte, y int, trimmed Edges) []byte {
	if y < p.rect.Min.Y && trimmed&Top != 0 || y >= p.rect.Max.Y && trimmed&Bottom != 0 {
		clear(dst)
		return dst
	}
	local := p.rect.Sub(p.origin)
	row := p.Row(min(max(y-p.origin.Y, local.Min.Y), local.Max.Y-1), local.Min.X, local.Max.X)
	if len(row) == len(dst) {
		return row
	}
	before, after := dst[:p.rect.Min.X%2*4], dst[p.rect.Min.X%2*4+len(row):]
	copy(dst[len(before):], row)
	copy(before, row)
	copy(after, row[len(row)-4:])
	if trimmed&Left != 0 {
		clear(before)
	}
	if trimmed&Right != 0 {
		clear(after)
	}
	return dst
}
