package gpu

import (
	"image/color"
	"math"
	"syscall/js"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/loader"
)

// webStage is a stage whose context can be lost.
type webStage struct {
	*stage
	*gltest.Canvas
}

func newWebStage(t *testing.T) webStage {
	canvas := gltest.NewCanvas(t)
	return webStage{stageOn(t, &device{API: canvas.API}, 8, Options{Mipmaps: true}), canvas}
}

// restore brings back the context and the host's own target.
func (s webStage) restore() {
	s.Restore()
	var err error
	s.target, err = glapi.NewTarget(s.API, glapi.RGBA8, 8, 8)
	require.NoError(s.t, err)
}

func TestWebGLRefusesWhatIsNoWebGL2Context(t *testing.T) {
	canvas := func() js.Value { return js.Global().Get("OffscreenCanvas").New(1, 1) }
	for _, wrong := range []js.Value{{}, js.Null(), js.ValueOf("webgl2"), canvas(), canvas().Call("getContext", "webgl")} {
		_, err := New(WebGL(wrong), Options{})
		require.ErrorContains(t, err, "no WebGL2")
	}
}

func TestThePictureComesBackAfterEachLoss(t *testing.T) {
	s := newWebStage(t)
	atlases := map[*Texture]*loader.Atlas{}
	var sprites []Sprite
	for i, atlas := range []*loader.Atlas{load(t, strip("c", nil, red)), load(t, strip("c", nil, blue)), load(t, strip("c", nil, white))} {
		texture := s.upload(atlas)
		atlases[texture] = atlas
		sprites = append(sprites, scaled(clipOf(t, texture, "c").Sprite(4, 4), 1/float32(i+1), 0))
	}
	s.background = slate
	want := s.picture(sprites...)
	require.Equal(t, white, want.RGBAAt(4, 4))
	objects := s.device.objects

	for range 2 {
		s.Lose()
		require.NoError(t, s.scene(sprites...))
		require.Zero(t, s.Stats())
		require.False(t, sprites[0].Done(), "clips keep time")
		for texture := range atlases {
			require.False(t, texture.NeedsReplace())
		}

		s.restore()
		require.Equal(t, slate, s.pixel(sprites...), "no black boxes meanwhile")
		for texture, atlas := range atlases {
			require.True(t, texture.NeedsReplace())
			require.NoError(t, texture.Replace(atlas))
			require.False(t, texture.NeedsReplace())
		}
		requireAlike(t, want, s.picture(sprites...), 0)
		require.Zero(t, s.API.GetError())
		require.Equal(t, objects, s.device.objects)
	}
}

func TestALossAtAnyMomentIsNoError(t *testing.T) {
	atlas := load(t, strip("c", nil, red))
	start := func(s webStage) *Transfer {
		transfer, err := s.StartUpload(atlas)
		require.NoError(s.t, err)
		_, err = transfer.Step(1)
		require.NoError(s.t, err)
		return transfer
	}
	finish := func(s webStage, transfer *Transfer) *Texture {
		done, err := transfer.Step(math.MaxInt)
		require.NoError(s.t, err)
		require.True(s.t, done)
		return transfer.Texture()
	}
	// Each case leaves the context lost and then restored.
	for name, happen := range map[string]func(webStage) *Texture{
		"before New": func(s webStage) *Texture {
			s.Release()
			s.Lose()
			var err error
			s.Renderer, err = New(WebGL(s.Context), Options{})
			require.NoError(s.t, err)
			defer s.restore()
			return s.upload(atlas)
		},
		"just before Upload": func(s webStage) *Texture {
			s.LoseSilently()
			defer s.restore()
			return s.upload(atlas)
		},
		"during a transfer": func(s webStage) *Texture {
			transfer := start(s)
			s.Lose()
			defer s.restore()
			return finish(s, transfer)
		},
		"between two steps": func(s webStage) *Texture {
			transfer := start(s)
			s.Lose()
			s.restore()
			return finish(s, transfer)
		},
		"between two frames": func(s webStage) *Texture {
			texture := s.upload(atlas)
			s.Lose()
			s.restore()
			return texture
		},
		"during a scene": func(s webStage) *Texture {
			texture := s.upload(atlas)
			s.Begin(s.view)
			s.Draw(clipOf(s.t, texture, "c").Sprite(4, 4))
			s.LoseSilently()
			require.NoError(s.t, s.End())
			s.restore()
			return texture
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := newWebStage(t)
			texture := happen(s)
			sprite := clipOf(t, texture, "c").Sprite(4, 4)
			require.True(t, texture.NeedsReplace())
			require.NoError(t, texture.Replace(atlas))
			require.Equal(t, red, s.pixel(sprite))
		})
	}
}

