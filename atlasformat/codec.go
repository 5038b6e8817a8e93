package atlasformat

// Codec is a block compression that a GPU draws from as it is. Each stores 4x4
// texels in 16 bytes, a quarter of the memory of RGBA8.
type Codec string

// The codecs.
const (
	BC7  Codec = "bc7"  // for Windows and Linux, and their browsers
	BC3  Codec = "bc3"  // for macOS, whose OpenGL has no BC7
	ASTC Codec = "astc" // for phones and tablets
)
