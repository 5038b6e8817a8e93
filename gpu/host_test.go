package gpu

import (
	"image"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// host is the GL state of an engine, by GL's own numbers, so that these tests
// share no table with the code that saves it.
type host struct {
	switches []uint32 // turned on
	values   []uint32
	bindings []uint32
}

func (h host) snapshot(gl glapi.API) map[[2]uint32]any {
	const activeTexture, texture0, textureBinding, samplerBinding, textureBinding2D = 0x84E0, 0x84C0, 0x8C1D, 0x8919, 0x8069
	state := map[[2]uint32]any{}
	for _, name := range h.switches {
		state[[2]uint32{name}] = gl.IsEnabled(name)
	}
	for _, name := range h.values {
		state[[2]uint32{name}] = gl.GetIntegers(name)
	}
	for _, name := range h.bindings {
		state[[2]uint32{name}] = gl.GetBinding(name)
	}
	active := uint32(gl.GetInteger(activeTexture)) - texture0
	state[[2]uint32{activeTexture}] = active
	for unit := range uint32(16) {
		gl.ActiveTexture(unit)
		state[[2]uint32{textureBinding, unit}], state[[2]uint32{samplerBinding, unit}] = gl.GetBinding(textureBinding), gl.GetBinding(samplerBinding)
		state[[2]uint32{textureBinding2D, unit}] = gl.GetBinding(textureBinding2D)
	}
	gl.ActiveTexture(active)
	return state
}

// spoil leaves everything that both platforms have at its least helpful.
func spoil(s *stage) host {
	gl := s.device.API
	h := host{
		switches: []uint32{0x0B44, 0x8C89, 0x809E, 0x0BE2},                         // culling, discard, alpha to coverage, blending
		values:   []uint32{0x8009, 0x883D, 0x80C8, 0x80C9, 0x80CA, 0x80CB, 0x0C23}, // blending and the colour mask
		bindings: []uint32{0x8B8D, 0x85B5, 0x8894, 0x88EF, 0x8CA6},                 // program, vertex array, buffers, framebuffer
	}
	h.values = append(h.values, 0x0B72, glapi.ViewportBox) // the depth mask
	for _, name := range h.switches[:3] {
		gl.SetEnabled(name, true)
	}
	// Unpacking: row length, skipped rows and pixels, alignment, skipped images, image height.
	unpack := map[uint32]int32{0x0CF2: 99, 0x0CF3: 2, 0x0CF4: 3, 0x0CF5: 8, 0x806D: 1, 0x806E: 77}
	if !gl.Desktop() {
		unpack[0x9240], unpack[0x9241] = 1, 1 // flip y, premultiply
	}
	for name, value := range unpack {
		gl.PixelStore(name, value)
		h.values = append(h.values, name)
	}
	gl.BlendEquationSeparate(0x800B, 0x8007) // reverse subtract, min
	gl.BlendFuncSeparate(0x0306, 0, 0x0304, 0x0302)
	gl.ColorMask(false, true, false, false)
	for unit := range uint32(16) {
		gl.ActiveTexture(unit)
		gl.BindTexture(s.target.Texture) // a feedback loop, if it is ever sampled
	}
	program, err := glapi.CreateProgram(gl, "void main() { gl_Position = vec4(0); }", "void main() {}")
	require.NoError(s.t, err)
	gl.UseProgram(program)
	gl.BindVertexArray(gl.CreateVertexArray())
	gl.BindBuffer(glapi.ArrayBuffer, gl.CreateBuffer())
	gl.BindBuffer(0x88EC, gl.CreateBuffer()) // pixel unpack
	return h
}

// requireIndifferent runs a renderer's whole life before and after spoil, and
// wants the same picture, with the host's state as it was after each call.
func requireIndifferent(t *testing.T, spoil func(*stage) host) {
	s := newStage(t, 32, Options{})
	s.background = slate
	depth, paint := depthTexture(32, 32, 0.9), colorTexture(slate)
	life := func(check func(step string, err error)) *image.RGBA {
		r, err := New(Context{gl: s.device}, Options{Mipmaps: true})
		check("New", err)
		check("SetDepth", r.SetDepth(Depth{Texture: depth}))
		ramp, err := r.NewRamp(Color{1, 0, 0, 1}, Color{0, 0, 1, 1})
		check("NewRamp", err)
		material, err := r.NewMaterial(shading("uniform sampler2D paint;", "f.texel * texture(paint, f.uv)"))
		check("NewMaterial", err)
		check("SetTexture", material.SetTexture("paint", paint))
		r.Begin(s.view)
		for i := range 3 {
			texture, err := r.Upload(load(t, fixture.Layer{ID: "c", Tile: 13 + 2*i, Cols: 3}))
			check("Upload", err)
			sprite := scaled(clipOf(t, texture, "c").Sprite(8+8*float32(i), 16), 0.4+float32(i)/2, 0.3)
			sprite.FlipX = i == 1 // so that both windings are drawn
			r.Draw(sprite)
			sprite.Y, sprite.Ramp, sprite.Softness, sprite.Material = 24, ramp, 1, material
			r.Draw(sprite)
		}
		check("End", r.End())
		r.Release()
		check("Release", nil)
		return s.target.Read()
	}
	s.clear()
	want := life(func(step string, err error) { require.NoError(t, err, step) })
	require.NotEqual(t, slate, brightest(want))

	s.clear()
	h := spoil(s)
	before := h.snapshot(s.device)
	got := life(func(step string, err error) {
		require.NoError(t, err, step)
		require.Zero(t, s.device.GetError(), step)
		require.Equal(t, before, h.snapshot(s.device), step)
	})
	requireAlike(t, want, got, 0)
}

func TestHostStateIsIgnoredAndRestored(t *testing.T) { requireIndifferent(t, spoil) }

func TestViewportAndScissorAreRespected(t *testing.T) {
	s := newStage(t, 32, Options{})
	everywhere := scaled(s.clip(load(t, strip("c", nil, red))).Sprite(16, 16), 10, 0)
	s.device.Viewport(4, 8, 16, 12) // from the bottom left
	require.Equal(t, image.Rect(4, 12, 20, 24), extent(s.picture(everywhere), red))

	s.clear()
	s.device.SetEnabled(glapi.ScissorTest, true)
	s.device.Scissor(10, 2, 5, 6)
	require.NoError(t, s.scene(everywhere))
	require.Equal(t, image.Rect(10, 24, 15, 30), extent(s.target.Read(), red))
}
