// Reads a frame without ever touching a texel of another, though tiles have no
// gutters. Texels are premultiplied.

uniform sampler2DArray vfx_atlases[vfx_ATLASES];

#ifdef vfx_INDEXED
vec4 vfx_fetch(int unit, vec3 at, float level) { return textureLod(vfx_atlases[unit], at, level); }
#else
// A software renderer runs every branch. Sent to the corner, the reads that it throws
// away at least stay in its cache.
#define vfx_READ(n) textureLod(vfx_atlases[n], at * max(1.0 - abs(float(unit - n)), 0.0), level)

// WebGL2 can index samplers only with constants.
vec4 vfx_fetch(int unit, vec3 at, float level) {
#if vfx_ATLASES > 1
	if (unit == 1) return vfx_READ(1);
#endif
#if vfx_ATLASES > 2
	if (unit == 2) return vfx_READ(2);
	if (unit == 3) return vfx_READ(3);
#endif
#if vfx_ATLASES > 4
	if (unit == 4) return vfx_READ(4);
	if (unit == 5) return vfx_READ(5);
	if (unit == 6) return vfx_READ(6);
	if (unit == 7) return vfx_READ(7);
#endif
#if vfx_ATLASES > 1
	return vfx_READ(0);
#else
	return textureLod(vfx_atlases[0], at, level); // whatever unit its batch gave it
#endif
}
#endif

#ifdef vfx_PLAIN
// vfx_plainTexel is all that is left of the code below, for most sprites.
vec4 vfx_plainTexel() {
	vec2 at = clamp(vfx_toSlice.xy + floor(vfx_steps.xy) * vfx_toSlice.zw, vfx_bounds.xy, vfx_bounds.zw);
	return vfx_fetch(int(vfx_steps.w + 0.5), vec3(at, vfx_steps.z), 0.0);
}
#else

// vfx_fadePast is how much of rect's nearest texel shows at p. At the canvas's edge the
// last texel holds; past a trimmed edge it fades as if into empty texels.
float vfx_fadePast(vec2 p, vec4 rect, uint bits) {
	vec4 fade = 1.0 - vfx_TRIMMED(bits) * clamp(vec4(rect.xy - p, p - rect.zw) + 0.5, 0.0, 1.0);
	return fade.x * fade.y * fade.z * fade.w;
}

// vfx_within filters inside rect, on a level of that size.
vec4 vfx_within(vec2 p, vec4 rect, uint bits, vec2 size, float level) {
	vec2 held = clamp(p, rect.xy + 0.5, rect.zw - 0.5);
	return vfx_fetch(vfx_UNIT(vfx_flags.x), vec3(held / size, int(bits & 0xffffu)), level) * vfx_fadePast(p, rect, bits);
}

// vfx_onSlice rounds a step from the canvas's corner as filtering will, but before the
// corner's place can tip it, so that a frame draws alike wherever it is stored.
vec2 vfx_onSlice(vec2 corner, vec2 p) { return corner + floor(p * 256.0 + 0.5) / 256.0; }

#ifdef vfx_MIPMAPS
// vfx_atLevel reads the texels whose centres lie in the frame; see package texel.
vec4 vfx_atLevel(vec2 corner, vec2 p, vec4 rect, uint bits, float level) {
	float scale = 1.0 / float(1 << int(level));
	vec2 size = floor(vfx_sliceAndMix.xy * scale);
	return vfx_within(vfx_onSlice(corner * scale, p * scale), min(ceil(rect * scale - 0.5), size.xyxy), bits, size, level);
}
#endif

vec4 vfx_frameAt(vec2 corner, vec2 p, vec4 rect, uint bits, float lod) {
	if (vfx_NEAREST(bits)) p = floor(p) + 0.5;
#ifdef vfx_MIPMAPS
	lod = clamp(lod, 0.0, vfx_TOP_LEVEL(bits));
	vec4 fine = vfx_atLevel(corner, p, rect, bits, floor(lod));
	return fract(lod) == 0.0 ? fine : mix(fine, vfx_atLevel(corner, p, rect, bits, ceil(lod)), fract(lod));
#else
	return vfx_within(vfx_onSlice(corner, p), rect, bits, vfx_sliceAndMix.xy, 0.0);
#endif
}
#endif
