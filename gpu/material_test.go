package gpu

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// shading returns the source of a material that returns an expression.
func shading(declarations, expression string) string {
	return declarations + "\nvec4 shade(Fragment f) { return " + expression + "; }"
}

func (s *stage) material(declarations, expression string) *Material {
	s.t.Helper()
	m, err := s.NewMaterial(shading(declarations, expression))
	require.NoError(s.t, err)
	return m
}

func (s *stage) square(c color.RGBA) Sprite {
	return s.clip(load(s.t, strip("c", nil, c))).Sprite(4, 4)
}

func shaded(s Sprite, m *Material) Sprite {
	s.Material = m
	return s
}

func TestAMaterialThatChangesNothingDrawsTheSame(t *testing.T) {
	withAndWithoutMipmaps(t, 64, func(t *testing.T, s *stage) {
		page := fixture.Noise(16, 16, 1)
		for _, rotation := range []atlasformat.Rotation{atlasformat.Upright, atlasformat.Clockwise, atlasformat.CounterClockwise, atlasformat.HalfTurn} {
			sprite := scaled(s.clip(sheet(page, atlasformat.Clip{ID: "c", Width: 12, Height: 10, FPS: 10, Frames: []atlasformat.Frame{
				{X: 1, Y: 2, W: 6, H: 4, OffsetX: 3, OffsetY: 1, Rotation: rotation}, {X: 8, Y: 8, W: 5, H: 7, OffsetX: 7},
			}})).Sprite(20, 10), 3, 0.3)
			sprite.Age, sprite.CrossFade, sprite.Tint = frameTime/3, true, Color{1, 0.5, 1, 0.9}
			want := s.picture(sprite)
			require.NotEqual(t, black, brightest(want))
			for _, expression := range []string{"f.texel * f.tint", "sampleClip(f.uv) * f.tint"} {
				m := s.material("", expression)
				requireAlike(t, want, s.picture(shaded(sprite, m)), 1, expression, rotation)
				m.Release()
			}
		}
	})
}

func TestWhatAMaterialIsGiven(t *testing.T) {
	s := newStage(t, 8, Options{})
	sprite := s.square(slate)
	sprite.Z, sprite.Custom, sprite.Tint, sprite.Blend = 0.5, [4]float32{0.2, 0.4, 0.6, 1}, Color{1, 0.5, 0, 0.4}, atlasformat.BlendAdditive
	for expression, want := range map[string]color.RGBA{
		"f.texel":                            slate,
		"f.custom":                           {51, 102, 153, 255},
		"vec4(f.tint.rga, 1)":                {102, 51, 0, 255},
		"vec4(f.additive, 0, 0, 1)":          red,
		"vec4(f.uv, 0, 1)":                   {80, 207, 0, 255},
		"vec4(f.world / vec3(10, 10, 1), 1)": {64, 166, 128, 255},
	} {
		requireColor(t, want, s.picture(shaded(sprite, s.material("", expression))).RGBAAt(2, 6), expression)
	}
}

func TestSampleClipStaysWithinTheFrame(t *testing.T) {
	withAndWithoutMipmaps(t, 8, func(t *testing.T, s *stage) {
		sprite := s.clip(load(t, strip("c", nil, green, red, green))).Sprite(4, 4)
		sprite.Age = frameTime
		m := s.picture(shaded(sprite, s.material("", "sampleClip(f.uv * 9.0 - 4.0)")))
		require.Equal(t, m.Rect, extent(m, red))
	})
}

func TestTheWholeCanvasIsShadedOnRequest(t *testing.T) {
	s := newStage(t, 8, Options{})
	m := s.material("", "vec4(1, 0, 0, 1)")
	blank := shaded(s.square(color.RGBA{}), m)
	require.Empty(t, extent(s.picture(blank), red))
	m.WholeCanvas = true
	require.Equal(t, image.Rect(0, 0, 8, 8), extent(s.picture(blank), red))
}

func TestMaterialsKeepTheOrder(t *testing.T) {
	s := newStage(t, 8, Options{})
	m := s.material("", "f.custom")
	var sprites []Sprite
	for i := range 8 { // each from an atlas of its own, and one pixel further right
		sprite := s.square(blue)
		if sprite.X += float32(i); i != 1 {
			sprite.Material, sprite.Custom = m, [4]float32{float32(i) / 5 / 2, 0, 0, 1}
		}
		sprites = append(sprites, sprite)
	}
	objects := s.device.objects
	picture := s.picture(sprites...)
	for x := range 8 {
		want := color.RGBA{byte(x * 51 / 2), 0, 0, 255}
		if x == 1 {
			want = blue
		}
		requireColor(t, want, picture.RGBAAt(x, 4), x)
	}
	require.Equal(t, Stats{Sprites: 8, DrawCalls: 4}, s.Stats())
	require.Equal(t, objects, s.device.objects, "no shader is compiled in a frame")
}

