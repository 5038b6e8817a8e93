// The world and the effects share this, so that they fade alike.
uniform vec3 eye;
uniform vec3 fogColor;

float fogAt(vec3 point) { return 1.0 - exp(-0.07 * max(distance(point, eye) - 9.0, 0.0)); }
