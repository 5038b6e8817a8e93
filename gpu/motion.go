package gpu

import (
	"cmp"
	"unsafe"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// field is the motion vectors from one frame to the next.
type field struct {
	placement placement
	reach     box // where they are not zero; if it is empty, a plain cross-fade is the same
}

// fieldsOf returns one for each of a clip's frames, or nil if it has no vectors.
func fieldsOf(atlas *loader.Atlas, clip *atlasformat.Clip) (fields []field) {
	if atlas.Motion == nil || clip.Motion == nil {
		return nil
	}
	for i, f := range clip.Motion.Fields {
		flags := uint32(texel.Trimmed(f.Placed(), atlasformat.MotionCanvas(clip.Texels()))) << trimmedShift
		fields = append(fields, field{placementOf(f.Frame, flags), boxOf(atlas.MotionBounds(clip, i))})
	}
	return fields
}

// movement is what sprite.vert reads beside an instance, in a batch where some sprite follows
// its vectors. The zero value moves nothing.
type movement struct {
	field   placement
	weights [4]float32
}

// describeMovements adds a buffer of them to the bound vertex array.
func describeMovements(gl glapi.API) {
	const stride = int32(unsafe.Sizeof(movement{}))
	gl.InstanceAttribute(8, glapi.UnsignedInt, stride, 0)
	gl.InstanceAttribute(9, glapi.Float, stride, 16)
}

// vectorsOrSelf returns something to bind for an array's vectors. Without any, nothing that is read is used.
func (a *TextureArray) vectorsOrSelf() *TextureArray { return cmp.Or(a.vectors, a) }

// addVectors allocates the second array, and lists what is to be copied into it.
func (t *Transfer) addVectors(motion *loader.Atlas) error {
	t.array.vectors = NewTextureArray(t.array.context)
	for i := range motion.Layers {
		for _, b := range bandsOf(&motion.Layers[i], 1) {
			b.vectors = true
			t.bands = append(t.bands, b)
		}
	}
	return motion.Allocate(t.array.vectors, 1)
}
