//go:build cgo

package glapi

import (
	"errors"
	"fmt"
	"math"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// Current returns the OpenGL context that is current on this thread.
func Current() (API, error) {
	const remedy = "make a context of OpenGL 3.3 or later current on this thread first, and keep the goroutine on it with runtime.LockOSThread"
	if !loadEntryPoints() {
		return nil, errors.New("the functions of OpenGL 3.3 cannot be found; " + remedy)
	}
	if lacksCGLContext() || gl.GetString(gl.VERSION) == nil {
		return nil, errors.New("no OpenGL context is current; " + remedy)
	}
	d := &desktop{blendEquation: gl.BlendEquationSeparatei, blendFunc: gl.BlendFuncSeparatei}
	switch version := d.GetInteger(gl.MAJOR_VERSION)*10 + d.GetInteger(gl.MINOR_VERSION); {
	case version < 33:
		return nil, fmt.Errorf("the context is %s; %s", d.Name(), remedy)
	case version >= 40:
	case d.HasExtension("GL_ARB_draw_buffers_blend"):
		d.blendEquation, d.blendFunc = gl.BlendEquationSeparateiARB, gl.BlendFuncSeparateiARB
	default: // all draw buffers blend alike, so there is no other setting to spare
		d.blendEquation = func(_, rgb, alpha uint32) { gl.BlendEquationSeparate(rgb, alpha) }
		d.blendFunc = func(_, srcRGB, dstRGB, srcAlpha, dstAlpha uint32) {
			gl.BlendFuncSeparate(srcRGB, dstRGB, srcAlpha, dstAlpha)
		}
	}
	d.linksInParallel = d.HasExtension("GL_KHR_parallel_shader_compile") || d.HasExtension("GL_ARB_parallel_shader_compile")
	return d, nil
}

// desktop is API over go-gl.
type desktop struct {
	// What cgo is pointed at escapes, so results land here and not in a new
	// allocation for each call.
	integers [4]int32
	name     uint32

	linksInParallel bool

	blendEquation func(buffer, rgb, alpha uint32)
	blendFunc     func(buffer, srcRGB, dstRGB, srcAlpha, dstAlpha uint32)
}

func (*desktop) Desktop() bool { return true }
func (*desktop) Epoch() int    { return 1 }

func (*desktop) Name() string {
	return gl.GoStr(gl.GetString(gl.RENDERER)) + ", OpenGL " + gl.GoStr(gl.GetString(gl.VERSION))
}

func (d *desktop) HasExtension(name string) bool {
	for i := range uint32(d.GetInteger(gl.NUM_EXTENSIONS)) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) == name {
			return true
		}
	}
	return false
}

func (*desktop) GetError() uint32 { return gl.GetError() }

func (d *desktop) GetIntegers(name uint32) [4]int32 {
	d.integers = [4]int32{}
	gl.GetIntegerv(name, &d.integers[0])
	return d.integers
}

func (d *desktop) GetInteger(name uint32) int32   { return d.GetIntegers(name)[0] }
func (d *desktop) GetBinding(name uint32) uint32  { return uint32(d.GetInteger(name)) }
func (*desktop) IsEnabled(capability uint32) bool { return gl.IsEnabled(capability) }

// The indexed forms below leave a host's other draw buffers as they are.

func (*desktop) SetEnabled(capability uint32, on bool) {
	switch {
	case capability == blend && on:
		gl.Enablei(blend, 0)
	case capability == blend:
		gl.Disablei(blend, 0)
	case on:
		gl.Enable(capability)
	default:
		gl.Disable(capability)
	}
}

func (d *desktop) BlendEquationSeparate(rgb, alpha uint32) { d.blendEquation(0, rgb, alpha) }

func (d *desktop) BlendFuncSeparate(srcRGB, dstRGB, srcAlpha, dstAlpha uint32) {
	d.blendFunc(0, srcRGB, dstRGB, srcAlpha, dstAlpha)
}

func (*desktop) ColorMask(r, g, b, a bool)                      { gl.ColorMaski(0, r, g, b, a) }
func (*desktop) DepthMask(on bool)                              { gl.DepthMask(on) }
func (*desktop) PolygonMode(mode uint32)                        { gl.PolygonMode(gl.FRONT_AND_BACK, mode) }
func (*desktop) Viewport(x, y, width, height int32)             { gl.Viewport(x, y, width, height) }
func (*desktop) Scissor(x, y, width, height int32)              { gl.Scissor(x, y, width, height) }
func (*desktop) SwapProvokingVertex(mode uint32, _ bool) uint32 { return mode }
func (*desktop) Finish()                                        { gl.Finish() }

func (*desktop) Clear(r, g, b, a float32) {
	gl.ClearColor(r, g, b, a)
	gl.Clear(gl.COLOR_BUFFER_BIT)
}

func (d *desktop) create(generate func(int32, *uint32)) uint32 {
	generate(1, &d.name)
	return d.name
}