func TestUniformsOfEveryKind(t *testing.T) {
	s := newStage(t, 8, Options{})
	sprite := s.square(white)
	for _, c := range []struct {
		declaration, name, expression string
		values                        []float32
	}{
		{"uniform float color;", "color", "color", []float32{0.4}},
		{"uniform vec3 scene;", "scene", "scene.z", []float32{0, 0, 0.4}},
		{"uniform vec2 u[3];", "u", "u[1].y", []float32{0, 0, 0, 0.4, 0, 0}},
		{"uniform mat3 u;", "u", "u[2].x", []float32{6: 0.4, 8: 0}},
		{"uniform int u;", "u", "float(u) / 10.0", []float32{4}},
		{"uniform bool u;", "u", "u ? 0.4 : 0.0", []float32{1}},
		{"struct Fog { float near, far; }; uniform Fog fog;", "fog.far", "fog.far", []float32{0.4}},
		{"uniform float unused;\n#define texel 0.4", "unused", "texel", []float32{1}},
	} {
		m := s.material(c.declaration, "vec4("+c.expression+", 0, 0, 1)")
		require.NoError(t, m.Set(c.name, c.values...))
		requireColor(t, color.RGBA{102, 0, 0, 255}, s.pixel(shaded(sprite, m)), c.declaration)
	}
}

func TestFourTextures(t *testing.T) {
	s := newStage(t, 8, Options{})
	m := s.material("uniform sampler2D a, b, c, d;", "vec4(texture(a, f.uv).r, texture(b, f.uv).r, texture(c, f.uv).r - texture(d, f.uv).r, 1)")
	for i, name := range []string{"d", "c", "b", "a"} {
		require.NoError(t, m.SetTexture(name, colorTexture(color.RGBA{byte(10 << i), 0, 0, 255})))
	}
	requireColor(t, color.RGBA{80, 40, 10, 255}, s.pixel(shaded(s.square(white), m)))
}

func TestMistakesInAMaterialAreNamed(t *testing.T) {
	s := newStage(t, 8, Options{})
	sprite := s.square(white)
	objects := s.device.objects
	for source, want := range map[string]string{
		shading("\ufeff// é\r\n\r\n", "misspelt"): "\nline 4: ",
		"#version 330\n" + shading("", "f.texel"): "remove it",
		"vec4 shade(vec2 uv) { return vec4(0); }": "define vec4 shade(Fragment f)",
		"":                                     "define vec4 shade(Fragment f)",
		"v\x00e\x00":                           "UTF-8",
		shading("uniform uvec4 u;", "vec4(u)"): `"u" cannot be set`,
		shading("uniform sampler2D c[2];", "texture(c[1], f.uv)"):                                                                          "a single sampler",
		shading("uniform L { vec4 k; } l[2];", "l[1].k"):                                                                                   `block "L" is an array`,
		shading("uniform sampler2D a, b, c, d, e, g, h;\n#define T(s) texture(s, f.uv)", "T(a) + T(b) + T(c) + T(d) + T(e) + T(g) + T(h)"): "more than 6 textures",
	} {
		_, err := s.NewMaterial(source)
		assert.NotContains(t, fmt.Sprint(err), "vfx_")
		assert.ErrorContains(t, err, want, source)
	}
	require.Equal(t, objects, s.device.objects)

	m := s.material("uniform vec4 fog[2]; uniform vec2 at; uniform sampler2D noise; // uniform float hidden;\n/* uniform float gone; */", "fog[1] + texture(noise, at)")
	for _, name := range []string{"fgo", "", "at ", "vec2", "f", "hidden", "gone"} {
		assert.ErrorContains(t, m.Set(name, 1), "check its spelling", name)
	}
	assert.ErrorContains(t, s.material("struct S { vec4 c; }; uniform S s;", "s.c").Set("s", 1), `such as "s.c"`)
	assert.ErrorContains(t, m.SetTexture("noise", GLTexture(9999)), "no GL_TEXTURE_2D")
	assert.ErrorContains(t, m.Set("at.x", 1), "set the whole")
	assert.ErrorContains(t, m.Set("at", 1), "takes 2 values")
	assert.ErrorContains(t, m.Set("fog", 1), "4 values for each")
	assert.ErrorContains(t, m.Set("fog[1]", 1, 1, 1, 1), "the whole array")
	assert.ErrorContains(t, m.Set("noise", 1), "SetTexture")
	assert.ErrorContains(t, m.SetTexture("at", Texture2D{}), "is no sampler;")

	other, err := New(Context{gl: s.device}, Options{})
	require.NoError(t, err)
	foreign, err := other.NewMaterial(shading("", "f.texel"))
	require.NoError(t, err)
	assert.ErrorContains(t, s.scene(shaded(sprite, foreign)), "another Renderer")
	other.Release()
	assert.ErrorIs(t, s.scene(shaded(sprite, foreign)), ErrReleased)
	assert.ErrorIs(t, s.scene(shaded(sprite, &Material{})), ErrReleased)
	assert.ErrorIs(t, foreign.Set("u", 1), ErrReleased)
}

