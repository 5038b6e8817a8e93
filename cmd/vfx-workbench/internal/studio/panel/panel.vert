// The inputs mirror quad in shapes.go. Clipping moves the corners, so that one
// draw call serves every clipped area.

layout(location = 0) in vec4 rect;
layout(location = 1) in vec4 source;
layout(location = 2) in vec4 color;
layout(location = 3) in vec4 clip;
layout(location = 4) in vec4 shape;

uniform vec4 size; // of the framebuffer, in zw

out vec4 place; // from the rect's corner in pixels, then in the texture
flat out vec4 first, second, form;
flat out vec2 halfSize;

void main() {
	vec2 corner = clamp(mix(rect.xy, rect.zw, bvec2(gl_VertexID & 1, gl_VertexID >> 1)), clip.xy, clip.zw);
	gl_Position = vec4((corner / size.zw * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
	vec2 extent = max(rect.zw - rect.xy, 1.0);
	place = vec4(corner - rect.xy, mix(source.xy, source.zw, (corner - rect.xy) / extent));
	first = color;
	second = source;
	form = shape;
	halfSize = extent / 2.0;
}
