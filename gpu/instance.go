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
	position     vec4 // x, y, z, and the mix toward next or else the outline's corners
	across, down vec4 // one texel in the world, and then the pivot's place that way, in texels
	tint         vec4 // premultiplied
	frame, next  placement
	visible      box
	canvas       uint32 // its width and height in texels
	_            uint32
}

func (in *instance) unit() int { return int(in.frame[3] >> unitShift & 7) }

// vec4 is a struct, since Go keeps those in registers and builds arrays in memory.
type vec4 struct{ x, y, z, w float32 }

const instanceBytes = int(unsafe.Sizeof(instance{}))

// describeInstances sets up the bound vertex array for the bound buffer.
func describeInstances(gl glapi.API) {
	for i, kind := range []uint32{glapi.Float, glapi.Float, glapi.Float, glapi.Float, glapi.UnsignedInt, glapi.UnsignedInt, glapi.UnsignedInt} {
		gl.InstanceAttribute(uint32(i), kind, int32(instanceBytes), int32(16*i))
	}
}

// describeCustoms adds a buffer of Sprite.Custom to the bound vertex array.
func describeCustoms(gl glapi.API) { gl.InstanceAttribute(7, glapi.Float, 16, 0) }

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
	convertShift = 30 // 1 bit: a linear renderer has to convert the texels
)

func pair(p image.Point) uint32 { return uint32(p.X) | uint32(p.Y)<<16 }

func place(clip *atlasformat.Clip, frame atlasformat.Frame, topLevel int) placement {
	trimmed := texel.Trimmed(frame.Placed(), clip.Texels()).Turn(int(frame.Rotation))
	flags := uint32(trimmed)<<trimmedShift | uint32(frame.Rotation&3)<<turnShift
	if clip.Filter == atlasformat.FilterNearest {
		flags |= 1 << nearestShift
	} else {
		flags |= uint32(topLevel) << levelShift
	}
	return placementOf(frame, flags)
}

func placementOf(frame atlasformat.Frame, flags uint32) placement {
	return placement{pair(frame.Stored().Min), pair(frame.Stored().Max), pair(frame.Placed().Min), uint32(frame.Layer) | flags}
}
