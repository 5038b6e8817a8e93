//go:build cgo

package glapi

import (
	"errors"
	"fmt"
	"math"
	"strings"
	"sync"
	"unsafe"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

var entryPoints struct {
	sync.Mutex
	loaded bool
}

// Current returns the OpenGL context that is current on this thread.
func Current() (API, error) {
	const remedy = "make an OpenGL 4.1 context current on this thread first, and keep the goroutine on it with runtime.LockOSThread"
	entryPoints.Lock()
	defer entryPoints.Unlock()
	if !entryPoints.loaded {
		if err := gl.Init(); err != nil {
			return nil, fmt.Errorf("OpenGL has no %w; %s", err, remedy)
		}
		entryPoints.loaded = true
	}
	if gl.GetString(gl.VERSION) == nil {
		return nil, errors.New("no OpenGL context is current; " + remedy)
	}
	d := new(desktop)
	if d.GetInteger(gl.MAJOR_VERSION)*10+d.GetInteger(gl.MINOR_VERSION) < 41 {
		return nil, fmt.Errorf("the context is %s; %s", d.Name(), remedy)
	}
	return d, nil
}

// desktop is API over go-gl.
type desktop struct {
	// What cgo is pointed at escapes, so results land here and not in a new
	// allocation for each call.
	integers [4]int32
	name     uint32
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

func (*desktop) BlendEquationSeparate(rgb, alpha uint32) { gl.BlendEquationSeparatei(0, rgb, alpha) }

func (*desktop) BlendFuncSeparate(srcRGB, dstRGB, srcAlpha, dstAlpha uint32) {
	gl.BlendFuncSeparatei(0, srcRGB, dstRGB, srcAlpha, dstAlpha)
}

func (*desktop) ColorMask(r, g, b, a bool)          { gl.ColorMaski(0, r, g, b, a) }
func (*desktop) DepthMask(on bool)                  { gl.DepthMask(on) }
func (*desktop) PolygonMode(mode uint32)            { gl.PolygonMode(gl.FRONT_AND_BACK, mode) }
func (*desktop) Viewport(x, y, width, height int32) { gl.Viewport(x, y, width, height) }
func (*desktop) Scissor(x, y, width, height int32)  { gl.Scissor(x, y, width, height) }
func (*desktop) Finish()                            { gl.Finish() }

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
func (*desktop) PixelStore(name uint32, value int32) { gl.PixelStorei(name, value) }

func (*desktop) TexImage3D(level, format, width, height, depth int32) {
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, level, format, width, height, depth, 0, gl.RGBA, gl.UNSIGNED_BYTE, nil)
}

func (*desktop) TexSubImage3D(level, y, slice, width, height int32, pixels []byte) {
	gl.TexSubImage3D(gl.TEXTURE_2D_ARRAY, level, 0, y, slice, width, height, 1, gl.RGBA, gl.UNSIGNED_BYTE, unsafe.Pointer(&pixels[0]))
}

// AllocateBlocks goes level by level, since OpenGL 4.1 has no TexStorage3D.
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

func (d *desktop) CreateProgram(vertex, fragment string) (uint32, error) {
	program := gl.CreateProgram()
	var log strings.Builder
	readLog := func(read func(uint32, int32, *int32, *uint8), object uint32) {
		text := make([]byte, 4096)
		read(object, int32(len(text)), &d.integers[0], &text[0])
		log.Write(text[:d.integers[0]])
	}
	for kind, source := range map[uint32]string{gl.VERTEX_SHADER: vertex, gl.FRAGMENT_SHADER: fragment} {
		shader := gl.CreateShader(kind)
		sources, free := gl.Strs("#version 410 core\n" + source + "\x00")
		gl.ShaderSource(shader, 1, sources, nil)
		free()
		gl.CompileShader(shader)
		d.integers[0] = 0
		readLog(gl.GetShaderInfoLog, shader)
		gl.AttachShader(program, shader)
		gl.DeleteShader(shader) // it lasts as long as the program
	}
	gl.LinkProgram(program)
	d.integers[0] = gl.FALSE
	if gl.GetProgramiv(program, gl.LINK_STATUS, &d.integers[0]); d.integers[0] == gl.FALSE {
		readLog(gl.GetProgramInfoLog, program)
		gl.DeleteProgram(program)
		return 0, fmt.Errorf("the driver refused a shader; check that the context is current on this thread: %s", &log)
	}
	return program, nil
}

func (*desktop) DeleteProgram(program uint32) { gl.DeleteProgram(program) }
func (*desktop) UseProgram(program uint32)    { gl.UseProgram(program) }

func (d *desktop) ProgramDoomed(program uint32) bool {
	gl.GetProgramiv(program, gl.DELETE_STATUS, &d.integers[0])
	return d.integers[0] == gl.TRUE
}

func (*desktop) UniformLocation(program uint32, name string) int32 {
	return gl.GetUniformLocation(program, gl.Str(name+"\x00"))
}

func (*desktop) Uniform1i(location, value int32) { gl.Uniform1i(location, value) }

func (*desktop) Uniform4fv(location int32, values []float32) {
	gl.Uniform4fv(location, int32(len(values)/4), &values[0])
}

func (*desktop) DrawQuads(instances int32) {
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, instances)
}
