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
precision highp sampler3D;
precision highp samplerCube;
precision highp sampler2DArray;
precision highp sampler2DShadow;
precision highp samplerCubeShadow;
precision highp sampler2DArrayShadow;
`

func (w *webGL) LinkProgram(vertex, fragment string) uint32 {
	name := w.create("createProgram")
	if name == 0 {
		return 0
	}
	program := Object(name)
	for kind, source := range map[int]string{vertexShader: vertex, fragmentShader: fragment} {
		if shader := w.gl.Call("createShader", kind); shader.Truthy() {
			w.gl.Call("shaderSource", shader, preamble+source)
			w.gl.Call("compileShader", shader)
			w.gl.Call("attachShader", program, shader)
			w.gl.Call("deleteShader", shader) // it lasts as long as the program
		}
	}
	w.gl.Call("linkProgram", program)
	return name
}

func (w *webGL) ProgramLinking(program uint32) bool {
	p := Object(program)
	return !p.IsNull() && w.HasExtension("KHR_parallel_shader_compile") && w.gl.Call("getProgramParameter", p, completionStatus).Equal(js.ValueOf(false))
}

func (w *webGL) ProgramError(program uint32) error {
	p := Object(program)
	if !p.IsNull() && w.gl.Call("getProgramParameter", p, linkStatus).Truthy() {
		return nil
	}
	if p.IsNull() || w.lost() {
		return errLost
	}
	var log strings.Builder
	for shaders, i := w.gl.Call("getAttachedShaders", p), 0; shaders.Truthy() && i < shaders.Length(); i++ {
		log.WriteString(w.gl.Call("getShaderInfoLog", shaders.Index(i)).String())
	}
	return &ShaderError{cmp.Or(log.String(), w.gl.Call("getProgramInfoLog", p).String())}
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

func (w *webGL) UniformBlocks(program uint32) (names []string) {
	if p := Object(program); !p.IsNull() {
		for i := range integer(w.gl.Call("getProgramParameter", p, activeUniformBlocks)) {
			names = append(names, w.gl.Call("getActiveUniformBlockName", p, i).String())
		}
	}
	return names
}

func (w *webGL) UniformBlockBinding(program, index, point uint32) {
	if p := Object(program); !p.IsNull() {
		w.gl.Call("uniformBlockBinding", p, index, point)
	}
}

func (w *webGL) HasUniformBuffer(point uint32) bool {
	return w.gl.Call("getIndexedParameter", uniformBufferBinding, point).Truthy() || w.lost()
}
