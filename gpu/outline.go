package gpu

import (
	"image"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/loader"
)

// An outline is what a sprite draws of its canvas: the box around its visible texels,
// with the empty corners cut off if it is large enough to pay for twice the vertices.
type outline struct {
	box     box
	corners float32 // see packCorners
}

func outlineOf(layer *loader.Layer, clip *atlasformat.Clip, frame atlasformat.Frame, blend atlasformat.Blend) outline {
	bounds := layer.Bounds(frame, blend)
	// More triangles round a little differently, which would move the edges of pixel art.
	if bounds.Empty() || clip.Filter == atlasformat.FilterNearest {
		return outline{box: boxOf(bounds)}
	}
	return outline{boxOf(bounds), packCorners(layer.EmptyCorners(frame, blend), bounds.Size())}
}

// packCorners gives each cut in 128ths of the box's shorter side, in six bits. The whole is
// negative, since it travels in the place of a cross-fade's mix.
func packCorners(cuts [4]int, size image.Point) float32 {
	const longest = 57 // so that two cuts never meet
	bits := 0
	for i, cut := range cuts {
		bits |= min(128*cut/min(size.X, size.Y), longest) << (6 * i)
	}
	return -float32(bits)
}

// verticesFor returns 8 if the sprites of a draw call gain from octagons, and otherwise 4.
// It judges by a few of them.
func (u *uniforms) verticesFor(instances []instance) int32 {
	const probes, leastArea = 16, 64 * 64 // pixels
	step, surplus := (len(instances)+probes-1)/probes, float32(0)
	for i := 0; i < len(instances); i += step {
		surplus -= leastArea
		if instances[i].position.w < 0 { // it has corners to cut; see packCorners
			surplus += u.areaOf(&instances[i])
		}
	}
	if surplus > 0 {
		return 8
	}
	return 4
}

// areaOf returns about how many pixels an instance's box covers.
func (u *uniforms) areaOf(in *instance) float32 {
	m := &u.viewProjection
	along := func(row int, v vec4) float32 { return m[row]*v.x + m[4+row]*v.y + m[8+row]*v.z }
	w := along(3, in.position) + m[15]
	if w <= 0 {
		return 0
	}
	texel := (along(0, in.across)*along(1, in.down) - along(1, in.across)*along(0, in.down)) * u.viewport[2] * u.viewport[3] / (4 * w * w)
	return max(texel, -texel) * float32(in.visible.right-in.visible.left) * float32(in.visible.bottom-in.visible.top)
}

// box is a rectangle on a canvas.
type box struct{ left, top, right, bottom uint16 }

// boxOf turns an empty rectangle inside out, so that it vanishes in a union.
func boxOf(r image.Rectangle) box {
	if r.Empty() {
		return box{maxCoordinate, maxCoordinate, 0, 0}
	}
	return box{uint16(r.Min.X), uint16(r.Min.Y), uint16(r.Max.X), uint16(r.Max.Y)}
}

func (b box) empty() bool { return b.right == 0 }

func (b box) union(c box) box {
	return box{min(b.left, c.left), min(b.top, c.top), max(b.right, c.right), max(b.bottom, c.bottom)}
}
