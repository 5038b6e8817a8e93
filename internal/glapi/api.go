// Package glapi is the part of OpenGL that vfxatlas uses: calls that OpenGL 3.3
// and WebGL2 both have, behind one interface, so nothing above it needs to know
// the platform.
package glapi

// API is a GL context that is current on the calling thread. Methods are the GL
// calls of the same name unless they say otherwise. Textures are 2D
// arrays unless a target is given, and blend state is that of draw buffer 0.
type API interface {
	// Desktop reports whether this is OpenGL, which has state that WebGL lacks.
	Desktop() bool
	// Name returns the renderer and version strings.
	Name() string
	// Epoch is 0 while the context is lost, and otherwise 1 plus the number of
	// times that it was. Objects of an earlier epoch act as object 0.
	Epoch() int

	// HasExtension reports whether the context has an extension. In WebGL it also
	// turns it on, which lasts until the context is lost.
	HasExtension(name string) bool

	GetError() uint32
	GetInteger(name uint32) int32
	GetIntegers(name uint32) [4]int32
	// GetBinding returns the object bound at name, or 0.
	GetBinding(name uint32) uint32
	IsEnabled(capability uint32) bool
	SetEnabled(capability uint32, on bool)

	BlendEquationSeparate(rgb, alpha uint32)
	BlendFuncSeparate(srcRGB, dstRGB, srcAlpha, dstAlpha uint32)
	ColorMask(r, g, b, a bool)
	DepthMask(on bool)
	PolygonMode(mode uint32) // desktop only
	// SwapProvokingVertex sets the convention and returns the one before, or if unasked the
	// default. Where that would gain nothing or cannot be done, it only returns mode.
	SwapProvokingVertex(mode uint32, unasked bool) uint32
	Viewport(x, y, width, height int32)
	Scissor(x, y, width, height int32)
	// Clear fills the colour buffer.
	Clear(r, g, b, a float32)
	Finish()

	CreateTexture() uint32
	DeleteTexture(texture uint32)
	ActiveTexture(unit uint32) // counted from 0
	BindTexture(texture uint32)
	BindTextureTo(target TextureTarget, texture Handle)
	// TextureFits reports whether BindTextureTo would take the texture.
	TextureFits(target TextureTarget, texture Handle) bool
	CreateSampler(parameters map[uint32]int32) uint32
	DeleteSampler(sampler uint32)
	BindSampler(unit, sampler uint32)
	TexParameter(name uint32, value int32)
	PixelStore(name uint32, value int32)
	// AllocatePixels allocates every level, and leaves them undefined.
	AllocatePixels(levels, format, width, height, depth int32)
	// TexSubImage3D fills whole rows of one slice, from its left edge.
	TexSubImage3D(level, y, slice, width, height int32, pixels []byte)
	// AllocateBlocks is AllocatePixels for a compressed format.
	AllocateBlocks(levels, format, width, height, depth int32)
	// CompressedTexSubImage3D fills whole rows of blocks of one slice, from its left edge.
	CompressedTexSubImage3D(level, y, slice, width, height, format int32, blocks []byte)

	CreateFramebuffer() uint32
	DeleteFramebuffer(framebuffer uint32)
	BindFramebuffer(framebuffer uint32)
	// AttachSlice makes a slice the colour buffer, and reports whether the
	// framebuffer is then complete.
	AttachSlice(texture uint32, level, slice int32) bool
	ReadPixels(width, height int32, pixels []byte)

	CreateBuffer() uint32
	DeleteBuffer(buffer uint32)
	BindBuffer(target, buffer uint32)
	// StreamBuffer gives the array buffer new storage that starts with data.
	StreamBuffer(capacity int, data []byte)
	CreateVertexArray() uint32
	DeleteVertexArray(array uint32)
	BindVertexArray(array uint32)
	// InstanceAttribute enables an attribute of four components that advances
	// once per instance. Any kind but Float reaches the shader as integers.
	InstanceAttribute(location, kind uint32, stride, offset int32)

	// LinkProgram starts to compile and link sources that have no #version line, and does not wait.
	LinkProgram(vertex, fragment string) uint32
	// ProgramLinking reports whether ProgramError would have to wait. A driver that cannot tell says no.
	ProgramLinking(program uint32) bool
	// ProgramError waits for the link. A fault in the sources is a [ShaderError].
	ProgramError(program uint32) error
	DeleteProgram(program uint32)
	UseProgram(program uint32)
	// ProgramDoomed reports whether a program will vanish once out of use.
	ProgramDoomed(program uint32) bool
	UniformLocation(program uint32, name string) int32
	Uniforms(program uint32) []Uniform
	// UniformBlocks returns the names of those that a program reads, by their index.
	UniformBlocks(program uint32) []string
	UniformBlockBinding(program, index, point uint32)
	// HasUniformBuffer reports whether a buffer is bound at that point.
	HasUniformBuffer(point uint32) bool
	UniformFloats(location int32, kind FloatKind, values []float32)
	Uniform1i(location, value int32)
	// DrawStrips draws a strip of that many vertices for each instance.
	DrawStrips(vertices, instances int32)
}

// Handle is an object that the host made: its name, or in WebGL its js.Value.
type Handle struct {
	Name   uint32
	Object any
}

// CreateProgram links a program and waits for it.
func CreateProgram(gl API, vertex, fragment string) (uint32, error) {
	program := gl.LinkProgram(vertex, fragment)
	if err := gl.ProgramError(program); err != nil {
		gl.DeleteProgram(program)
		return 0, err
	}
	return program, nil
}
