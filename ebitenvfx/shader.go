package ebitenvfx

import (
	_ "embed"
	"fmt"
	"strings"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/sprite"
)

// slots is how many sheets of art one draw call reads. Kage's fourth image is the index.
const slots = 3

// form is how a run's vertices describe its sprites. Each can draw all that those before it can, with more work.
type form int

const (
	oneLevel  form = iota // the art's place on its sheet
	twoLevels             // that of the next mipmap too
	general               // a record on the index sheet
	forms
)

var (
	//go:embed shaders/sheets.kage
	sheetsSource string
	//go:embed shaders/direct.kage
	directSource string
	//go:embed shaders/general.kage
	generalSource string
)

// variants are a shader for one sheet and for several. A software renderer runs every branch, so a
// draw call takes the least that serves.
type variants [2]*ebiten.Shader

const plainShade = `package main
func shade(texel, tint vec4, additive bool, custom vec4, uv, world vec2, clip mat3) vec4 { return texel * tint }`

var shaders = sync.OnceValues(func() (all [forms]variants, err error) {
	for f := range forms {
		if all[f], err = compile(f, plainShade); err != nil {
			return all, fmt.Errorf("this version of Ebitengine refuses the sprite shader; use one that the manual lists as tested: %w", err)
		}
	}
	return all, nil
})

// compile puts our code after the source of shade, so that an error has the line of that.
func compile(f form, shade string) (v variants, err error) {
	body := func(source string) string { _, rest, _ := strings.Cut(source, "package main"); return rest }
	source := shade + "\n//kage:unit pixels\n" + body(sheetsSource) + body(directSource)
	if f == general {
		source = shade + "\n//kage:unit pixels\n" + body(sheetsSource) + body(generalSource)
	}
	for i := 0; i < len(v) && err == nil; i++ {
		v[i], err = ebiten.NewShader(fmt.Appendf([]byte(source), `
const vfxMixed, vfxTwoLevels, vfxGeneral = %t, %t, %t
const vfxSheetSide, vfxRecordHead, vfxCutoutTexels, vfxBias, vfxRangeSteps, vfxMotionScale = %d, %d, %d, %d, %d, %d
const vfxGlowSteps, vfxGlowBias, vfxErosionSteps, vfxErodedEdge = %d, %d, %d, %f
`, i > 0, f == twoLevels, f == general, sheetSide, recordHead, cutoutTexels, bias, rangeSteps, atlasformat.MotionScale, glowSteps, glowBias, sprite.ErosionSteps, sprite.ErodedEdge))
	}
	return v, err
}

// shader returns the run's, and gives the options its uniforms. It is nil for a material that is gone.
func (r *run) shader(dst *ebiten.Image, options *ebiten.DrawTrianglesShaderOptions) *ebiten.Shader {
	all, _ := shaders() // there is no clip to draw unless they compiled
	v := all[r.form]
	if r.material != nil {
		v, options.Uniforms = r.material.variants, r.material.uniformsWith(r.custom, dst.Bounds().Min)
	}
	if r.sheets[1] == nil {
		return v[0]
	}
	return v[1]
}
