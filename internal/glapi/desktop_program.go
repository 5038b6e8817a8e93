//go:build cgo

package glapi

import (
	"errors"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
)

func (*desktop) LinkProgram(vertex, fragment string) uint32 {
	program := gl.CreateProgram()
	for kind, source := range map[uint32]string{gl.VERTEX_SHADER: vertex, gl.FRAGMENT_SHADER: fragment} {
		shader := gl.CreateShader(kind)
		sources, free := gl.Strs("#version 330 core\n" + source + "\x00")
		gl.ShaderSource(shader, 1, sources, nil)
		free()
		gl.CompileShader(shader)
		gl.AttachShader(program, shader)
		gl.DeleteShader(shader) // it lasts as long as the program
	}
	gl.LinkProgram(program)
	return program
}

func (d *desktop) programInteger(program, name uint32) int32 {
	d.integers[0] = 0
	gl.GetProgramiv(program, name, &d.integers[0])
	return d.integers[0]
}

func (d *desktop) ProgramLinking(program uint32) bool {
	return d.linksInParallel && program != 0 && d.programInteger(program, completionStatus) == gl.FALSE
}

func (d *desktop) ProgramError(program uint32) error {
	if d.programInteger(program, gl.LINK_STATUS) == gl.TRUE {
		return nil
	}
	var log strings.Builder
	readLog := func(read func(uint32, int32, *int32, *uint8), object uint32) {
		text, length := make([]byte, 4096), int32(0)
		read(object, int32(len(text)), &length, &text[0])
		log.Write(text[:length])
	}
	var shaders [2]uint32
	gl.GetAttachedShaders(program, int32(len(shaders)), nil, &shaders[0])
	for _, shader := range shaders {
		readLog(gl.GetShaderInfoLog, shader)
	}
	readLog(gl.GetProgramInfoLog, program)
	if log.Len() == 0 {
		return errors.New("the driver refused a shader and gave no reason; check that the context is current on this thread")
	}
	return &ShaderError{log.String()}
}

func (*desktop) DeleteProgram(program uint32) { gl.DeleteProgram(program) }
func (*desktop) UseProgram(program uint32)    { gl.UseProgram(program) }

func (d *desktop) ProgramDoomed(program uint32) bool {
	return d.programInteger(program, gl.DELETE_STATUS) == gl.TRUE
}

func (*desktop) UniformLocation(program uint32, name string) int32 {
	return gl.GetUniformLocation(program, gl.Str(name+"\x00"))
}

func (*desktop) Uniform1i(location, value int32) { gl.Uniform1i(location, value) }

func (d *desktop) Uniforms(program uint32) (all []Uniform) {
	name := make([]byte, longestName)
	for i := range uint32(d.programInteger(program, gl.ACTIVE_UNIFORMS)) {
		gl.GetActiveUniform(program, i, int32(len(name)), &d.integers[0], &d.integers[1], &d.name, &name[0])
		all = append(all, Uniform{Name: string(name[:d.integers[0]]), Kind: d.name, Count: int(d.integers[1])})
	}
	return all
}

// longestName is GLSL's, with its end.
const longestName = 1025

func (d *desktop) UniformBlocks(program uint32) (names []string) {
	name := make([]byte, longestName)
	for i := range uint32(d.programInteger(program, gl.ACTIVE_UNIFORM_BLOCKS)) {
		gl.GetActiveUniformBlockName(program, i, int32(len(name)), &d.integers[0], &name[0])
		names = append(names, string(name[:d.integers[0]]))
	}
	return names
}

func (*desktop) UniformBlockBinding(program, index, point uint32) {
	gl.UniformBlockBinding(program, index, point)
}

func (d *desktop) HasUniformBuffer(point uint32) bool {
	d.integers[0] = 0
	gl.GetIntegeri_v(uniformBufferBinding, point, &d.integers[0])
	return d.integers[0] != 0
}

func (*desktop) UniformFloats(location int32, kind FloatKind, values []float32) {
	count := int32(len(values) / kind.Size())
	if kind.Matrix {
		setMatrix[kind.Side](location, count, false, &values[0])
	} else {
		setVector[kind.Side](location, count, &values[0])
	}
}

var (
	setVector = [...]func(int32, int32, *float32){1: gl.Uniform1fv, gl.Uniform2fv, gl.Uniform3fv, gl.Uniform4fv}
	setMatrix = [...]func(int32, int32, bool, *float32){2: gl.UniformMatrix2fv, gl.UniformMatrix3fv, gl.UniformMatrix4fv}
)
