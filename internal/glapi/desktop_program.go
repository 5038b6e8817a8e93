//go:build cgo

package glapi

import (
	"errors"
	"strings"

	"github.com/go-gl/gl/v4.1-core/gl"
)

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
		sources, free := gl.Strs("#version 330 core\n" + source + "\x00")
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
	gl.GetProgramiv(program, gl.LINK_STATUS, &d.integers[0])
	if d.integers[0] == gl.FALSE {
		readLog(gl.GetProgramInfoLog, program)
		gl.DeleteProgram(program)
		if log.Len() == 0 {
			return 0, errors.New("the driver refused a shader and gave no reason; check that the context is current on this thread")
		}
		return 0, &ShaderError{log.String()}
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

func (d *desktop) Uniforms(program uint32) (all []Uniform) {
	var count int32
	gl.GetProgramiv(program, gl.ACTIVE_UNIFORMS, &count)
	name := make([]byte, 1025) // GLSL's longest, and its end
	for i := range uint32(count) {
		gl.GetActiveUniform(program, i, int32(len(name)), &d.integers[0], &d.integers[1], &d.name, &name[0])
		all = append(all, Uniform{Name: string(name[:d.integers[0]]), Kind: d.name, Count: int(d.integers[1])})
	}
	return all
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
