package gpu

import (
	_ "embed"
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
)

var (
	//go:embed shaders/shared.glsl
	sharedSource string
	//go:embed shaders/sprite.vert
	vertexSource string
	//go:embed shaders/frame.glsl
	frameSource string
	//go:embed shaders/motion.glsl
	motionSource string
	//go:embed shaders/sprite.frag
	fragmentSource string
)

// Who has which texture unit. WebGL2 promises 16.
const (
	mostAtlases         = 8 // in one draw call, from unit 0
	mostMaterialAtlases = 4 // fewer, since each size is compiled again for every material
	mostMovingAtlases   = 4 // fewer, since their motion vectors take the units after them
	rampUnit            = 8
	depthUnit           = 9
	materialUnit        = 10 // the first of them
	materialTextures    = 4
)

// uniforms is the vec4 array vfx_scene of the shaders.
type uniforms struct {
	viewProjection [16]float32
	viewport       [4]float32
	depth          depthUniforms
	outline        [4]float32 // its number of vertices
	slices         [mostAtlases][4]float32
}

// sampling says how much work it takes to read a frame. Each includes those before it.
type sampling uint8

const (
	plainSampling   sampling = iota // a filtered lookup, held within the frame
	fullSampling                    // mipmaps, the nearest filter, and art that meets a trimmed edge
	blendedSampling                 // a cross-fade
	movingSampling                  // a cross-fade along motion vectors
)

// effects are those that a sprite's own fields turn on.
type effects struct{ ramps, soft bool }

// features say what a variant of the shader can do, so that a scene pays only
// for what it uses.
type features struct {
	units    int // the atlases that it reads: 1, 2, 4 or 8
	sampling sampling
	effects  effects
}

// programs is a cache of the variants of one shader: ours, or a material's.
type programs struct {
	options  Options
	material string // its source, or empty
	variants map[features]*program
}

type program struct {
	id       uint32
	scene    int32
	uniforms []materialUniform
}

func newPrograms(options Options, material string) *programs {
	return &programs{options: options, material: material, variants: map[features]*program{}}
}

// fitting returns the smallest variant that has what is needed.
func (p *programs) fitting(atlases int, s sampling, e effects) features {
	f := features{units: 1 << bits.Len(uint(min(max(atlases, 1), mostAtlases)-1)), sampling: s, effects: e}
	if p.material != "" && f.units > 1 {
		f.units = mostMaterialAtlases
	}
	if p.material != "" || p.options.Mipmaps || e != (effects{}) {
		f.sampling = max(s, fullSampling)
	}
	return f
}

// compile builds whatever a scene of that many atlases could need, with those effects
// or with none. It is called ahead of drawing, so that no frame waits for the compiler.
func (p *programs) compile(gl glapi.API, atlases int, most sampling, enabled effects) error {
	host := glapi.BeginDraw(gl)
	defer host.Restore()
	for count := 1; count <= min(max(atlases, 1), mostAtlases); count++ {
		if count > mostMovingAtlases {
			most = blendedSampling
		}
		for s := range most + 1 {
			for _, e := range []effects{{}, enabled} {
				if err := p.ensure(gl, p.fitting(count, s, e)); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// ensure compiles a variant unless it is there. It changes the current program.
func (p *programs) ensure(gl glapi.API, f features) (err error) {
	if p.variants[f] != nil {
		return nil
	}
	shared := p.macros(f) + sharedSource
	// The material comes last, so that its macros cannot reach our code.
	id, err := gl.CreateProgram("#define vfx_VARYING out\n"+shared+vertexSource,
		"#define vfx_VARYING in\n"+shared+frameSource+motionSource+fragmentSource+"#line 1\n"+p.material+"\n")
	if err != nil {
		return err
	}
	made := &program{id: id, scene: gl.UniformLocation(id, "vfx_scene")}
	gl.UseProgram(id)
	for unit := range int32(f.units) {
		gl.Uniform1i(gl.UniformLocation(id, fmt.Sprintf("vfx_atlases[%d]", unit)), unit)
		if f.sampling == movingSampling {
			gl.Uniform1i(gl.UniformLocation(id, fmt.Sprintf("vfx_vectors[%d]", unit)), mostMovingAtlases+unit)
		}
	}
	gl.Uniform1i(gl.UniformLocation(id, "vfx_ramps"), rampUnit)
	gl.Uniform1i(gl.UniformLocation(id, "vfx_depth"), depthUnit)
	if p.material != "" {
		if made.uniforms, err = findUniforms(gl, id); err != nil {
			gl.DeleteProgram(id)
			return err
		}
	}
	p.variants[f] = made
	return nil
}

func (p *programs) macros(f features) string {
	text := fmt.Sprintf(`#define vfx_ATLASES %d
#define vfx_TRIMMED(flags) vec4(ivec4(flags) >> (ivec4(0, 1, 2, 3) + %d) & 1)
#define vfx_TURN(flags) (flags >> %du & 3u)
#define vfx_TOP_LEVEL(flags) float(flags >> %du & 15u)
#define vfx_NEAREST(flags) bool(flags >> %du & 1u)
#define vfx_UNIT(flags) int(flags >> %du & 7u)
#define vfx_MOTION_SCALE %d.0
`, f.units, trimmedShift, turnShift, levelShift, nearestShift, unitShift, atlasformat.MotionScale)
	define := func(name string, wanted bool) {
		if wanted {
			text += "#define vfx_" + name + "\n"
		}
	}
	define("PLAIN", f.sampling == plainSampling)
	define("CROSS_FADE", f.sampling >= blendedSampling)
	define("MOTION", f.sampling == movingSampling)
	define("RAMPS", f.effects.ramps)
	define("SOFT", f.effects.soft)
	define("MIPMAPS", p.options.Mipmaps)
	define("LINEAR", p.options.Linear)
	define("MATERIAL", p.material != "")
	return text
}

func (p *program) use(gl glapi.API, u *uniforms) {
	gl.UseProgram(p.id)
	gl.UniformFloats(p.scene, glapi.Vec4, unsafe.Slice(&u.viewProjection[0], unsafe.Sizeof(*u)/4))
}

// release empties the cache.
func (p *programs) release(gl glapi.API) {
	for _, program := range p.variants {
		gl.DeleteProgram(program.id)
	}
	clear(p.variants)
}
