package gpu

import (
	_ "embed"
	"fmt"
	"strings"
	"unsafe"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/sprite"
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
	//go:embed shaders/look.glsl
	lookSource string
	//go:embed shaders/sprite.frag
	fragmentSource string
)

// Who has which texture unit. WebGL2 promises 16.
const (
	mostAtlases = 8 // in one draw call, from unit 0
	// fewAtlases is the most with a material, whose every variant is compiled again, or with motion vectors, which take the next units.
	fewAtlases       = 4
	rampUnit         = 8
	depthUnit        = 9
	materialUnit     = 10 // the first of them
	materialTextures = glapi.MaxUnits - materialUnit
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

// features say what a variant of the shader can do, so that a scene pays only
// for what it uses.
type features struct {
	units    int // the atlases that it reads: 1, 4 or 8
	sampling sampling
	looks    bool
}

// demand is the most that a scene of the atlases so far could ask for.
type demand struct {
	units    int
	sampling sampling
}

func unitsFor(atlases int) int {
	switch {
	case atlases <= 1:
		return 1
	case atlases <= fewAtlases:
		return fewAtlases
	}
	return mostAtlases
}

// programs is a cache of the variants of one shader: ours, or a material's.
type programs struct {
	options  Options
	material string // its source, or empty
	variants map[features]*program
}

type program struct {
	id       uint32
	ready    bool // its link has been waited for, and the rest is set
	scene    int32
	uniforms []materialUniform
	blocks   []materialBlock
}

func newPrograms(options Options, material string) *programs {
	return &programs{options: options, material: material, variants: map[features]*program{}}
}

// fitting returns the smallest variant that has what is needed.
func (p *programs) fitting(atlases int, s sampling, looks bool) features {
	switch {
	case looks: // few variants have them, since any sprite may, and so all are compiled ahead
		s = max(s, blendedSampling)
	case p.material != "" || p.options.Mipmaps:
		s = max(s, fullSampling)
	}
	return features{unitsFor(atlases), s, looks}
}

// link starts on the variants that are missing. A driver can work on them side by side until one is asked for.
func (p *programs) link(gl glapi.API, d demand) {
	for _, units := range []int{1, fewAtlases, mostAtlases} {
		for s := range d.sampling + 1 {
			if units <= d.units && (units <= fewAtlases || s < movingSampling && p.material == "") {
				p.linked(gl, p.fitting(units, s, false))
				p.linked(gl, p.fitting(units, s, true))
			}
		}
	}
}

func (p *programs) linked(gl glapi.API, f features) *program {
	if p.variants[f] == nil {
		shared := p.macros(f) + sharedSource
		if f.units > 1 && p.material == "" && indexesSamplers(gl) { // the extension's keywords could break a material
			shared = "#extension GL_ARB_gpu_shader5 : require\n#define vfx_INDEXED\n" + shared
		}
		// The material comes last, so that its macros cannot reach our code.
		p.variants[f] = &program{id: gl.LinkProgram("#define vfx_VARYING out\n"+shared+vertexSource,
			"#define vfx_VARYING in\n"+shared+frameSource+motionSource+lookSource+fragmentSource+"#line 1\n"+p.material+"\n")}
	}
	return p.variants[f]
}

// indexesSamplers reports whether each sprite can pick its atlas by an index. That is defined only if the fragments
// that run together pick alike. A GPU mixes sprites. llvmpipe does not, and in Mesa 22 it runs every branch.
func indexesSamplers(gl glapi.API) bool {
	return gl.Desktop() && strings.HasPrefix(gl.Name(), "llvmpipe") && gl.HasExtension("GL_ARB_gpu_shader5")
}

func (p *programs) linking(gl glapi.API) bool {
	for _, program := range p.variants {
		if !program.ready && gl.ProgramLinking(program.id) {
			return true
		}
	}
	return false
}

// finish readies every variant, so that no frame waits for the compiler.
func (p *programs) finish(gl glapi.API) error {
	defer glapi.KeepBindings(gl)()
	for f := range p.variants {
		if _, err := p.finished(gl, f); err != nil {
			return err
		}
	}
	return nil
}

// finished returns a variant that is ready to draw with. It may change the current program.
func (p *programs) finished(gl glapi.API, f features) (_ *program, err error) {
	made := p.linked(gl, f)
	if made.ready {
		return made, nil
	}
	if err := gl.ProgramError(made.id); err != nil {
		return nil, err
	}
	made.scene = gl.UniformLocation(made.id, "vfx_scene")
	gl.UseProgram(made.id)
	for unit := range int32(f.units) {
		gl.Uniform1i(gl.UniformLocation(made.id, fmt.Sprintf("vfx_atlases[%d]", unit)), unit)
		if f.sampling == movingSampling {
			gl.Uniform1i(gl.UniformLocation(made.id, fmt.Sprintf("vfx_vectors[%d]", unit)), fewAtlases+unit)
		}
	}
	if f.looks {
		gl.Uniform1i(gl.UniformLocation(made.id, "vfx_ramps"), rampUnit)
		gl.Uniform1i(gl.UniformLocation(made.id, "vfx_depth"), depthUnit)
	}
	if p.material != "" {
		err = made.findUniforms(gl)
	}
	made.ready = err == nil
	return made, err
}

func (p *programs) macros(f features) string {
	text := fmt.Sprintf(`#define vfx_ATLASES %d
#define vfx_TRIMMED(flags) vec4(ivec4(flags) >> (ivec4(0, 1, 2, 3) + %d) & 1)
#define vfx_TURN(flags) (flags >> %du & 3u)
#define vfx_TOP_LEVEL(flags) float(flags >> %du & 15u)
#define vfx_NEAREST(flags) bool(flags >> %du & 1u)
#define vfx_UNIT(flags) int(flags >> %du & 7u)
#define vfx_CONVERTED(flags) bool(flags >> %du & 1u)
#define vfx_MOTION_SCALE %d.0
#define vfx_ERODED_EDGE %f
`, f.units, trimmedShift, turnShift, levelShift, nearestShift, unitShift, convertShift, atlasformat.MotionScale, sprite.ErodedEdge)
	define := func(name string, wanted bool) {
		if wanted {
			text += "#define vfx_" + name + "\n"
		}
	}
	define("PLAIN", f.sampling == plainSampling)
	define("CROSS_FADE", f.sampling >= blendedSampling)
	define("MOTION", f.sampling == movingSampling)
	define("LOOKS", f.looks)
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
