// One quad per sprite, around the visible part of its frame.
// The inputs mirror instance in instance.go, and scene mirrors uniforms.

layout(location = 0) in vec4 position;
layout(location = 1) in vec4 axes;
layout(location = 2) in vec4 tint;
layout(location = 3) in vec4 canvas;
layout(location = 4) in uvec4 frame;
layout(location = 5) in uvec4 next;
layout(location = 6) in uvec4 visible;

uniform vec4 scene[15];
const int RIGHT = 4, UP = 5, VIEWPORT = 6, SLICES = 7;
const float LONGEST_NUDGE = 2.0; // in texels

out vec4 texels;       // from the canvas's corner, along the slice's axes: of the frame, then of the next
flat out vec4 corners; // that corner on the slice
flat out vec4 color;
flat out vec4 frameRect;
flat out vec3 sliceAndMix;
flat out uvec2 flags;
#ifdef CROSS_FADE
flat out vec4 nextRect;
#endif

vec2 pair(uint bits) { return vec2(bits & 0xffffu, bits >> 16); }

vec4 storedRect(uvec4 placement) { return vec4(pair(placement.x), pair(placement.y)); }

// turned gives a step on the canvas along the slice's axes.
vec2 turned(vec2 p, uvec4 placement) {
	uint turn = TURN(placement.w);
	return turn == 1u ? vec2(-p.y, p.x) : turn == 3u ? vec2(p.y, -p.x) : turn == 2u ? -p : p;
}

// canvasCorner finds the canvas's top left on the slice.
vec2 canvasCorner(uvec4 placement) {
	vec4 rect = storedRect(placement);
	uint turn = TURN(placement.w);
	return (turn == 1u ? rect.zy : turn == 3u ? rect.xw : turn == 2u ? rect.zw : rect.xy) - turned(pair(placement.z), placement);
}

// reach is how far beyond its visible texels a quad must go: as far as filtering
// spreads them, and as far as toGrid may move a corner back.
float reach(vec4 origin, vec4 across, vec4 down) {
	vec2 toPixels = scene[VIEWPORT].xy / (2.0 * origin.w), ndc = origin.xy / origin.w;
	vec2 a = (across.xy - ndc * across.w) * toPixels, d = (down.xy - ndc * down.w) * toPixels;
	float texelsPerPixel = max(length(vec2(a.x, d.x)), length(vec2(a.y, d.y))) / max(abs(a.x * d.y - a.y * d.x), 1e-20);
	float slack = origin.w > 0.0 ? min(texelsPerPixel / 8.0, LONGEST_NUDGE) : LONGEST_NUDGE;
	if (NEAREST(frame.w)) return slack;
#ifdef MIPMAPS
	// Seen at a slant, the level varies over the sprite: draw all of it.
	if (abs(across.w) * canvas.z + abs(down.w) * canvas.w > 1e-3 * origin.w) return 65536.0;
	float level = ceil(log2(texelsPerPixel) - 1e-3);
	if (level > 0.0) return 2.0 * exp2(level) + slack;
#endif
	return 0.5 + slack;
}

// toGrid returns the step on the canvas that puts a corner on an odd sixteenth
// of a pixel. A rasterizer may round corners to sixteenths, and would drag the
// texels along; moved here first, they stay in place on every device. No pixel's
// centre is crossed, and no upright edge lands on one.
vec2 toGrid(vec4 corner, vec4 across, vec4 down) {
	vec2 toPixels = scene[VIEWPORT].xy / (2.0 * corner.w), ndc = corner.xy / corner.w;
	vec2 pixel = (corner.xy + corner.w) * toPixels;
	vec2 off = (floor(pixel * 8.0 - 1.0 / 64.0) + 0.5) / 8.0 - pixel;
	vec2 a = (across.xy - ndc * across.w) * toPixels, d = (down.xy - ndc * down.w) * toPixels;
	float area = a.x * d.y - a.y * d.x;
	vec2 move = vec2(off.x * d.y - off.y * d.x, a.x * off.y - a.y * off.x);
	// Seen nearly edge-on, the step would be a long way on the canvas.
	return corner.w > 0.0 && length(move) < LONGEST_NUDGE * abs(area) ? move / area : vec2(0.0);
}

void main() {
	vec4 origin = mat4(scene[0], scene[1], scene[2], scene[3]) * vec4(position.xyz, 1.0);
	vec4 across = scene[RIGHT] * axes.x + scene[UP] * axes.y;
	vec4 down = scene[RIGHT] * axes.z + scene[UP] * axes.w;

	float margin = reach(origin, across, down);
	bvec2 far = bvec2(gl_VertexID & 1, gl_VertexID >> 1);
	vec2 point = clamp(mix(vec2(visible.xy) - margin, vec2(visible.zw) + margin, far), vec2(0.0), canvas.zw);
	vec4 corner = origin + across * (point.x - canvas.x) + down * (point.y - canvas.y);
	vec2 nudge = toGrid(corner, across, down);
	gl_Position = corner + across * nudge.x + down * nudge.y;
	point += nudge;

	color = tint;
	frameRect = storedRect(frame);
	sliceAndMix = vec3(scene[SLICES + UNIT(frame.w)].xy, position.w);
	flags = uvec2(frame.w, next.w);
#ifdef CROSS_FADE
	nextRect = storedRect(next);
	texels = vec4(turned(point, frame), turned(point, next));
	corners = vec4(canvasCorner(frame), canvasCorner(next));
#else
	texels = vec4(turned(point, frame), 0.0, 0.0);
	corners = vec4(canvasCorner(frame), 0.0, 0.0);
#endif
}
