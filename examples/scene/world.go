//go:build cgo

package main

import (
	"bytes"
	_ "embed"
	"errors"
	"image"
	"image/png"
	"os"

	"github.com/go-gl/gl/v4.1-core/gl"
)

//go:embed fog.glsl
var fogSource string

var fogColor = [3]float32{0.022, 0.027, 0.047} // in linear light, as all of the world is

// Each instance is a box: the ground, and then pillars in two rows.
const worldVertex = `
uniform mat4 viewProjection;
out vec3 point;
void main() {
	int face = gl_VertexID / 6, vertex = gl_VertexID % 3 + gl_VertexID / 3 % 2;
	vec3 corner = vec3(vertex & 1, vertex >> 1, face & 1);
	corner = (face < 2 ? corner : face < 4 ? corner.yzx : corner.zxy) - vec3(0.5, 0.0, 0.5);
	int pillar = gl_InstanceID - 1;
	point = pillar < 0 ? corner * vec3(120, 1, 120) - vec3(0, 1, 0) : corner * vec3(0.7, 3.2, 0.7) + vec3(pillar % 2 * 11, 0, pillar / 2 * -6) - vec3(5.5, 0, 3);
	gl_Position = viewProjection * vec4(point, 1.0);
}`

const worldFragment = `
in vec3 point;
out vec4 color;
void main() {
	float light = 0.5 + 0.5 * dot(normalize(cross(dFdx(point), dFdy(point))), vec3(0.5, 0.6, 0.4));
	float tile = mod(floor(point.x + 0.01) + floor(point.z + 0.01), 2.0);
	color = vec4(mix(vec3(0.02, 0.015, 0.013) * light * light * (1.0 + 0.55 * tile), fogColor, fogAt(point)), 1.0);
}`

// world draws the solid things into a framebuffer, and keeps a copy of their depth.
type world struct {
	program, vertexArray         uint32
	framebuffer, copyFramebuffer uint32
	depthCopy                    uint32
	bloom                        *bloom
}

func link(vertex, fragment string) (uint32, error) {
	program := gl.CreateProgram()
	for kind, text := range map[uint32]string{gl.VERTEX_SHADER: vertex, gl.FRAGMENT_SHADER: fragment} {
		shader := gl.CreateShader(kind)
		source, free := gl.Strs("#version 330 core\n" + text + "\x00")
		gl.ShaderSource(shader, 1, source, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(program, shader)
	}
	gl.LinkProgram(program)
	var linked int32
	gl.GetProgramiv(program, gl.LINK_STATUS, &linked)
	if linked == gl.FALSE {
		return 0, errors.New("the driver refused a shader of the world's; update the graphics driver")
	}
	return program, nil
}

func newFramebuffer() (framebuffer uint32) {
	gl.GenFramebuffers(1, &framebuffer)
	gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer)
	return framebuffer
}

// attach gives the bound framebuffer a texture.
func attach(attachment uint32, internal int32, format uint32) (texture uint32) {
	gl.GenTextures(1, &texture)
	gl.BindTexture(gl.TEXTURE_2D, texture)
	gl.TexImage2D(gl.TEXTURE_2D, 0, internal, width, height, 0, format, gl.FLOAT, nil)
	gl.FramebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0)
	return texture
}

func newWorld() (w *world, err error) {
	w = &world{copyFramebuffer: newFramebuffer()}
	w.depthCopy = attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, gl.DEPTH_COMPONENT)
	gl.DrawBuffer(gl.NONE)
	gl.ReadBuffer(gl.NONE)
	w.framebuffer = newFramebuffer()
	attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24, gl.DEPTH_COMPONENT)
	if w.bloom, err = newBloom(attach(gl.COLOR_ATTACHMENT0, gl.RGBA16F, gl.RGBA)); err != nil { // floats hold light above white
		return nil, err
	}
	gl.GenVertexArrays(1, &w.vertexArray)
	w.program, err = link(worldVertex, fogSource+worldFragment)
	return w, err
}

// draw leaves the framebuffer bound and the depth test on, for the effects.
func (w *world) draw(c camera) {
	uniform := func(name string) int32 { return gl.GetUniformLocation(w.program, gl.Str(name+"\x00")) }
	gl.BindFramebuffer(gl.FRAMEBUFFER, w.framebuffer)
	gl.Viewport(0, 0, width, height)
	gl.ClearColor(fogColor[0], fogColor[1], fogColor[2], 1)
	gl.Clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.DEPTH_TEST)
	gl.UseProgram(w.program)
	gl.UniformMatrix4fv(uniform("viewProjection"), 1, false, &c.viewProjection[0])
	gl.Uniform3f(uniform("eye"), c.eye.X, c.eye.Y, c.eye.Z)
	gl.Uniform3fv(uniform("fogColor"), 1, &fogColor[0])
	gl.BindVertexArray(w.vertexArray)
	gl.DrawArraysInstanced(gl.TRIANGLES, 0, 36, 9)

	// Sprites are tested against the depth buffer, so they must read a copy of it.
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, w.copyFramebuffer)
	gl.BlitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.DEPTH_BUFFER_BIT, gl.NEAREST)
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, w.framebuffer)
}

// show copies the picture to a window of that size.
func (w *world) show(windowWidth, windowHeight int) {
	gl.BindFramebuffer(gl.DRAW_FRAMEBUFFER, 0)
	gl.BlitFramebuffer(0, 0, width, height, 0, 0, int32(windowWidth), int32(windowHeight), gl.COLOR_BUFFER_BIT, gl.LINEAR)
}

func (w *world) save(file string) error {
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	for y := range height { // GL's rows go upward
		gl.ReadPixels(0, int32(height-1-y), width, 1, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(picture.Pix[y*picture.Stride:]))
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return err
	}
	return os.WriteFile(file, encoded.Bytes(), 0o666)
}
