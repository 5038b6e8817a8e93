package ebitenvfx

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"image"
	"maps"
	"slices"
	"strings"

	"github.com/hajimehoshi/ebiten/v2"
)

// Material is shading of your own, which runs after a frame has been sampled. Set it as
// [DrawOptions.Material]. It is for one goroutine at a time.
type Material struct {
	// Uniforms are as in ebiten.DrawTrianglesShaderOptions. They are read by [Batch.Flush].
	Uniforms map[string]any
	// WholeCanvas has every pixel of a sprite's canvas shaded. Otherwise only the
	// frame's visible texels are sure to be. Set it for distortion or an outline.
	WholeCanvas bool

	variants variants
	given    map[string]any // Uniforms, and ours
	custom   [4]float32
	corner   [2]float32 // of the destination, which may be a sub-image
}

// NewMaterial compiles a material. The source is Kage, with or without its package line, and defines
//
//	func shade(texel, tint vec4, additive bool, custom vec4, uv, world vec2, clip mat3) vec4 {
//		return texel * tint
//	}
//
// which returns a premultiplied colour; this one changes nothing. Kage has no structs, so it is given:
//
//	texel     filtered, blended between frames, with its ramp, glow and erosion; premultiplied
//	tint      ColorScale, with alpha 0 for an additive sprite
//	custom    DrawOptions.Custom
//	uv        from 0 to 1 over the canvas, y down
//	world     the pixel of the destination
//	clip      for sampleClip(clip, uv), which gives texel from elsewhere on the canvas
//
// Every other name of ours starts with vfx. The source may declare uniforms. It cannot read
// images of its own, since the art takes all four. An error gives the line in the source.
func NewMaterial(kage string) (*Material, error) {
	m := &Material{Uniforms: map[string]any{}}
	if err := m.Replace(kage); err != nil {
		return nil, err
	}
	return m, nil
}

// Replace swaps in another source while sprites play. It fails if a value in Uniforms no longer fits. The old source then stays.
func (m *Material) Replace(kage string) error {
	kage = strings.ReplaceAll(strings.TrimPrefix(kage, "\ufeff"), "//kage:unit pixels", "")
	if _, err := parser.ParseFile(token.NewFileSet(), "", kage, parser.PackageClauseOnly); err != nil {
		kage = "package main; " + kage
	}
	// By itself first, or a missing brace would be found in our own code, which follows it.
	file, err := parser.ParseFile(token.NewFileSet(), "", kage, 0)
	if err != nil {
		return fmt.Errorf("ebitenvfx: the material does not compile: %w", err)
	}
	if !slices.ContainsFunc(file.Decls, func(d ast.Decl) bool {
		f, isFunc := d.(*ast.FuncDecl)
		return isFunc && f.Name.Name == "shade" && typesOf(f.Type.Params) == "vec4 vec4 bool vec4 vec2 vec2 mat3" && typesOf(f.Type.Results) == "vec4"
	}) {
		_, signature, _ := strings.Cut(plainShade, "\n")
		return errors.New("ebitenvfx: the material has no function shade with these parameters; define " + signature)
	}
	compiled, err := compile(general, kage)
	if err != nil {
		return fmt.Errorf("ebitenvfx: the material does not compile: %w", err)
	}
	if err := checkUniforms(compiled[0], m.Uniforms); err != nil {
		(&Material{variants: compiled}).Deallocate()
		return fmt.Errorf("ebitenvfx: the material's Uniforms do not fit the new source; keep the type, or delete the value and set it again afterwards: %w", err)
	}
	m.Deallocate()
	m.variants = compiled
	return nil
}

func typesOf(fields *ast.FieldList) string {
	var types []string
	for i := 0; fields != nil && i < len(fields.List); i++ {
		types = append(types, slices.Repeat([]string{fmt.Sprint(fields.List[i].Type)}, max(len(fields.List[i].Names), 1))...)
	}
	return strings.Join(types, " ")
}

// checkUniforms draws nothing with them. Ebitengine tells of one that does not fit only by a panic.
func checkUniforms(shader *ebiten.Shader, uniforms map[string]any) (err error) {
	if len(uniforms) == 0 {
		return nil
	}
	defer func() {
		if refusal := recover(); refusal != nil {
			err = fmt.Errorf("%v", refusal)
		}
	}()
	target := ebiten.NewImage(1, 1)
	defer target.Deallocate()
	target.DrawTrianglesShader(make([]ebiten.Vertex, 1), []uint16{0, 0, 0}, shader, &ebiten.DrawTrianglesShaderOptions{Uniforms: uniforms})
	return nil
}

// Deallocate frees the material's shaders now, rather than when it is collected. Its sprites then draw nothing.
func (m *Material) Deallocate() {
	if m != nil && m.variants != (variants{}) {
		m.variants[0].Deallocate()
		m.variants[1].Deallocate()
		m.variants = variants{}
	}
}

func (m *Material) uniformsWith(custom [4]float32, corner image.Point) map[string]any {
	if m.given == nil {
		m.given = map[string]any{}
	}
	clear(m.given)
	maps.Copy(m.given, m.Uniforms)
	m.custom, m.given["VfxCustom"] = custom, m.custom[:]
	m.corner, m.given["VfxCorner"] = [2]float32{float32(corner.X), float32(corner.Y)}, m.corner[:]
	return m.given
}
