// Moves the lookups of a cross-fade along the clip's motion vectors; see atlasformat.Motion.

#ifdef vfx_MOTION
uniform sampler2DArray vfx_vectors[vfx_ATLASES];

vec4 vfx_fetchVectors(int unit, vec3 at) {
#if vfx_ATLASES > 1
	if (unit == 1) return textureLod(vfx_vectors[1], at, 0.0);
#endif
#if vfx_ATLASES > 2
	if (unit == 2) return textureLod(vfx_vectors[2], at, 0.0);
	if (unit == 3) return textureLod(vfx_vectors[3], at, 0.0);
#endif
	return textureLod(vfx_vectors[0], at, 0.0);
}

// vfx_moved takes a place on the canvas, and the same place in the form of vfx_texels.
vec4 vfx_moved(vec2 point, vec4 texels) {
	vec2 p = vfx_fieldCorner.xy + point / vfx_MOTION_SCALE;
	vec2 held = clamp(p, vfx_fieldRect.xy + 0.5, vfx_fieldRect.zw - 0.5);
	vec4 stored = vfx_fetchVectors(vfx_UNIT(vfx_flags.x), vec3(held / vfx_fieldCorner.zw, int(vfx_flags.w & 0xffffu)));
	vec4 uv = (stored * 255.0 - 128.0) / 127.0 * vfx_fadePast(p, vfx_fieldRect, vfx_flags.w);
	vec4 w = vfx_fieldWeights;
	return texels + vec4(vfx_turned(w.x * uv.xy + w.y * uv.zw, vfx_flags.x), vfx_turned(w.z * uv.xy + w.w * uv.zw, vfx_flags.y));
}
#else
#define vfx_moved(point, texels) (texels)
#endif
