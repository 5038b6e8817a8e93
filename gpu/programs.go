package gpu

import (
	_ "embed"
	"fmt"
	"math/bits"
	"unsafe"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
)

var (
	//go:embed sprite.vert
	vertexSource string
	//go:embed sprite.frag
	fragmentSource string
)

// uniforms is the vec4 array "scene" of sprite.vert.
type uniforms struct {
	viewProjection [16]float32
	right, up      [4]float32 // the plane's axes in clip space
	viewport       [4]float32 // width and height
	slices         [glapi.MaxUnits][4]float32
}

// features say what a variant of the shader can do, so that a scene pays only
// for what it uses.
type features struct {
	units     int // the atlases that it reads: 1, 2, 4 or 8
	crossFade bool
	mipmaps   bool
}

// unitsFor returns the units of the smallest variant that reads that many atlases.
func unitsFor(atlases int) int { return 1 << bits.Len(uint(min(atlases, glapi.MaxUnits)-1)) }

func (f features) macros() string {
	text := fmt.Sprintf(`#define ATLASES %d
#define TRIMMED(flags) vec4(ivec4(flags) >> (ivec4(0, 1, 2, 3) + %d) & 1)
#define TURN(flags) (flags >> %du & 3u)
#define TOP_LEVEL(flags) float(flags >> %du & 15u)
#define NEAREST(flags) bool(flags >> %du & 1u)
#define UNIT(flags) int(flags >> %du & 7u)
`, f.units, trimmedShift, turnShift, levelShift, nearestShift, unitShift)
	if f.crossFade {
		text += "#define CROSS_FADE\n"
	}
	if f.mipmaps {
		text += "#define MIPMAPS\n"
	}
	return text
}

// programs is a cache of the variants that have been compiled.
type programs map[features]program

type program struct {
	id    uint32
	scene int32
}

// compile builds whatever a scene of that many atlases could need. It is called
// when uploading, so that no frame waits for the compiler.
func (p programs) compile(gl glapi.API, atlases int, mipmaps bool) error {
	host := glapi.BeginDraw(gl, 0)
	defer host.Restore()
	for units := 1; units <= unitsFor(atlases); units *= 2 {
		for _, crossFade := range []bool{false, true} {
			if err := p.ensure(gl, features{units: units, crossFade: crossFade, mipmaps: mipmaps}); err != nil {
				return err
			}
		}
	}
	return nil
}

// ensure compiles a variant unless it is there. It changes the current program.
func (p programs) ensure(gl glapi.API, f features) error {
	if _, compiled := p[f]; compiled {
		return nil
	}
	id, err := gl.CreateProgram(f.macros()+vertexSource, f.macros()+fragmentSource)
	if err != nil {
		return err
	}
	p[f] = program{id, gl.UniformLocation(id, "scene")}
	gl.UseProgram(id)
	for unit := range int32(f.units) {
		gl.Uniform1i(gl.UniformLocation(id, fmt.Sprintf("atlases[%d]", unit)), unit)
	}
	return nil
}

// use selects a compiled variant, for a batch whose textures are bound.
func (p programs) use(gl glapi.API, f features, u *uniforms) {
	chosen := p[f]
	gl.UseProgram(chosen.id)
	gl.Uniform4fv(chosen.scene, unsafe.Slice(&u.viewProjection[0], unsafe.Sizeof(*u)/4))
}

func (p programs) release(gl glapi.API) {
	for _, program := range p {
		gl.DeleteProgram(program.id)
	}
}
