//go:build cgo

package gpu

import (
	"errors"
	"image"
	"image/color"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/loader"
)

func TestDesktopStateIsIgnoredAndRestored(t *testing.T) {
	requireIndifferent(t, func(s *stage) host {
		h := spoil(s)
		for _, name := range []uint32{gl.BLEND, gl.COLOR_LOGIC_OP, gl.POLYGON_SMOOTH, gl.SAMPLE_ALPHA_TO_ONE, gl.PRIMITIVE_RESTART, gl.CLIP_DISTANCE0, gl.CLIP_DISTANCE7} {
			gl.Enable(name)
			h.switches = append(h.switches, name)
		}
		gl.LogicOp(gl.XOR)
		gl.CullFace(gl.FRONT_AND_BACK)
		gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
		gl.ProvokingVertex(gl.FIRST_VERTEX_CONVENTION)
		gl.PixelStorei(gl.UNPACK_SWAP_BYTES, 1)
		h.values = append(h.values, gl.POLYGON_MODE, gl.UNPACK_SWAP_BYTES)
		var sampler uint32
		gl.GenSamplers(1, &sampler)
		gl.SamplerParameteri(sampler, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
		gl.SamplerParameteri(sampler, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
		for unit := range uint32(16) {
			gl.BindSampler(unit, sampler)
		}
		return h
	})
}

func TestDeletedProgramInUseRaisesNoError(t *testing.T) {
	s := newStage(t, 8, Options{})
	sprite := s.clip(load(t, strip("c", nil, red))).Sprite(4, 4)
	program, err := glapi.CreateProgram(s.device.API, "void main() { gl_Position = vec4(0); }", "void main() {}")
	require.NoError(t, err)
	gl.UseProgram(program)
	gl.DeleteProgram(program)
	require.Equal(t, red, s.pixel(sprite))
	require.Zero(t, gl.GetError())
}

func TestDepthIsTestedButNotWritten(t *testing.T) {
	s := newStage(t, 16, Options{})
	var depth uint32
	gl.GenRenderbuffers(1, &depth)
	gl.BindRenderbuffer(gl.RENDERBUFFER, depth)
	gl.RenderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_COMPONENT24, 16, 16)
	gl.FramebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.RENDERBUFFER, depth)
	gl.ClearDepth(0.5) // a wall at z = 0
	gl.Clear(gl.DEPTH_BUFFER_BIT)
	gl.Enable(gl.DEPTH_TEST)

	at := func(c color.RGBA, x, z float32) Sprite {
		sprite := s.clip(load(t, strip("c", nil, c))).Sprite(x, 4)
		sprite.Z = z
		return sprite
	}
	m := s.picture(at(red, 4, 0.8), at(blue, 8, 0.4), at(green, 8, -0.4))
	require.Equal(t, image.Rect(0, 0, 4, 8), extent(m, red))
	require.Equal(t, image.Rect(4, 0, 12, 8), extent(m, blue), "a later sprite covers a nearer one")
	require.Empty(t, extent(m, green), "behind the wall")
}

func TestLinearRoundTripsThroughAnSRGBFramebuffer(t *testing.T) {
	s := newStage(t, 8, Options{Linear: true})
	target, err := glapi.NewTarget(s.device.API, glapi.SRGB8Alpha8, 8, 8)
	require.NoError(t, err)
	defer target.Release()
	s.target = target
	gl.Enable(gl.FRAMEBUFFER_SRGB)
	sprite := s.clip(load(t, strip("c", nil, slate, color.RGBA{255, 255, 255, 128}))).Sprite(4, 4)
	requireColor(t, slate, s.pixel(sprite))
	sprite.Age = frameTime
	requireColor(t, color.RGBA{188, 188, 188, 255}, s.pixel(sprite))
}

func TestTheDriversOutOfMemoryIsReturned(t *testing.T) {
	api := gltest.Context(t)
	array, atlas := NewTextureArray(Current()), mixedGrids(t)
	defer array.Release()
	require.NoError(t, loader.Upload(array, atlas))
	// Within both limits, and terabytes.
	err := array.CreateEmptyAtlas(int(api.GetInteger(gl.MAX_TEXTURE_SIZE)), 1, 1, int(api.GetInteger(gl.MAX_ARRAY_TEXTURE_LAYERS)))
	require.ErrorIs(t, err, glapi.ErrOutOfMemory)
	requireHolds(t, api, array, atlas)
}

