// One quad or octagon per sprite, around the visible part of its frame.
// The inputs mirror instance in instance.go, and vfx_scene mirrors uniforms.

layout(location = 0) in vec4 positionAndMix;
layout(location = 1) in vec4 acrossAndPivotX;
layout(location = 2) in vec4 downAndPivotY;
layout(location = 3) in vec4 tint;
layout(location = 4) in uvec4 frame;
layout(location = 5) in uvec4 next;
layout(location = 6) in uvec4 extent;
#ifdef vfx_MATERIAL
layout(location = 7) in vec4 custom;
#endif
#ifdef vfx_MOTION
layout(location = 8) in uvec4 field;
layout(location = 9) in vec4 weights;
#endif
#ifdef vfx_LOOKS
layout(location = 10) in vec4 look;
#endif

const float LONGEST_NUDGE = 2.0; // in texels

vec2 pair(uint bits) { return vec2(bits & 0xffffu, bits >> 16); }

vec4 storedRect(uvec4 placement) { return vec4(pair(placement.x), pair(placement.y)); }

// canvasCorner finds the canvas's top left on the slice.
vec2 canvasCorner(uvec4 placement) {
	vec4 rect = storedRect(placement);
	uint turn = vfx_TURN(placement.w);
	return (turn == 1u ? rect.zy : turn == 3u ? rect.xw : turn == 2u ? rect.zw : rect.xy) - vfx_turned(pair(placement.z), placement.w);
}

// texelsPerPixel is how small a sprite is drawn at its pivot, along its smaller direction.
float texelsPerPixel(vec4 origin, vec4 across, vec4 down) {
	vec2 toPixels = vfx_VIEWPORT.zw / (2.0 * origin.w), ndc = origin.xy / origin.w;
	vec2 a = (across.xy - ndc * across.w) * toPixels, d = (down.xy - ndc * down.w) * toPixels;
	return max(length(vec2(a.x, d.x)), length(vec2(a.y, d.y))) / max(abs(a.x * d.y - a.y * d.x), 1e-20);
}

// reach is how far beyond its visible texels a quad must go: as far as filtering
// spreads them, and as far as toGrid may move a corner back.
float reach(float pixel, bool inFront, bool slanted) {
	float slack = inFront ? min(pixel / 8.0, LONGEST_NUDGE) : LONGEST_NUDGE;
	if (vfx_NEAREST(frame.w)) return slack;
#ifdef vfx_MIPMAPS
	// Seen at a slant, the level varies over the sprite: draw all of it.
	if (slanted) return 65536.0;
	float level = ceil(log2(pixel) - 1e-3);
	if (level > 0.0) return 2.0 * exp2(level) + slack;
#endif
	return 0.5 + slack;
}

// outline returns this vertex's place on the canvas. In an octagon, vertices go in pairs
// from left to right and the pairs downward, so that each corner has two.
vec2 outline(vec2 canvas, float margin, float leastCut) {
	bool octagon = vfx_VERTICES > 4.0;
	int right = gl_VertexID & 1, row = gl_VertexID >> 1, bottom = octagon ? row >> 1 : row;
	vec2 low = pair(extent.x), high = pair(extent.y);
	vec2 grown = mix(low - margin, high + margin, bvec2(right, bottom)), corner = clamp(grown, vec2(0.0), canvas);
	// See packCorners in outline.go. What the canvas's edge has taken is cut already.
	int share = int(max(-positionAndMix.w, 0.0)) >> (6 * (bottom == 0 ? right : 3 - right)) & 63;
	float cut = float(share) / 128.0 * min(high.x - low.x, high.y - low.y) - dot(abs(grown - corner), vec2(1.0));
	vec2 inward = row == 0 || row == 3 ? vec2(1 - 2 * right, 0) : vec2(0, 1 - 2 * bottom);
	return octagon && cut > leastCut ? corner + cut * inward : corner;
}

