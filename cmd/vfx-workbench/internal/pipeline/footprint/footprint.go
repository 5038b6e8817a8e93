// Package footprint works out what a texture array costs on the GPU.
package footprint

import (
	"math/bits"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/ktx2"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// Form is how an array is held.
type Form struct {
	Codec   atlasformat.Codec // empty for RGBA8, from the PNG pages
	Mipmaps bool
}

// Bytes returns the memory of an array of that size.
func (f Form) Bytes(width, height, slices int) (total int64) {
	format, reduced := texel.RGBA8, bits.Len(uint(min(width, height)))-1
	if f.Codec != "" {
		format, reduced = texel.Blocks, ktx2.ReducedLevels
	}
	if !f.Mipmaps {
		reduced = 0
	}
	for level := 0; level <= reduced; level++ {
		total += format.Bytes(width>>level, height>>level, slices)
	}
	return total
}

// Taken returns the form of an atlas that a device with that codec loads, or empty for PNG. One that has BC7 has BC3 too.
func Taken(device atlasformat.Codec, has []atlasformat.Codec) atlasformat.Codec {
	switch {
	case slices.Contains(has, device):
		return device
	case device == atlasformat.BC7:
		return Taken(atlasformat.BC3, has)
	}
	return ""
}

// Of returns an atlas's memory on a device that asks for this form; see [Taken].
// Motion vectors are always RGBA8, and have no mipmaps.
func (f Form) Of(atlas *loader.Atlas) int64 {
	f.Codec = Taken(f.Codec, atlas.Manifest.Codecs())
	return f.Bytes(atlas.Size()) + OfMotion(atlas)
}

// OfMotion returns the memory of an atlas's motion vectors.
func OfMotion(atlas *loader.Atlas) int64 {
	if atlas.Motion == nil {
		return 0
	}
	return Form{}.Bytes(atlas.Motion.Size())
}