func (d *desktop) CreateTexture() uint32          { return d.create(gl.GenTextures) }
func (*desktop) DeleteTexture(texture uint32)     { gl.DeleteTextures(1, &texture) }
func (*desktop) ActiveTexture(unit uint32)        { gl.ActiveTexture(texture0 + unit) }
func (*desktop) BindTexture(texture uint32)       { gl.BindTexture(gl.TEXTURE_2D_ARRAY, texture) }
func (*desktop) BindSampler(unit, sampler uint32) { gl.BindSampler(unit, sampler) }
func (*desktop) TexParameter(name uint32, value int32) {
	gl.TexParameteri(gl.TEXTURE_2D_ARRAY, name, value)
}
func (*desktop) BindTextureTo(t TextureTarget, texture Handle) {
	gl.BindTexture(t.target, texture.Name)
}
func (*desktop) DeleteSampler(sampler uint32) { gl.DeleteSamplers(1, &sampler) }

// TextureFits has to try, since a texture tells its target only from OpenGL 4.5.
func (d *desktop) TextureFits(t TextureTarget, texture Handle) bool {
	if !gl.IsTexture(texture.Name) {
		return false
	}
	defer gl.BindTexture(t.target, d.GetBinding(t.binding))
	d.BindTextureTo(t, texture)
	taken := d.GetBinding(t.binding) == texture.Name
	if !taken {
		gl.GetError()
	}
	return taken
}

func (d *desktop) CreateSampler(parameters map[uint32]int32) uint32 {
	sampler := d.create(gl.GenSamplers)
	for name, value := range parameters {
		gl.SamplerParameteri(sampler, name, value)
	}
	return sampler
}

func (*desktop) PixelStore(name uint32, value int32) { gl.PixelStorei(name, value) }

// AllocatePixels goes level by level, since TexStorage3D is newer than OpenGL 4.1.
func (*desktop) AllocatePixels(levels, format, width, height, depth int32) {
	for level := range levels {
		gl.TexImage3D(gl.TEXTURE_2D_ARRAY, level, format, width>>level, height>>level, depth, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
	}
}

func (*desktop) TexSubImage3D(level, y, slice, width, height int32, pixels []byte) {
	gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, level, 0, y, slice, width, height, 1, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&pixels[0]))
}

func (*desktop) AllocateBlocks(levels, format, width, height, depth int32) {
	for level := range levels {
		w, h := width>>level, height>>level
		size := min(texel.Blocks.Bytes(int(w), int(h), int(depth)), math.MaxInt32) // GL refuses one that is wrong
		gl.CompressedTexImage3D(gl.TEXTURE_2D_ARRAY, level, uint32(format), w, h, depth, 0, int32(size), nil)
	}
}

func (*desktop) CompressedTexSubImage3D(level, y, slice, width, height, format int32, blocks []byte) {
	gl.CompressedTexSubImage3D(gl.TEXTURE_2D_ARRAY, level, 0, y, slice, width, height, 1, uint32(format), int32(len(blocks)), unsafe.Pointer(&blocks[0]))
}

func (d *desktop) CreateFramebuffer() uint32          { return d.create(gl.GenFramebuffers) }
func (*desktop) DeleteFramebuffer(framebuffer uint32) { gl.DeleteFramebuffers(1, &framebuffer) }
func (*desktop) BindFramebuffer(framebuffer uint32)   { gl.BindFramebuffer(gl.FRAMEBUFFER, framebuffer) }

func (*desktop) AttachSlice(texture uint32, level, slice int32) bool {
	gl.FramebufferTextureLayer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, texture, level, slice)
	return gl.CheckFramebufferStatus(gl.FRAMEBUFFER) == gl.FRAMEBUFFER_COMPLETE
}

func (*desktop) ReadPixels(width, height int32, pixels []byte) {
	gl.ReadPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&pixels[0]))
}

func (d *desktop) CreateBuffer() uint32           { return d.create(gl.GenBuffers) }
func (*desktop) DeleteBuffer(buffer uint32)       { gl.DeleteBuffers(1, &buffer) }
func (*desktop) BindBuffer(target, buffer uint32) { gl.BindBuffer(target, buffer) }

func (*desktop) StreamBuffer(capacity int, data []byte) {
	// Orphaning spares the wait for a draw that still reads the old storage.
	gl.BufferData(ArrayBuffer, capacity, nil, gl.STREAM_DRAW)
	gl.BufferSubData(ArrayBuffer, 0, len(data), unsafe.Pointer(&data[0]))
}

func (d *desktop) CreateVertexArray() uint32    { return d.create(gl.GenVertexArrays) }
func (*desktop) DeleteVertexArray(array uint32) { gl.DeleteVertexArrays(1, &array) }
func (*desktop) BindVertexArray(array uint32)   { gl.BindVertexArray(array) }

func (*desktop) InstanceAttribute(location, kind uint32, stride, offset int32) {
	gl.EnableVertexAttribArray(location)
	gl.VertexAttribDivisor(location, 1)
	if kind == Float {
		gl.VertexAttribPointerWithOffset(location, 4, kind, false, stride, uintptr(offset))
	} else {
		gl.VertexAttribIPointerWithOffset(location, 4, kind, stride, uintptr(offset))
	}
}

func (*desktop) DrawStrips(vertices, instances int32) {
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, vertices, instances)
}
