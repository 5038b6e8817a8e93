// Colours a texel: its ramp, then the tint or a material, then softness. The output is
// premultiplied.

layout(location = 0) out vec4 vfx_output;

#ifdef vfx_PLAIN
void main() { vfx_output = vfx_plainTexel() * vfx_tint; }
#else

#ifdef vfx_RAMPS
uniform sampler2DArray vfx_ramps;

vec4 vfx_recolored(vec4 texel) {
	uint row = vfx_flags.z & 0xffu;
	if (row == 0u) return texel;
	// Colour above alpha is light, and covers as if it were alpha. All additive colour is.
	bool additive = vfx_tint.a == 0.0;
	float peak = max(texel.r, max(texel.g, texel.b)), cover = max(max(texel.a, peak), 1e-6);
	float brightness = dot(texel.rgb, vec3(0.2126, 0.7152, 0.0722)) / (additive ? 1.0 : cover);
#ifdef vfx_LINEAR
	brightness = brightness < 0.0031308 ? 12.92 * brightness : 1.055 * pow(brightness, 1.0 / 2.4) - 0.055;
#endif
	vec4 color = textureLod(vfx_ramps, vec3(vec2(brightness * 255.0 + 0.5, float(row) + 0.5) / 256.0, 0.0), 0.0);
	// Black stays empty whatever the ramp starts with, or the quad would show.
	return vec4(color.rgb * (additive ? min(16.0 * brightness, 1.0) : cover), texel.a) * color.a;
}
#else
vec4 vfx_recolored(vec4 texel) { return texel; }
#endif

#ifdef vfx_SOFT
uniform sampler2D vfx_depth;

// vfx_distance gives how far along the view a value of the depth buffer lies; see depth.go.
float vfx_distance(float depth) {
	vec2 screen = (gl_FragCoord.xy - vfx_VIEWPORT.xy) / vfx_VIEWPORT.zw;
	vec4 at = vec4(screen, (depth - gl_DepthRange.near) / gl_DepthRange.diff, 1.0);
	return dot(vfx_DEPTH_DIVIDEND, at) / max(dot(vfx_DEPTH_DIVISOR, at), 1e-20);
}

float vfx_softFade() {
	float softness = uintBitsToFloat(vfx_flags.z & ~0xffu);
	if (softness == 0.0) return 1.0;
	ivec2 at = min(ivec2(gl_FragCoord.xy * vfx_DEPTH_SCALE), textureSize(vfx_depth, 0) - 1);
	return clamp((vfx_distance(texelFetch(vfx_depth, at, 0).r) - vfx_distance(gl_FragCoord.z)) / softness, 0.0, 1.0);
}
#else
float vfx_softFade() { return 1.0; }
#endif

float vfx_lod = 0.0;

#ifdef vfx_MATERIAL
struct Fragment {
	vec4 texel;
	vec4 tint;
	bool additive;
	vec4 custom;
	vec2 uv;
	vec3 world;
};

vec4 shade(Fragment f);

vec4 sampleClip(vec2 uv) {
	vec2 point = uv * vfx_canvas;
	vec4 texels = vec4(vfx_turned(point, vfx_flags.x), vfx_turned(point, vfx_flags.y));
	return vfx_recolored(vfx_blendedAt(vfx_moved(point, texels), vfx_lod));
}
#endif

void main() {
	vfx_lod = log2(max(length(dFdx(vfx_texels.xy)), length(dFdy(vfx_texels.xy))));
	vec4 texel = vfx_recolored(vfx_blendedAt(vfx_moved(vfx_point, vfx_texels), vfx_lod));
#ifdef vfx_MATERIAL
	vec4 color = shade(Fragment(texel, vfx_tint, vfx_tint.a == 0.0, vfx_custom, vfx_point / vfx_canvas, vfx_world));
#else
	vec4 color = texel * vfx_tint;
#endif
	vfx_output = color * vfx_softFade();
}
#endif