func TestAnArraySaysThatItWasLost(t *testing.T) {
	canvas := gltest.NewCanvas(t)
	array := NewTextureArray(WebGL(canvas.Context))
	require.NoError(t, array.CreateEmptyAtlas(1, 1, 1, 1))
	require.True(t, canvas.Context.Call("isTexture", array.WebGL()).Bool())
	canvas.Lose()
	canvas.Restore()
	require.True(t, array.WebGL().IsNull())
	require.ErrorContains(t, array.UploadLayer(0, 1, 1, 1, make([]byte, 4)), "call CreateEmptyAtlas again")
	require.NoError(t, loader.Upload(array, load(t, strip("c", nil, red))))
}

func TestThePagesOwnObjectsAreBoundAgain(t *testing.T) {
	s := newWebStage(t)
	sprite := s.clip(load(t, strip("c", nil, red))).Sprite(4, 4)
	gl := s.Context
	bound := func(name string) js.Value { return gl.Call("getParameter", gl.Get(name)) }
	for range 100 { // more than glapi remembers
		texture, sampler := gl.Call("createTexture"), gl.Call("createSampler")
		buffer, vertices := gl.Call("createBuffer"), gl.Call("createVertexArray")
		gl.Call("bindTexture", gl.Get("TEXTURE_2D_ARRAY"), texture)
		gl.Call("bindSampler", 0, sampler)
		gl.Call("bindBuffer", gl.Get("ARRAY_BUFFER"), buffer)
		gl.Call("bindVertexArray", vertices)
		require.Equal(t, red, s.pixel(sprite))
		for name, want := range map[string]js.Value{"TEXTURE_BINDING_2D_ARRAY": texture, "SAMPLER_BINDING": sampler, "ARRAY_BUFFER_BINDING": buffer, "VERTEX_ARRAY_BINDING": vertices} {
			require.True(t, want.Equal(bound(name)), name)
		}
	}
}

func TestCallsIntoJavaScriptDoNotGrowWithSprites(t *testing.T) {
	s := newWebStage(t)
	sprite := scaled(s.clip(load(t, strip("c", nil, red))).Sprite(4, 4), 0.2, 0)
	calls := func(n int) int {
		sprites := make([]Sprite, n)
		for i := range sprites {
			sprites[i] = sprite
		}
		require.NoError(t, s.scene(sprites...)) // buffers grow once
		before := js.Global().Get("callsIntoJS").Int()
		require.NoError(t, s.scene(sprites...))
		require.Equal(t, Stats{Sprites: n, DrawCalls: 1}, s.Stats())
		return js.Global().Get("callsIntoJS").Int() - before - 1 // reading the count is one
	}
	one := calls(1)
	require.Positive(t, one)
	require.Equal(t, one, calls(10_000))
	t.Logf("a frame makes %d calls into JavaScript", one)
}

