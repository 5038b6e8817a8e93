package gpu

import (
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// format is how an array holds its texels.
type format struct {
	texel.Format
	internal int32             // GL's name for it
	codec    atlasformat.Codec // empty for RGBA8
}

// pixelFormat returns RGBA8, for a host that lights in linear space or does not.
func pixelFormat(linear bool) format {
	if linear {
		return format{Format: texel.RGBA8, internal: glapi.SRGB8Alpha8}
	}
	return format{Format: texel.RGBA8, internal: glapi.RGBA8}
}

// blockFormats has GL's names for each codec, and the extensions that bring them.
var blockFormats = map[atlasformat.Codec]struct {
	plain, srgb               int32
	desktop, webGL, webGLsRGB string
}{
	atlasformat.BC7: {
		0x8E8C, 0x8E8D,
		"GL_ARB_texture_compression_bptc", "EXT_texture_compression_bptc", "EXT_texture_compression_bptc",
	},
	atlasformat.BC3: {
		0x83F3, 0x8C4F,
		"GL_EXT_texture_compression_s3tc", "WEBGL_compressed_texture_s3tc", "WEBGL_compressed_texture_s3tc_srgb",
	},
	atlasformat.ASTC: {
		0x93B0, 0x93D0,
		"GL_KHR_texture_compression_astc_ldr", "WEBGL_compressed_texture_astc", "WEBGL_compressed_texture_astc",
	},
}

// blockFormat returns a codec's format, and whether the device has it. Asking turns
// its extension on, which WebGL needs again after every lost context.
func blockFormat(gl glapi.API, codec atlasformat.Codec, linear bool) (format, bool) {
	names, known := blockFormats[codec]
	f, extension := format{texel.Blocks, names.plain, codec}, names.webGL
	if linear {
		f.internal, extension = names.srgb, names.webGLsRGB
	}
	if gl.Desktop() {
		extension = names.desktop
	}
	return f, known && gl.HasExtension(extension)
}

// deviceCodecs returns those that the device draws, the best first.
func deviceCodecs(gl glapi.API, linear bool) []atlasformat.Codec {
	order := []atlasformat.Codec{atlasformat.ASTC, atlasformat.BC3}
	if _, ok := blockFormat(gl, atlasformat.BC7, linear); ok {
		// A desktop's driver may list ASTC and expand it to RGBA8, which saves nothing.
		order = []atlasformat.Codec{atlasformat.BC7, atlasformat.BC3, atlasformat.ASTC}
	}
	return slices.DeleteFunc(order, func(codec atlasformat.Codec) bool {
		_, ok := blockFormat(gl, codec, linear)
		return !ok
	})
}

// LoadOption has the loader's workers do all that this renderer needs: it stands
// for [loader.Prepare] with its options, and [loader.Codecs] with its device's.
// Call it on the GL thread; the result may be used on any.
//
// A program that calls it links zstd. To do without, give loader.Prepare the
// result of [Options.Preparation].
func (r *Renderer) LoadOption() loader.Option {
	if r.released() {
		return nil
	}
	return both(loader.Prepare(r.options.Preparation()), loader.Codecs(r.codecs...))
}

func both[T any](first, second func(T)) func(T) {
	return func(v T) {
		first(v)
		second(v)
	}
}
