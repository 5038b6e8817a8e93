package glapi

import (
	"cmp"
	"errors"
	"syscall/js"
)

var current API

// Current returns the context last given to [MakeCurrent].
func Current() (API, error) {
	if current == nil {
		return nil, errors.New("a browser has no current context; pass the canvas's to gpu.WebGL")
	}
	return current, nil
}

// MakeCurrent has [Current] return a WebGL2RenderingContext.
func MakeCurrent(context js.Value) (err error) {
	current, err = WebGL(context)
	return err
}

// WebGL returns the API of a WebGL2RenderingContext. It stays valid when the
// context is lost and restored, and it asks the browser to restore it.
func WebGL(context js.Value) (API, error) {
	if !context.Truthy() {
		return nil, errors.New(`the context is null; this browser has no WebGL2, or the canvas already has a context of another kind`)
	}
	if context.Type() != js.TypeObject || context.Get("texImage3D").Type() != js.TypeFunction {
		return nil, errors.New(`this is no WebGL2 context; get one from canvas.getContext("webgl2")`)
	}
	w := &webGL{gl: context, canvas: context.Get("canvas")}
	w.canvas.Call("addEventListener", "webglcontextlost", onLost)
	return w, nil
}

// webGL is API over a WebGL2RenderingContext.
type webGL struct {
	gl, canvas js.Value
	// Data crosses into JavaScript through these two views of one buffer.
	bytes, floats js.Value
	room          int

	provoking      js.Value // the extension, or null
	provokingEpoch int      // when it was asked for
}

// GL's own values that only this file needs.
const (
	renderer            = 0x1F01
	version             = 0x1F02
	colorBufferBit      = 0x4000
	texture2DArray      = 0x8C1A
	rgba                = 0x1908
	unsignedByte        = 0x1401
	framebufferTarget   = 0x8D40
	colorAttachment0    = 0x8CE0
	framebufferComplete = 0x8CD5
	streamDraw          = 0x88E0
	fragmentShader      = 0x8B30
	vertexShader        = 0x8B31
	deleteStatus        = 0x8B80
	linkStatus          = 0x8B82
	triangleStrip       = 0x0005
	activeUniformBlocks = 0x8A36
	lastVertex          = 0x8E4E
	activeUniforms      = 0x8B86
	provokingVertex     = 0x8E4F
	contextLost         = 0x9242
)

func (*webGL) Desktop() bool { return false }

func (w *webGL) Name() string {
	if w.lost() {
		return "a lost WebGL2 context"
	}
	return w.gl.Call("getParameter", renderer).String() + ", " + w.gl.Call("getParameter", version).String()
}

func (w *webGL) lost() bool { return w.gl.Call("isContextLost").Bool() }

func (w *webGL) Epoch() int {
	if w.lost() {
		return 0
	}
	return 1 + lossesOf(w.canvas)
}

func (w *webGL) HasExtension(name string) bool { return w.gl.Call("getExtension", name).Truthy() }

func (w *webGL) GetError() uint32 {
	if code := w.gl.Call("getError").Int(); code != contextLost { // Epoch tells of that
		return uint32(code)
	}
	return 0
}

// integer reads a number, a boolean, or the null of a lost context.
func integer(v js.Value) int32 {
	switch {
	case v.Type() == js.TypeNumber:
		return int32(v.Int())
	case v.Truthy():
		return 1
	}
	return 0
}

func (w *webGL) GetInteger(name uint32) int32 { return w.GetIntegers(name)[0] }

func (w *webGL) GetIntegers(name uint32) (values [4]int32) {
	v := w.gl.Call("getParameter", name)
	if v.Type() != js.TypeObject {
		return [4]int32{integer(v)}
	}
	for i := range values {
		values[i] = integer(v.Index(i))
	}
	return values
}

func (w *webGL) GetBinding(name uint32) uint32 {
	return nameOf(w.gl.Call("getParameter", name), w.canvas)
}

func (w *webGL) IsEnabled(capability uint32) bool { return w.gl.Call("isEnabled", capability).Truthy() }

func (w *webGL) SetEnabled(capability uint32, on bool) {
	if on {
		w.gl.Call("enable", capability)
	} else {
		w.gl.Call("disable", capability)
	}
}

func (w *webGL) BlendEquationSeparate(rgb, alpha uint32) {
	w.gl.Call("blendEquationSeparate", rgb, alpha)
}

func (w *webGL) BlendFuncSeparate(srcRGB, dstRGB, srcAlpha, dstAlpha uint32) {
	w.gl.Call("blendFuncSeparate", srcRGB, dstRGB, srcAlpha, dstAlpha)
}

func (w *webGL) ColorMask(r, g, b, a bool)          { w.gl.Call("colorMask", r, g, b, a) }
func (w *webGL) DepthMask(on bool)                  { w.gl.Call("depthMask", on) }
func (*webGL) PolygonMode(uint32)                   {}
func (w *webGL) Viewport(x, y, width, height int32) { w.gl.Call("viewport", x, y, width, height) }
func (w *webGL) Scissor(x, y, width, height int32)  { w.gl.Call("scissor", x, y, width, height) }
func (w *webGL) Finish()                            { w.gl.Call("finish") }

