package glapi

import (
	"cmp"
	"errors"
	"maps"
	"strconv"
	"strings"
	"syscall/js"
	"unsafe"
)

const preamble = `#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
precision highp sampler2DArray;
`

func (w *webGL) CreateProgram(vertex, fragment string) (uint32, error) {
	name := w.create("createProgram")
	if name == 0 {
		return 0, errLost
	}
	program := Object(name)
	var shaders []js.Value
	for kind, source := range map[int]string{vertexShader: vertex, fragmentShader: fragment} {
		if shader := w.gl.Call("createShader", kind); shader.Truthy() {
			defer w.gl.Call("deleteShader", shader) // it lasts as long as the program
			w.gl.Call("shaderSource", shader, preamble+source)
			w.gl.Call("compileShader", shader)
			w.gl.Call("attachShader", program, shader)
			shaders = append(shaders, shader)
		}
	}
	w.gl.Call("linkProgram", program)
	if w.gl.Call("getProgramParameter", program, linkStatus).Truthy() {
		return name, nil
	}
	defer w.DeleteProgram(name)
	if w.lost() {
		return 0, errLost
	}
	var log strings.Builder
	for _, shader := range shaders {
		log.WriteString(w.gl.Call("getShaderInfoLog", shader).String())
	}
	return 0, &ShaderError{cmp.Or(log.String(), w.gl.Call("getProgramInfoLog", program).String())}
}

var errLost = errors.New("the WebGL context is lost; try again once the browser has restored it")

func (w *webGL) DeleteProgram(program uint32) {
	if program != 0 {
		w.delete("deleteProgram", program)
		maps.DeleteFunc(owned, func(_ uint32, o object) bool { return o.program == program })
	}
}

func (w *webGL) UseProgram(program uint32) { w.gl.Call("useProgram", Object(program)) }

func (w *webGL) ProgramDoomed(program uint32) bool {
	p := Object(program)
	return p.IsNull() || w.gl.Call("getProgramParameter", p, deleteStatus).Truthy()
}

func (w *webGL) UniformLocation(program uint32, name string) int32 {
	if p := Object(program); !p.IsNull() {
		if location := own(object{value: w.gl.Call("getUniformLocation", p, name), canvas: w.canvas, program: program}); location != 0 {
			return int32(location)
		}
	}
	return -1
}

func (w *webGL) Uniform1i(location, value int32) {
	w.gl.Call("uniform1i", Object(uint32(location)), value)
}

func (w *webGL) UniformFloats(location int32, kind FloatKind, values []float32) {
	w.stage(unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), 4*len(values)))
	side := strconv.Itoa(kind.Side)
	if kind.Matrix {
		w.gl.Call("uniformMatrix"+side+"fv", Object(uint32(location)), false, w.floats, 0, len(values))
	} else {
		w.gl.Call("uniform"+side+"fv", Object(uint32(location)), w.floats, 0, len(values))
	}
}

func (w *webGL) Uniforms(program uint32) (all []Uniform) {
	if p := Object(program); !p.IsNull() {
		for i := range integer(w.gl.Call("getProgramParameter", p, activeUniforms)) {
			if u := w.gl.Call("getActiveUniform", p, i); u.Truthy() {
				all = append(all, Uniform{Name: u.Get("name").String(), Kind: uint32(u.Get("type").Int()), Count: u.Get("size").Int()})
			}
		}
	}
	return all
}
