uniform sampler2DArray picture;

in vec4 place;
flat in vec4 first, second, form; // form is kind, radius, stroke
flat in vec2 halfSize;

out vec4 fragment;

const int FLAT = 0, ROUND = 1, CHECKER = 2, GLYPH = 3, PICTURE = 4, DIFFERENCE = PICTURE + 5;

void main() {
	int kind = int(form.x);
	fragment = first;
	if (kind == ROUND) {
		float radius = min(form.y, min(halfSize.x, halfSize.y));
		vec2 q = abs(place.xy - halfSize) - halfSize + radius;
		float outside = length(max(q, 0.0)) + min(max(q.x, q.y), 0.0) - radius;
		float hollow = form.z > 0.0 ? clamp(0.5 - outside - form.z, 0.0, 1.0) : 0.0;
		fragment *= clamp(0.5 - outside, 0.0, 1.0) - hollow;
	} else if (kind == CHECKER) {
		ivec2 square = ivec2(place.xy / form.y);
		if (((square.x + square.y) & 1) == 1) fragment = second;
	} else if (kind == DIFFERENCE) {
		vec4 apart = abs(textureLod(picture, vec3(place.zw, 0.0), 0.0) - textureLod(picture, vec3(place.z + 0.5, place.w, 0.0), 0.0));
		fragment = vec4(8.0 * max(apart.rgb, apart.a), 1.0);
	} else if (kind >= GLYPH) {
		vec4 texel = textureLod(picture, vec3(place.zw, 0.0), 0.0);
		float alone = dot(texel, vec4(equal(ivec4(kind - PICTURE), ivec4(1, 2, 3, 4))));
		fragment = kind == GLYPH ? first * texel.a : kind == PICTURE ? texel : vec4(alone, alone, alone, 1.0);
	}
}