func TestEveryCodecComesBackAfterALoss(t *testing.T) {
	s := newWebStage(t)
	for _, codec := range allCodecs {
		atlas := shipped(t, fixture.Shipping{Pages: 2}, s.LoadOption(), loader.Codecs(codec), loader.PageByPage())
		texture := s.upload(atlas)
		sprite := clipOf(t, texture, "p1").Sprite(0, 0)
		s.Lose()
		require.NoError(t, texture.Replace(atlas))
		require.NotNil(t, sprite.Clip.Model(), "clips keep time")
		require.Equal(t, atlasformat.BC7, shipped(t, fixture.Shipping{Pages: 1}, s.LoadOption()).Codec)
		s.restore()
		require.True(t, texture.NeedsReplace())
		require.NoError(t, texture.Replace(atlas))
		require.Equal(t, fixture.FormColors[codec], s.pixel(sprite))
		require.Zero(t, s.API.GetError())
	}
}

func TestMotionVectorsComeBackAfterALoss(t *testing.T) {
	s, atlas := newWebStage(t), load(t, fixture.Sliding("box"))
	texture := s.upload(atlas)
	sprite := fading(clipOf(t, texture, "box"), 50)
	sprite.X, sprite.Y = -8, -12
	s.Lose()
	require.NoError(t, texture.Replace(atlas))
	s.restore()
	require.True(t, texture.NeedsReplace())
	require.NoError(t, texture.Replace(atlas))
	require.Equal(t, white, s.pixel(sprite))
}

func hostTexture(internal int32, format, kind uint32, width, height int, data []byte) Texture2D {
	gl, view := gltest.Newest, js.Global().Get("Uint8Array").New(len(data))
	if js.CopyBytesToJS(view, data); kind == glapi.Float {
		view = js.Global().Get("Float32Array").New(view.Get("buffer"))
	}
	texture := gl.Call("createTexture")
	gl.Call("bindTexture", gl.Get("TEXTURE_2D"), texture)
	gl.Call("texImage2D", gl.Get("TEXTURE_2D"), 0, internal, width, height, 0, format, kind, view)
	return WebGLTexture(texture)
}

func TestMaterialsRampsAndSoftnessComeBackAfterALoss(t *testing.T) {
	s := newWebStage(t)
	atlas := load(t, strip("c", nil, white))
	texture := s.upload(atlas)
	const uniforms, expression = "uniform float u; uniform sampler2D paint;", "vec4(f.texel.r, u, texture(paint, f.uv).b, 1)"
	sprite := shaded(clipOf(t, texture, "c").Sprite(4, 4), s.material(uniforms, expression))
	sprite.Ramp, sprite.Softness = s.ramp(Color{}, Color{0.4, 0, 0, 1}), 1
	giveTextures := func() {
		require.NoError(t, s.SetDepth(Depth{Texture: depthTexture(8, 8, 0.75)}))
		require.NoError(t, sprite.Material.SetTexture("paint", colorTexture(blue)))
	}
	giveTextures()
	require.NoError(t, sprite.Material.Set("u", 0.8))
	want := color.RGBA{51, 102, 128, 255}
	requireColor(t, want, s.pixel(sprite))

	s.Lose()
	late, broken := shaded(sprite, s.material("uniform float u;", "f.texel * u")), shaded(sprite, s.material("", "misspelt"))
	late.Ramp = s.ramp(Color{}, Color{0, 0, 1, 1})
	require.NoError(t, late.Material.Set("u", 1))
	require.NoError(t, s.scene(sprite, late))
	s.restore()
	require.NoError(t, texture.Replace(atlas))
	requireColor(t, color.RGBA{102, 204, 0, 255}, s.pixel(sprite), "the host's old textures are left alone")
	requireColor(t, blue, s.pixel(late))
	require.ErrorContains(t, s.scene(broken), "line 2")
	require.ErrorContains(t, s.SetDepth(Depth{Texture: WebGLTexture(texture.WebGL())}), "no GL_TEXTURE_2D")
	require.ErrorContains(t, s.SetDepth(Depth{Texture: WebGLTexture(js.ValueOf(3))}), "no GL_TEXTURE_2D")
	giveTextures()
	requireColor(t, want, s.pixel(sprite))
	require.True(t, s.Context.Call("isTexture", texture.WebGL()).Bool())
}

