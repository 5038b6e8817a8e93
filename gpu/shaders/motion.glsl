// Moves the lookups of a cross-fade along the clip's motion vectors; see atlasformat.Motion.

#ifdef vfx_MOTION
uniform sampler2DArray vfx_vectors[vfx_ATLASES];

// A device may round what it filters to a byte, and a byte of a vector is up to half a pixel.
vec4 vfx_filterVectors(sampler2DArray vectors, vec2 at, int slice) {
	ivec2 low = ivec2(floor(at - 0.5)), high = ivec2(ceil(at - 0.5));
	vec2 share = at - 0.5 - vec2(low);
	return mix(
		mix(texelFetch(vectors, ivec3(low, slice), 0), texelFetch(vectors, ivec3(high.x, low.y, slice), 0), share.x),
		mix(texelFetch(vectors, ivec3(low.x, high.y, slice), 0), texelFetch(vectors, ivec3(high, slice), 0), share.x), share.y);
}

vec4 vfx_fetchVectors(int unit, vec2 at, int slice) {
#if vfx_ATLASES > 1
	if (unit == 1) return vfx_filterVectors(vfx_vectors[1], at, slice);
#endif
#if vfx_ATLASES > 2
	if (unit == 2) return vfx_filterVectors(vfx_vectors[2], at, slice);
	if (unit == 3) return vfx_filterVectors(vfx_vectors[3], at, slice);
#endif
	return vfx_filterVectors(vfx_vectors[0], at, slice);
}

// vfx_moved takes a place on the canvas, and the same place in the form of vfx_texels.
vec4 vfx_moved(vec2 point, vec4 texels) {
	vec2 p = vfx_fieldCorner + point / vfx_MOTION_SCALE;
	vec2 held = clamp(p, vfx_fieldRect.xy + 0.5, vfx_fieldRect.zw - 0.5);
	vec4 stored = vfx_fetchVectors(vfx_UNIT(vfx_flags.x), held, int(vfx_flags.z & 0xffffu));
	vec4 uv = (stored * 255.0 - 128.0) / 127.0 * vfx_fadePast(p, vfx_fieldRect, vfx_flags.z);
	vec4 w = vfx_fieldWeights;
	return texels + vec4(vfx_turned(w.x * uv.xy + w.y * uv.zw, vfx_flags.x), vfx_turned(w.z * uv.xy + w.w * uv.zw, vfx_flags.y));
}
#else
#define vfx_moved(point, texels) (texels)
#endif
