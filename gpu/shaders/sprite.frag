// Colours a texel: its look, then the tint or a material, then softness. The output is
// premultiplied.

layout(location = 0) out vec4 vfx_output;

#ifdef vfx_PLAIN
void main() { vfx_output = vfx_plainTexel() * vfx_tint; }
#else

float vfx_lod = 0.0;

// vfx_shownAt takes a place in the form of vfx_texels.
vec4 vfx_shownAt(vec4 texels) {
	vec4 texel = vfx_frameAt(vfx_corners.xy, texels.xy, vfx_frameRect, vfx_flags.x, vfx_lod);
#ifdef vfx_CROSS_FADE
	if (vfx_sliceAndMix.z > 0.0) {
		vec4 next = vfx_frameAt(vfx_corners.zw, texels.zw, vfx_nextRect, vfx_flags.y, vfx_lod);
#if defined(vfx_LOOKS) && defined(vfx_LINEAR)
		// A mix of stored values has far less light than the mix of their light, so fire would pulse.
		if (vfx_STOPS != 0.0) return mix(vfx_looked(texel), vfx_looked(next), vfx_sliceAndMix.z);
#endif
		texel = mix(texel, next, vfx_sliceAndMix.z);
	}
#endif
	return vfx_looked(texel);
}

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
	return vfx_shownAt(vfx_moved(point, texels));
}
#endif

void main() {
	vfx_lod = log2(max(length(dFdx(vfx_texels.xy)), length(dFdy(vfx_texels.xy))));
	vec4 texel = vfx_shownAt(vfx_moved(vfx_point, vfx_texels));
#ifdef vfx_MATERIAL
	vec4 color = shade(Fragment(texel, vfx_tint, vfx_tint.a == 0.0, vfx_custom, vfx_point / vfx_canvas, vfx_world));
#else
	vec4 color = texel * vfx_tint;
#endif
	vfx_output = color * vfx_softFade();
#ifndef vfx_LINEAR
	// Some devices round to bytes before they blend and some after, which adds up over an effect's layers.
	vfx_output = floor(vfx_output * 255.0 + 0.5) / 255.0;
#endif
}
#endif