// toGrid returns the step on the canvas that puts a corner on an odd sixteenth
// of a pixel. A rasterizer may round corners to sixteenths, and would drag the
// texels along; moved here first, they stay in place on every device. No pixel's
// centre is crossed, and no upright edge lands on one: such an edge goes left or up.
vec2 toGrid(vec4 corner, vec4 across, vec4 down) {
	vec2 toPixels = vfx_VIEWPORT.zw / (2.0 * corner.w), ndc = corner.xy / corner.w;
	vec2 pixel = (corner.xy + corner.w) * toPixels;
	vec2 off = (floor(pixel * 8.0 + vec2(-1.0, 1.0) / 64.0) + 0.5) / 8.0 - pixel;
	vec2 a = (across.xy - ndc * across.w) * toPixels, d = (down.xy - ndc * down.w) * toPixels;
	float area = a.x * d.y - a.y * d.x;
	vec2 move = vec2(off.x * d.y - off.y * d.x, a.x * off.y - a.y * off.x);
	// Seen nearly edge-on, the step would be a long way on the canvas.
	return corner.w > 0.0 && length(move) < LONGEST_NUDGE * abs(area) ? move / area : vec2(0.0);
}

void main() {
	mat3x4 turn = mat3x4(vfx_scene[0], vfx_scene[1], vfx_scene[2]);
	vec4 origin = turn * positionAndMix.xyz + vfx_scene[3];
	vec4 across = turn * acrossAndPivotX.xyz, down = turn * downAndPivotY.xyz;
	vec2 canvas = pair(extent.z), pivot = vec2(acrossAndPivotX.w, downAndPivotY.w);

	float pixel = texelsPerPixel(origin, across, down);
	bool slanted = abs(across.w) * canvas.x + abs(down.w) * canvas.y > 1e-3 * origin.w;
	// With a side much shorter than a pixel, toGrid could fold the outline over itself.
	vec2 point = outline(canvas, reach(pixel, origin.w > 0.0, slanted), slanted ? 65536.0 : 6.0 * pixel);
	vec4 corner = origin + across * (point.x - pivot.x) + down * (point.y - pivot.y);
	vec2 nudge = toGrid(corner, across, down);
	gl_Position = corner + across * nudge.x + down * nudge.y;
	point += nudge;
	// Pixels that lie just between texels all take the one to their right or below, which goes with those edges.
	if (vfx_NEAREST(frame.w)) point += sign(vec2(across.x - across.y, down.x - down.y)) / 512.0;

	vec2 slice = vfx_SLICE_SIZE(vfx_UNIT(frame.w));
	vfx_tint = tint;
#ifdef vfx_PLAIN
	vec2 start = canvasCorner(frame);
	vfx_steps = vec4(vfx_turned(point, frame.w) * 256.0 + 0.5, float(frame.w & 0xffffu), float(vfx_UNIT(frame.w)));
	vfx_bounds = (storedRect(frame) + vec4(0.5, 0.5, -0.5, -0.5)) / slice.xyxy;
	vfx_toSlice = vec4(start, vec2(1.0 / 256.0)) / slice.xyxy;
#else
	vfx_frameRect = storedRect(frame);
	vfx_sliceAndMix = vec3(slice, max(positionAndMix.w, 0.0));
	vfx_flags = uvec3(frame.w, next.w, 0u);
	vfx_texels = vec4(vfx_turned(point, frame.w), 0.0, 0.0);
	vfx_corners = vec4(canvasCorner(frame), 0.0, 0.0);
#endif
#ifdef vfx_CROSS_FADE
	vfx_nextRect = storedRect(next);
	vfx_texels.zw = vfx_turned(point, next.w);
	vfx_corners.zw = canvasCorner(next);
#endif
#ifdef vfx_MOTION
	vfx_point = point;
	vfx_flags.z = field.w;
	vfx_fieldRect = max(storedRect(field), vec4(0.0, 0.0, 1.0, 1.0)); // a sprite that does not move has none
	vfx_fieldCorner = canvasCorner(field);
	vfx_fieldWeights = weights;
#endif
#ifdef vfx_LOOKS
	vfx_look = look;
#endif
#ifdef vfx_MATERIAL
	vfx_point = point;
	vfx_canvas = canvas;
	vfx_world = positionAndMix.xyz + acrossAndPivotX.xyz * (point.x - pivot.x) + downAndPivotY.xyz * (point.y - pivot.y);
	vfx_custom = custom;
#endif
}
