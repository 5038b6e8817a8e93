// Reads a frame without ever touching a texel of another, though tiles have no
// gutters. Texels and output are premultiplied.

uniform sampler2DArray atlases[ATLASES];

in vec4 texels;
flat in vec4 corners;
flat in vec4 color;
flat in vec4 frameRect;
flat in vec3 sliceAndMix;
flat in uvec2 flags;
#ifdef CROSS_FADE
flat in vec4 nextRect;
#endif

layout(location = 0) out vec4 fragment;

// WebGL2 can index samplers only with constants.
vec4 fetch(vec3 at, float level) {
#if ATLASES > 1
	int unit = UNIT(flags.x);
	if (unit == 1) return textureLod(atlases[1], at, level);
#endif
#if ATLASES > 2
	if (unit == 2) return textureLod(atlases[2], at, level);
	if (unit == 3) return textureLod(atlases[3], at, level);
#endif
#if ATLASES > 4
	if (unit == 4) return textureLod(atlases[4], at, level);
	if (unit == 5) return textureLod(atlases[5], at, level);
	if (unit == 6) return textureLod(atlases[6], at, level);
	if (unit == 7) return textureLod(atlases[7], at, level);
#endif
	return textureLod(atlases[0], at, level);
}

// within filters inside rect, on a level of that size. At the canvas's edge the
// last texel holds; past a trimmed edge it fades as if into transparent texels.
vec4 within(vec2 p, vec4 rect, uint bits, vec2 size, float level) {
	vec4 fade = 1.0 - TRIMMED(bits) * clamp(vec4(rect.xy - p, p - rect.zw) + 0.5, 0.0, 1.0);
	vec2 held = clamp(p, rect.xy + 0.5, rect.zw - 0.5);
	return fetch(vec3(held / size, int(bits & 0xffffu)), level) * (fade.x * fade.y * fade.z * fade.w);
}

// onSlice rounds a step from the canvas's corner as filtering will, but before the
// corner's place can tip it, so that a frame draws alike wherever it is stored.
vec2 onSlice(vec2 corner, vec2 p) { return corner + floor(p * 256.0 + 0.5) / 256.0; }

#ifdef MIPMAPS
// atLevel reads the texels whose centres lie in the frame; see package texel.
vec4 atLevel(vec2 corner, vec2 p, vec4 rect, uint bits, float level) {
	float scale = 1.0 / float(1 << int(level));
	vec2 size = floor(sliceAndMix.xy * scale);
	return within(onSlice(corner * scale, p * scale), min(ceil(rect * scale - 0.5), size.xyxy), bits, size, level);
}
#endif

vec4 frameAt(vec2 corner, vec2 p, vec4 rect, uint bits, float lod) {
	if (NEAREST(bits)) p = floor(p) + 0.5;
#ifdef MIPMAPS
	lod = clamp(lod, 0.0, TOP_LEVEL(bits));
	vec4 fine = atLevel(corner, p, rect, bits, floor(lod));
	return fract(lod) == 0.0 ? fine : mix(fine, atLevel(corner, p, rect, bits, ceil(lod)), fract(lod));
#else
	return within(onSlice(corner, p), rect, bits, sliceAndMix.xy, 0.0);
#endif
}

void main() {
	float lod = log2(max(length(dFdx(texels.xy)), length(dFdy(texels.xy))));
	vec4 texel = frameAt(corners.xy, texels.xy, frameRect, flags.x, lod);
#ifdef CROSS_FADE
	texel = mix(texel, frameAt(corners.zw, texels.zw, nextRect, flags.y, lod), sliceAndMix.z);
#endif
	fragment = texel * color;
}
