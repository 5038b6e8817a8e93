// What both stages share. A material is compiled with the fragment stage, so every
// global name there starts with vfx_.

uniform vec4 vfx_scene[17];
#define vfx_VIEWPORT vfx_scene[4]
#define vfx_DEPTH_DIVISOR vfx_scene[5]
#define vfx_DEPTH_DIVIDEND vfx_scene[6]
#define vfx_DEPTH_SCALE vfx_scene[7].x
#define vfx_VERTICES vfx_scene[8].x
#define vfx_SLICE_SIZE(unit) vfx_scene[9 + unit].xy

flat vfx_VARYING vec4 vfx_tint;
#ifdef vfx_PLAIN
vfx_VARYING vec4 vfx_steps;        // from the canvas's corner in 256ths of a texel; the slice; the unit
flat vfx_VARYING vec4 vfx_bounds;  // the frame's outermost texel centres
flat vfx_VARYING vec4 vfx_toSlice; // the canvas's corner, and one step
#else
vfx_VARYING vec4 vfx_texels;       // from the canvas's corner, along the slice's axes: of the frame, then of the next
flat vfx_VARYING vec4 vfx_corners; // that corner on the slice
flat vfx_VARYING vec4 vfx_frameRect;
flat vfx_VARYING vec3 vfx_sliceAndMix;
flat vfx_VARYING uvec3 vfx_flags;  // of the frame, the next and the field
#endif
#ifdef vfx_LOOKS
flat vfx_VARYING vec4 vfx_look;
#endif
#ifdef vfx_CROSS_FADE
flat vfx_VARYING vec4 vfx_nextRect;
#endif
#ifdef vfx_MOTION
flat vfx_VARYING vec4 vfx_fieldRect;
flat vfx_VARYING vec2 vfx_fieldCorner; // the canvas's corner among the vectors
flat vfx_VARYING vec4 vfx_fieldWeights;
#endif
#if defined(vfx_MOTION) || defined(vfx_MATERIAL)
vfx_VARYING vec2 vfx_point;
#endif
#ifdef vfx_MATERIAL
vfx_VARYING vec3 vfx_world;
flat vfx_VARYING vec2 vfx_canvas;
flat vfx_VARYING vec4 vfx_custom;
#endif

// vfx_turned gives a step on the canvas along the slice's axes.
vec2 vfx_turned(vec2 p, uint flags) {
	uint turn = vfx_TURN(flags);
	return turn == 1u ? vec2(-p.y, p.x) : turn == 3u ? vec2(p.y, -p.x) : turn == 2u ? -p : p;
}
