package gpu

import (
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// format is how an array holds its texels.
type format struct {
	texel.Format
	internal int32 // GL's name for it
}

// formatFor returns the format for a host that lights in linear space, or does not.
func formatFor(linear bool) format {
	if linear {
		return format{texel.RGBA8, glapi.SRGB8Alpha8}
	}
	return format{texel.RGBA8, glapi.RGBA8}
}
