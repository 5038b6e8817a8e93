package glapi

import (
	"syscall/js"

	"github.com/vfxatlas/vfxatlas/internal/texel"
)

func (w *webGL) BindTexture2D(texture Handle) {
	object, given := texture.Object.(js.Value)
	if !given {
		object = Object(texture.Name)
	}
	w.gl.Call("bindTexture", texture2D, object)
}

func (w *webGL) IsTexture2D(texture Handle) bool {
	object, _ := texture.Object.(js.Value)
	if !object.InstanceOf(js.Global().Get("WebGLTexture")) || !w.gl.Call("isTexture", object).Truthy() {
		return false
	}
	defer w.gl.Call("bindTexture", texture2D, w.gl.Call("getParameter", textureBinding2D))
	w.BindTexture2D(texture)
	taken := w.gl.Call("getParameter", textureBinding2D).Equal(object)
	if !taken {
		w.GetError()
	}
	return taken
}

func (w *webGL) CreateNearestSampler() uint32 {
	sampler := w.create("createSampler")
	if sampler != 0 {
		w.gl.Call("samplerParameteri", Object(sampler), TextureMinFilter, nearest)
		w.gl.Call("samplerParameteri", Object(sampler), TextureMagFilter, nearest)
	}
	return sampler
}

func (w *webGL) DeleteSampler(sampler uint32) { w.delete("deleteSampler", sampler) }

func (w *webGL) AllocatePixels(levels, format, width, height, depth int32) {
	w.gl.Call("texStorage3D", texture2DArray, levels, format, width, height, depth)
}

func (w *webGL) TexSubImage3D(level, y, slice, width, height int32, pixels []byte) {
	w.stageRows(texel.RGBA8, int(width), int(height), pixels, func(top, rows, _ int) {
		w.gl.Call("texSubImage3D", texture2DArray, level, 0, int(y)+top, slice, width, rows, 1, rgba, unsignedByte, w.bytes, 0)
	})
}

func (w *webGL) AllocateBlocks(levels, format, width, height, depth int32) {
	w.AllocatePixels(levels, format, width, height, depth)
}

func (w *webGL) CompressedTexSubImage3D(level, y, slice, width, height, format int32, blocks []byte) {
	w.stageRows(texel.Blocks, int(width), int(height), blocks, func(top, rows, length int) {
		w.gl.Call("compressedTexSubImage3D", texture2DArray, level, 0, int(y)+top, slice, width, rows, 1, format, w.bytes, 0, length)
	})
}

// stageRows hands an image to JavaScript a few rows at a time, which keeps the
// staging buffer small.
func (w *webGL) stageRows(format texel.Format, width, height int, data []byte, send func(top, rows, length int)) {
	const piece = 1 << 20
	step := max(piece/format.RowBytes(width), 1) * format.BlockSide
	for top := 0; top < height; top += step {
		rows := min(step, height-top)
		length := int(format.Bytes(width, rows, 1))
		w.stage(data[:length])
		send(top, rows, length)
		data = data[length:]
	}
}
