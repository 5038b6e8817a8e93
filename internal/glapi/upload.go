package glapi

import (
	"errors"
	"fmt"
)

// ErrOutOfMemory is GL's own report that it has no room.
var ErrOutOfMemory = errors.New("the GPU is out of memory")

// WithTexture runs change with texture bound and with pixels read from memory
// in tight rows, then puts back the host's state. It returns the GL error that
// change raised, if any.
func WithTexture(gl API, texture uint32, change func()) (err error) {
	Unpacking(gl, func() {
		gl.BindTexture(texture)
		err = Checked(gl, change)
	})
	return err
}

// Unpacking is [WithTexture] for calls that bind their own arrays, and asks for no error.
func Unpacking(gl API, calls func()) {
	settings := []uint32{unpackAlignment, unpackRowLength, unpackSkipRows, unpackSkipPixels, unpackSkipImages, unpackImageHeight}
	if gl.Desktop() {
		settings = append(settings, unpackSwapBytes)
	} else {
		settings = append(settings, unpackFlipY, unpackPremultiplyAlpha)
	}
	for _, name := range settings {
		want := int32(0)
		if name == unpackAlignment {
			want = 4
		}
		if old := gl.GetInteger(name); old != want {
			gl.PixelStore(name, want)
			defer gl.PixelStore(name, old)
		}
	}
	defer gl.BindBuffer(pixelUnpackBuffer, gl.GetBinding(pixelUnpackBufferBinding))
	gl.BindBuffer(pixelUnpackBuffer, 0)
	defer gl.BindTexture(gl.GetBinding(TextureArray.binding))
	calls()
}

// RanOutOfMemory reports whether that is among the pending errors, and discards them all.
func RanOutOfMemory(gl API) (full bool) {
	for range 16 { // a lost context may never run out
		code := gl.GetError()
		if code == 0 {
			break
		}
		full = full || code == OutOfMemory
	}
	return full
}

// Checked returns the GL error that calls raised. It has to discard any that
// were pending before, since GL does not say whose an error is.
func Checked(gl API, calls func()) error {
	RanOutOfMemory(gl)
	calls()
	switch code := gl.GetError(); code {
	case 0:
		return nil
	case OutOfMemory:
		return ErrOutOfMemory
	default:
		return fmt.Errorf("GL error %#04x", code)
	}
}

// CheckTextureSize refuses an array that the device cannot hold.
func CheckTextureSize(gl API, width, height, slices int) error {
	side, most := int(gl.GetInteger(MaxTextureSize)), int(gl.GetInteger(MaxArrayTextureLayers))
	if side == 0 {
		return errors.New("the GL context is lost, or not current on this thread; make GL calls only where it is")
	}
	if max(width, height) > side || slices > most {
		return fmt.Errorf("a texture of %s is past this device's limit of %s; use smaller or fewer images", size(width, height, slices), size(side, side, most))
	}
	return nil
}

func size(width, height, slices int) string {
	if slices == 1 {
		return fmt.Sprintf("%dx%d px and 1 layer", width, height)
	}
	return fmt.Sprintf("%dx%d px and %d layers", width, height, slices)
}

// NewTexture allocates an array with that many levels, each half the last. It
// filters within a level, never between two, and clamps at its edges.
func NewTexture(gl API, format int32, width, height, slices, levels int) (uint32, error) {
	return newTexture(gl, gl.AllocatePixels, format, width, height, slices, levels)
}

// NewBlockTexture is [NewTexture] for a compressed format.
func NewBlockTexture(gl API, format int32, width, height, slices, levels int) (uint32, error) {
	return newTexture(gl, gl.AllocateBlocks, format, width, height, slices, levels)
}

func newTexture(gl API, allocate func(levels, format, width, height, depth int32), format int32, width, height, slices, levels int) (uint32, error) {
	if err := CheckTextureSize(gl, width, height, slices); err != nil {
		return 0, err
	}
	texture := gl.CreateTexture()
	err := WithTexture(gl, texture, func() {
		gl.TexParameter(TextureWrapS, ClampToEdge)
		gl.TexParameter(TextureWrapT, ClampToEdge)
		gl.TexParameter(TextureMagFilter, Linear)
		gl.TexParameter(TextureMinFilter, Linear)
		gl.TexParameter(TextureMaxLevel, int32(levels-1))
		if levels > 1 {
			gl.TexParameter(TextureMinFilter, LinearMipmapNearest)
		}
		allocate(int32(levels), format, int32(width), int32(height), int32(slices))
	})
	if err != nil {
		gl.DeleteTexture(texture)
		return 0, fmt.Errorf("allocating a texture of %s: %w; use smaller or fewer images", size(width, height, slices), err)
	}
	return texture, nil
}