func (w *webGL) SwapProvokingVertex(mode uint32, unasked bool) uint32 {
	if epoch := w.Epoch(); epoch != w.provokingEpoch {
		w.provoking, w.provokingEpoch = w.gl.Call("getExtension", "WEBGL_provoking_vertex"), epoch
	}
	if !w.provoking.Truthy() {
		return mode
	}
	before := uint32(lastVertex)
	if !unasked {
		before = uint32(w.GetInteger(provokingVertex))
	}
	w.provoking.Call("provokingVertexWEBGL", mode)
	return cmp.Or(before, mode) // 0 if the context was lost just now
}

func (w *webGL) Clear(r, g, b, a float32) {
	w.gl.Call("clearColor", r, g, b, a)
	w.gl.Call("clear", colorBufferBit)
}

func (w *webGL) create(method string) uint32 {
	if w.lost() { // some browsers hand out an object that will never work
		return 0
	}
	return own(object{value: w.gl.Call(method), canvas: w.canvas})
}

func (w *webGL) delete(method string, name uint32) {
	w.gl.Call(method, Object(name))
	disown(name)
}

// stage copies data to the start of the staging buffer, which grows to hold it.
func (w *webGL) stage(data []byte) {
	if n := len(data); n > w.room || w.room == 0 {
		w.room = (n + n/2 + 4096) &^ 3
		w.bytes = js.Global().Get("Uint8Array").New(w.room)
		w.floats = js.Global().Get("Float32Array").New(w.bytes.Get("buffer"))
	}
	js.CopyBytesToJS(w.bytes, data)
}

func (w *webGL) CreateTexture() uint32        { return w.create("createTexture") }
func (w *webGL) DeleteTexture(texture uint32) { w.delete("deleteTexture", texture) }
func (w *webGL) ActiveTexture(unit uint32)    { w.gl.Call("activeTexture", texture0+unit) }
func (w *webGL) BindTexture(texture uint32) {
	w.gl.Call("bindTexture", texture2DArray, Object(texture))
}
func (w *webGL) BindSampler(unit, sampler uint32) { w.gl.Call("bindSampler", unit, Object(sampler)) }
func (w *webGL) TexParameter(name uint32, value int32) {
	w.gl.Call("texParameteri", texture2DArray, name, value)
}
func (w *webGL) PixelStore(name uint32, value int32) { w.gl.Call("pixelStorei", name, value) }

func (w *webGL) CreateFramebuffer() uint32            { return w.create("createFramebuffer") }
func (w *webGL) DeleteFramebuffer(framebuffer uint32) { w.delete("deleteFramebuffer", framebuffer) }
func (w *webGL) BindFramebuffer(framebuffer uint32) {
	w.gl.Call("bindFramebuffer", framebufferTarget, Object(framebuffer))
}

func (w *webGL) AttachSlice(texture uint32, level, slice int32) bool {
	w.gl.Call("framebufferTextureLayer", framebufferTarget, colorAttachment0, Object(texture), level, slice)
	return integer(w.gl.Call("checkFramebufferStatus", framebufferTarget)) == framebufferComplete
}

func (w *webGL) ReadPixels(width, height int32, pixels []byte) {
	read := js.Global().Get("Uint8Array").New(len(pixels))
	w.gl.Call("readPixels", 0, 0, width, height, rgba, unsignedByte, read)
	js.CopyBytesToGo(pixels, read)
}

func (w *webGL) CreateBuffer() uint32             { return w.create("createBuffer") }
func (w *webGL) DeleteBuffer(buffer uint32)       { w.delete("deleteBuffer", buffer) }
func (w *webGL) BindBuffer(target, buffer uint32) { w.gl.Call("bindBuffer", target, Object(buffer)) }

func (w *webGL) StreamBuffer(_ int, data []byte) {
	// WebGL would have to zero any spare capacity, so there is none.
	w.stage(data)
	w.gl.Call("bufferData", ArrayBuffer, w.bytes, streamDraw, 0, len(data))
}

func (w *webGL) CreateVertexArray() uint32      { return w.create("createVertexArray") }
func (w *webGL) DeleteVertexArray(array uint32) { w.delete("deleteVertexArray", array) }
func (w *webGL) BindVertexArray(array uint32)   { w.gl.Call("bindVertexArray", Object(array)) }

func (w *webGL) InstanceAttribute(location, kind uint32, stride, offset int32) {
	w.gl.Call("enableVertexAttribArray", location)
	w.gl.Call("vertexAttribDivisor", location, 1)
	if kind == Float {
		w.gl.Call("vertexAttribPointer", location, 4, kind, false, stride, offset)
	} else {
		w.gl.Call("vertexAttribIPointer", location, 4, kind, stride, offset)
	}
}

func (w *webGL) DrawStrips(vertices, instances int32) {
	w.gl.Call("drawArraysInstanced", triangleStrip, 0, vertices, instances)
}
