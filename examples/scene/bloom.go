//go:build cgo

package main

import "github.com/go-gl/gl/v4.1-core/gl"

const bloomVertex = `
out vec2 uv;
void main() {
	uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
	gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}`

// A lens spills a small share of all light over its surroundings, which shows only around what is far
// brighter than white. The mipmaps are the blurs, and four taps hide their squares.
const bloomFragment = `
uniform sampler2D light;
in vec2 uv;
out vec4 color;
void main() {
	vec3 sum = textureLod(light, uv, 0.0).rgb;
	for (float level = 2.0; level < 6.0; level++) {
		vec2 reach = 0.7 * exp2(level) / vec2(textureSize(light, 0));
		for (int tap = 0; tap < 4; tap++) {
			sum += 0.012 * textureLod(light, uv + reach * (vec2(tap & 1, tap >> 1) * 2.0 - 1.0), level).rgb;
		}
	}
	color = vec4(pow(1.0 - exp(-1.1 * sum), vec3(1.0 / 2.2)), 1.0);
}`

// bloom turns a texture of linear light into a picture for the screen.
type bloom struct{ light, program, framebuffer uint32 }

func newBloom(light uint32) (b *bloom, err error) {
	gl.BindTexture(gl.TEXTURE_2D, light)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_NEAREST)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	gl.GenerateMipmap(gl.TEXTURE_2D)
	b = &bloom{light: light, framebuffer: newFramebuffer()}
	attach(gl.COLOR_ATTACHMENT0, gl.RGBA8, gl.RGBA)
	b.program, err = link(bloomVertex, bloomFragment)
	return b, err
}

// apply leaves the picture's framebuffer bound.
func (b *bloom) apply() {
	gl.BindFramebuffer(gl.FRAMEBUFFER, b.framebuffer)
	gl.BindTexture(gl.TEXTURE_2D, b.light)
	gl.GenerateMipmap(gl.TEXTURE_2D)
	gl.UseProgram(b.program)
	gl.DrawArrays(gl.TRIANGLES, 0, 3)
}