// SwiftShader gains nothing from the extension and does not offer it, so the page does.
func TestTheFirstVertexProvokesOnlyWhileWeDraw(t *testing.T) {
	canvas := gltest.NewCanvas(t)
	seen := js.Global().Get("Function").New("gl", `
		const seen = {mode: 0x8E4E}, {getExtension, getParameter, drawArraysInstanced} = gl;
		gl.getExtension = name => name === "WEBGL_provoking_vertex" ? {provokingVertexWEBGL(mode) { seen.mode = mode; }} : getExtension.call(gl, name);
		gl.getParameter = name => name === 0x8E4F ? seen.mode : getParameter.call(gl, name);
		gl.drawArraysInstanced = (...args) => { seen.drawn = seen.mode; drawArraysInstanced.apply(gl, args); };
		return seen;`).Invoke(canvas.Context)
	s := stageOn(t, &device{API: canvas.API}, 8, Options{})
	require.Equal(t, red, s.pixel(s.square(red)))
	require.Equal(t, []int{0x8E4D, 0x8E4E}, []int{seen.Get("drawn").Int(), seen.Get("mode").Int()})
}

// hostLighting returns a shadow map at depth 0.5, a cube whose faces have a red of 10 to 60, and an array
// whose slices have 10 and 20. It binds a uniform buffer that starts with sun.
func hostLighting(point uint32, sun float32) (shadow, cube, array Texture2D) {
	shadow = depthTexture(1, 1, 0.5)
	made := js.Global().Get("Function").New("gl", "point", "sun", `
		gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE);
		const cube = gl.createTexture(), array = gl.createTexture();
		gl.bindTexture(gl.TEXTURE_CUBE_MAP, cube);
		for (let face = 0; face < 6; face++)
			gl.texImage2D(gl.TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, gl.RGBA8, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.of(10 + 10 * face, 0, 0, 0));
		gl.bindTexture(gl.TEXTURE_2D_ARRAY, array);
		gl.texImage3D(gl.TEXTURE_2D_ARRAY, 0, gl.RGBA8, 1, 1, 2, 0, gl.RGBA, gl.UNSIGNED_BYTE, Uint8Array.of(10, 0, 0, 0, 20, 0, 0, 0));
		gl.bindBufferBase(gl.UNIFORM_BUFFER, point, gl.createBuffer());
		gl.bufferData(gl.UNIFORM_BUFFER, Float32Array.of(sun, 0, 0, 0), gl.STATIC_DRAW);
		return [cube, array];`).Invoke(gltest.Newest, point, sun)
	return shadow, WebGLTexture(made.Index(0)), WebGLTexture(made.Index(1))
}

func TestWithResetBlendingEndAsksNothingThatWaits(t *testing.T) {
	canvas := gltest.NewCanvas(t)
	waits := js.Global().Get("Function").New("gl", `
		const waits = [], {getParameter, getError} = gl, slow = /BLEND_|WRITEMASK|UNPACK_/;
		const names = new Map(Object.entries(WebGL2RenderingContext).map(([name, value]) => [value, name]));
		gl.getParameter = name => { if (slow.test(names.get(name))) waits.push(name); return getParameter.call(gl, name); };
		gl.getError = () => { waits.push("error"); return getError.call(gl); };
		gl.enable(gl.DEPTH_TEST);
		return waits;`).Invoke(canvas.Context)
	for reset, want := range map[bool]int{false: 8, true: 0} {
		s := stageOn(t, &device{API: canvas.API}, 8, Options{ResetBlending: reset})
		sprite := s.square(red)
		waits.Set("length", 0)
		require.Equal(t, red, s.pixel(sprite))
		require.Equal(t, want, waits.Length())
	}
}
