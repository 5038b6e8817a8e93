package glapi

import (
	"slices"
	"syscall/js"
)

func (w *webGL) BindTextureTo(t TextureTarget, texture Handle) {
	object, given := texture.Object.(js.Value)
	if !given {
		object = Object(texture.Name)
	}
	w.gl.Call("bindTexture", t.target, object)
}

func (w *webGL) TextureFits(t TextureTarget, texture Handle) bool {
	object, _ := texture.Object.(js.Value)
	if !object.InstanceOf(js.Global().Get("WebGLTexture")) || !w.gl.Call("isTexture", object).Truthy() {
		return false
	}
	defer w.gl.Call("bindTexture", t.target, w.gl.Call("getParameter", t.binding))
	w.BindTextureTo(t, texture)
	taken := w.gl.Call("getParameter", t.binding).Equal(object)
	if !taken {
		w.GetError()
	}
	return taken
}

func (w *webGL) CreateSampler(parameters map[uint32]int32) uint32 {
	sampler := w.create("createSampler")
	if sampler != 0 {
		for name, value := range parameters {
			w.gl.Call("samplerParameteri", Object(sampler), name, value)
		}
	}
	return sampler
}

func (w *webGL) DeleteSampler(sampler uint32) { w.delete("deleteSampler", sampler) }

func (w *webGL) AllocatePixels(levels, format, width, height, depth int32) {
	w.gl.Call("texStorage3D", texture2DArray, levels, format, width, height, depth)
}

// TexSubImage3D hands the pixels to JavaScript a few rows at a time, which keeps the staging buffer small.
func (w *webGL) TexSubImage3D(level, y, slice, width, height int32, pixels []byte) {
	const piece = 1 << 20
	row := 4 * int(width)
	for part := range slices.Chunk(pixels[:row*int(height)], max(piece/row, 1)*row) {
		w.stage(part)
		w.gl.Call("texSubImage3D", texture2DArray, level, 0, y, slice, width, len(part)/row, 1, rgba, unsignedByte, w.bytes, 0)
		y += int32(len(part) / row)
	}
}

func (w *webGL) AllocateBlocks(levels, format, width, height, depth int32) {
	w.AllocatePixels(levels, format, width, height, depth)
}

func (w *webGL) CompressedTexSubImage3D(level, y, slice, width, height, format int32, blocks []byte) {
	w.stage(blocks)
	w.gl.Call("compressedTexSubImage3D", texture2DArray, level, 0, y, slice, width, height, 1, format, w.bytes, 0, len(blocks))
}