func TestEveryDriversLineNumbersAreRead(t *testing.T) {
	for _, start := range []string{"0:7(3): ", "ERROR: 0:7: ", "0(7) : "} {
		assert.Equal(t, "line 7: error: x\nother", explain(start+"error: x\nother\n"))
	}
}

func TestAMaterialIsReplacedAndReleasedWhileItPlays(t *testing.T) {
	s := newStage(t, 8, Options{})
	m := s.material("uniform vec4 u;", "u")
	sprite := shaded(s.square(white), m)
	require.NoError(t, m.Set("u", 1, 0, 0, 1))
	require.Error(t, m.Replace(shading("", "u")))
	require.Equal(t, red, s.pixel(sprite))

	s.Begin(s.view)
	s.Draw(sprite)
	require.NoError(t, m.Replace(shading("uniform vec4 u;", "u.ggra")))
	require.NoError(t, s.End())
	require.Equal(t, blue, s.target.Read().RGBAAt(4, 4))

	require.NoError(t, m.Replace(shading("uniform float u;", "vec4(u)")))
	require.Equal(t, black, s.pixel(sprite), "a value of another size is dropped")
	require.NoError(t, m.Set("u", 1))
	s.Begin(s.view)
	s.Draw(sprite)
	m.Release()
	require.NoError(t, s.End())
	require.Equal(t, white, s.target.Read().RGBAAt(4, 4))
}

func TestOurGlobalNamesLeaveRoomForAnyMaterial(t *testing.T) {
	var declarations strings.Builder
	for name := range strings.FieldsSeq("color flags texels corners fetch within frameAt atlases fragment tint custom position pair turned reach ATLASES UNIT") {
		fmt.Fprintf(&declarations, "uniform float %s;\n", name)
	}
	newStage(t, 8, Options{Mipmaps: true}).material(declarations.String(), "f.texel * color")
}

func TestAMaterialReadsTheHostsShadowsCubesArraysAndBlocks(t *testing.T) {
	s := newStage(t, 8, Options{})
	sprite := s.square(white)
	shadow, cube, array := hostLighting(2, 0.2)
	sprite.Material = s.material(
		"uniform sampler2DShadow shadow; uniform samplerCube sky; uniform sampler2DArray decals; uniform float depth; layout(std140) uniform Lights { vec4 sun; };",
		"vec4(texture(shadow, vec3(f.uv, depth)) * sun.x, texture(sky, vec3(0, 0, -1)).r, texture(decals, vec3(f.uv, 1)).r, 1)")
	m := sprite.Material
	require.ErrorContains(t, s.scene(sprite), `no buffer is bound at point 0, which the material's block "Lights" reads`)
	require.NoError(t, m.SetBlock("Lights", 2))
	require.NoError(t, errors.Join(m.SetTexture("shadow", shadow), m.SetTexture("sky", cube), m.SetTexture("decals", array), m.Set("depth", 0.4)))
	bindings := func() (all []uint32) {
		for unit := range uint32(glapi.MaxUnits) {
			s.device.ActiveTexture(unit)
			all = append(all, s.device.GetBinding(0x8069), s.device.GetBinding(0x8514), s.device.GetBinding(0x8C1D))
		}
		return all
	}
	before := bindings()
	requireColor(t, color.RGBA{51, 60, 20, 255}, s.pixel(sprite))
	require.Equal(t, before, bindings())
	require.NoError(t, m.Set("depth", 0.6))
	requireColor(t, color.RGBA{0, 60, 20, 255}, s.pixel(sprite), "behind the shadow's caster")
	require.Zero(t, s.device.GetError())

	assert.ErrorContains(t, m.SetTexture("sky", array), "no GL_TEXTURE_CUBE_MAP")
	assert.ErrorContains(t, m.Set("sun", 1, 1, 1, 1), "is in a block")
	assert.ErrorContains(t, m.SetBlock("Light", 2), `no uniform block "Light"`)
	assert.ErrorContains(t, m.SetBlock("Lights", -1), "give one from 0 to")
	require.NoError(t, m.Replace(shading("uniform sampler2D sky;", "texture(sky, f.uv)")))
	assert.ErrorContains(t, s.scene(sprite), `sampler "sky": the texture is no GL_TEXTURE_2D of`)
}