func TestReleaseLeavesGLWithNoObjects(t *testing.T) {
	gltest.Context(t)
	live := func() (count int) {
		for name := range uint32(200) {
			for _, is := range []func(uint32) bool{gl.IsTexture, gl.IsBuffer, gl.IsVertexArray, gl.IsProgram, gl.IsShader} {
				if is(name) {
					count++
				}
			}
		}
		return count
	}
	for range 3 {
		r, err := New(Current(), Options{})
		require.NoError(t, err)
		_, err = r.Upload(mixedGrids(t))
		require.NoError(t, err)
		_, err = r.StartUpload(mixedGrids(t))
		require.NoError(t, err)
		require.Positive(t, live())
		r.Release()
		require.Zero(t, live())
	}
}

func hostTexture(internal int32, format, kind uint32, width, height int, data []byte) Texture2D {
	var name uint32
	gl.GenTextures(1, &name)
	gl.BindTexture(gl.TEXTURE_2D, name)
	gl.TexImage2D(gl.TEXTURE_2D, 0, internal, int32(width), int32(height), 0, format, kind, gl.Ptr(data))
	return GLTexture(name)
}

func TestSoftnessUnderTheHostsOwnDepthConventions(t *testing.T) {
	s := newStage(t, 8, Options{})
	sprite := scaled(s.square(white), 20, 0)
	sprite.Softness = 10
	s.view = multiply(orthographic, orbit(0, 0, 0))
	gl.DepthRange(1, 0.5)
	require.NoError(t, s.SetDepth(Depth{Texture: depthTexture(8, 8, 1-(68.0/256/2+0.5)/2)}))
	requireColor(t, color.RGBA{102, 102, 102, 255}, s.pixel(sprite))

	gl.DepthRange(0, 1)
	if !s.device.HasExtension("GL_ARB_clip_control") {
		return
	}
	gl.ClipControl(gl.LOWER_LEFT, gl.ZERO_TO_ONE)
	for depth, projection := range map[float32][16]float32{
		0.1 / 68:     {0: 2, 5: 2, 11: -1, 14: 0.1},
		1 - 68.0/256: {0: 1.0 / 32, 5: 1.0 / 32, 10: 1.0 / 256, 14: 1, 15: 1},
	} {
		s.view = multiply(projection, orbit(0, 0, 0))
		require.NoError(t, s.SetDepth(Depth{Texture: depthTexture(8, 8, depth), ZeroToOne: true, Reversed: true}))
		requireColor(t, color.RGBA{102, 102, 102, 255}, s.pixel(sprite))
	}
}

func TestAFrameWithEveryFeatureAllocatesNothing(t *testing.T) {
	s := newStage(t, 8, Options{})
	m, depth := s.material("uniform vec3 fog; uniform sampler2D noise;", "texture(noise, fog.xy)"), depthTexture(8, 8, 1)
	sprite := shaded(s.square(white), m)
	sprite.Ramp, sprite.Softness = s.ramp(Color{}, Color{}), 1
	require.Zero(t, testing.AllocsPerRun(10, func() {
		err := errors.Join(m.Set("fog", 1, 2, 3), m.SetTexture("noise", depth), s.SetDepth(Depth{Texture: depth}))
		s.Begin(s.view)
		s.DrawIn(sprite.AtProgress(0.5).Stretched(s.view, Vec3{X: 1}, 1))
		s.DrawIn(sprite.Beam(s.view, Vec3{}, Vec3{X: 1}))
		if err = errors.Join(err, s.End()); err != nil {
			t.Error(err)
		}
	}))
}

// hostLighting returns a shadow map at depth 0.5, a cube whose faces have a red of 10 to 60, and an array
// whose slices have 10 and 20. It binds a uniform buffer that starts with sun.
func hostLighting(point uint32, sun float32) (shadow, cube, array Texture2D) {
	shadow = depthTexture(1, 1, 0.5)
	gl.TexParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
	var names [3]uint32
	gl.GenTextures(2, &names[0])
	gl.BindTexture(gl.TEXTURE_CUBE_MAP, names[0])
	for face := range uint32(6) {
		gl.TexImage2D(gl.TEXTURE_CUBE_MAP_POSITIVE_X+face, 0, gl.RGBA8, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr([]byte{byte(10 + 10*face), 0, 0, 0}))
	}
	gl.BindTexture(gl.TEXTURE_2D_ARRAY, names[1])
	gl.TexImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.RGBA8, 1, 1, 2, 0, gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr([]byte{10, 0, 0, 0, 20, 0, 0, 0}))
	gl.GenBuffers(1, &names[2])
	gl.BindBufferBase(gl.UNIFORM_BUFFER, point, names[2])
	gl.BufferData(gl.UNIFORM_BUFFER, 16, gl.Ptr([]float32{sun, 0, 0, 0}), gl.STATIC_DRAW)
	return shadow, GLTexture(names[0]), GLTexture(names[1])
}
