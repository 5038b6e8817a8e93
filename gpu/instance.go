package gpu

import (
	"image"
	"unsafe"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// instance is one sprite as sprite.vert reads it.
type instance struct {
	position    vec4 // x, y, z, and the mix toward next
	axes        vec4 // as Sprite.axes, for one texel
	tint        vec4 // premultiplied
	canvas      vec4 // pivot and size, in texels
	frame, next placement
	visible     box
}

// vec4 is a struct, since Go keeps those in registers and builds arrays in memory.
type vec4 struct{ x, y, z, w float32 }

const instanceBytes = int(unsafe.Sizeof(instance{}))

// describeInstances sets up the bound vertex array for the bound buffer.
func describeInstances(gl glapi.API) {
	// Every attribute but the last takes 16 bytes.
	for i, kind := range []uint32{glapi.Float, glapi.Float, glapi.Float, glapi.Float, glapi.UnsignedInt, glapi.UnsignedInt, glapi.UnsignedShort} {
		gl.InstanceAttribute(uint32(i), kind, int32(instanceBytes), int32(16*i))
	}
}

// maxCoordinate bounds canvases and slices, so that a coordinate takes 16 bits.
const maxCoordinate = 1<<16 - 1

// placement says where a frame is, in pairs of 16 bits: the corners of its
// stored rectangle, its offset on the canvas, then its slice and flags.
type placement [4]uint32

// The flags of a placement. The shaders get these same values as macros.
const (
	trimmedShift = 16 // 4 bits: the stored sides that are not the canvas's
	turnShift    = 20 // 2 bits: quarter turns clockwise
	levelShift   = 22 // 4 bits: the last mipmap level
	nearestShift = 26 // 1 bit
	unitShift    = 27 // 3 bits: the texture unit
)

func place(clip *atlasformat.Clip, frame atlasformat.Frame, topLevel int) placement {
	pair := func(p image.Point) uint32 { return uint32(p.X) | uint32(p.Y)<<16 }
	trimmed := texel.Trimmed(frame.Placed(), clip.Texels()).Turn(int(frame.Rotation))
	flags := uint32(trimmed)<<trimmedShift | uint32(frame.Rotation&3)<<turnShift
	if clip.Filter == atlasformat.FilterNearest {
		flags |= 1 << nearestShift
	} else {
		flags |= uint32(topLevel) << levelShift
	}
	return placement{pair(frame.Stored().Min), pair(frame.Stored().Max), pair(frame.Placed().Min), uint32(frame.Layer) | flags}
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
