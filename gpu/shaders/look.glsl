// What a sprite does to a texel before its tint; see look in look.go. The Kage of package ebitenvfx does the same.

#ifdef vfx_LOOKS
uniform sampler2DArray vfx_ramps;
uniform sampler2D vfx_depth;

#define vfx_RAMP vfx_look.x
#define vfx_SOFTNESS vfx_look.y
#define vfx_STOPS vfx_look.z
#define vfx_ERODE vfx_look.w

float vfx_top(vec3 c) { return max(c.r, max(c.g, c.b)); }

// Both curves go on above white.
vec3 vfx_toLight(vec3 c) { return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045))); }
vec3 vfx_toSRGB(vec3 c) { return mix(12.92 * c, 1.055 * pow(max(c, 1e-6), vec3(1.0 / 2.4)) - 0.055, greaterThan(c, vec3(0.0031308))); }

#ifdef vfx_LINEAR
#define vfx_SEEN(c) vfx_toSRGB(vec3(c)).x

// vfx_relit is texel.Relight, for blocks that hold sRGB values times alpha.
vec4 vfx_relit(vec4 texel) {
	float top = max(vfx_top(texel.rgb), 1e-6), a = texel.a;
	if (top <= a) return vec4(vfx_toLight(texel.rgb / a) * a, a);
	vec3 hue = vfx_toLight(texel.rgb / (1.0 - (1.0 - top) * a / top)), ends = vfx_toLight(vec3(top, a, 0.0));
	return vec4(hue / max(vfx_top(hue), 1e-9) * (a + (ends.x - ends.y) * (1.0 - a) / max(1.0 - ends.y, 1e-6)), a);
}
#else
#define vfx_SEEN(c) (c)
#endif

vec4 vfx_recolored(vec4 texel, bool additive) {
	// Colour above alpha is light, and covers as if it were alpha. All additive colour is.
	float cover = max(max(texel.a, vfx_top(texel.rgb)), 1e-6);
	float brightness = vfx_SEEN(dot(texel.rgb, vec3(0.2126, 0.7152, 0.0722)) / (additive ? 1.0 : cover));
	vec4 color = textureLod(vfx_ramps, vec3(vec2(brightness * 255.0 + 0.5, vfx_RAMP + 0.5) / 256.0, 0.0), 0.0);
	// Black stays empty whatever the ramp starts with, or the quad would show.
	return vec4(color.rgb * (additive ? min(16.0 * brightness, 1.0) : cover), texel.a) * color.a;
}

// vfx_lit applies a peak; see atlasformat.Clip. It goes by the art's own top channel, so that every ramp glows alike.
vec3 vfx_lit(vec3 color, float top) {
#ifdef vfx_LINEAR
	return color * exp2(vfx_STOPS * top * top);
#else
	top = vfx_toLight(vec3(top)).x;
	return vfx_toSRGB(vfx_toLight(color) * exp2(vfx_STOPS * top * top));
#endif
}

vec4 vfx_looked(vec4 texel) {
#ifdef vfx_LINEAR
	if (vfx_CONVERTED(vfx_flags.x)) texel = vfx_relit(texel);
#endif
	bool additive = vfx_tint.a == 0.0;
	float top = vfx_top(texel.rgb), thickness = max(vfx_SEEN(top), additive ? 0.0 : texel.a);
	if (vfx_RAMP > 0.0) texel = vfx_recolored(texel, additive);
	if (vfx_STOPS != 0.0) texel.rgb = vfx_lit(texel.rgb, top);
	return texel * clamp((thickness - vfx_ERODE * (1.0 + vfx_ERODED_EDGE)) / vfx_ERODED_EDGE + 1.0, 0.0, 1.0);
}

// vfx_distance gives how far along the view a value of the depth buffer lies; see depth.go.
float vfx_distance(float depth) {
	vec2 screen = (gl_FragCoord.xy - vfx_VIEWPORT.xy) / vfx_VIEWPORT.zw;
	vec4 at = vec4(screen, (depth - gl_DepthRange.near) / gl_DepthRange.diff, 1.0);
	return dot(vfx_DEPTH_DIVIDEND, at) / max(dot(vfx_DEPTH_DIVISOR, at), 1e-20);
}

float vfx_softFade() {
	if (vfx_SOFTNESS == 0.0) return 1.0;
	ivec2 at = min(ivec2(gl_FragCoord.xy * vfx_DEPTH_SCALE), textureSize(vfx_depth, 0) - 1);
	return clamp((vfx_distance(texelFetch(vfx_depth, at, 0).r) - vfx_distance(gl_FragCoord.z)) / vfx_SOFTNESS, 0.0, 1.0);
}
#else
#define vfx_looked(texel) (texel)
#define vfx_softFade() 1.0
#endif
