package ebitenvfx

import (
	_ "embed"
	"fmt"
	"sync"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// slots is how many images one draw call reads.
const slots = 4

// nearestFlag lies above a row of a sheet and two slots in a vertex's Custom1.
const nearestFlag = sheetSide * slots * slots

// sampling is how much work it takes to read a sprite.
type sampling int

const (
	still  sampling = iota // one frame
	fading                 // two frames
	moving                 // two frames and their vectors
	samplings
)

// sheets returns how many of a frame's sheets it reads.
func (s sampling) sheets() int { return [samplings]int{1, 3, 4}[s] }

//go:embed sprite.kage
var spriteSource string

// variants are the shaders for one sheet and for several, at each sampling. A software renderer
// runs every branch, so a draw call takes the least that serves.
type variants struct{ single, mixed [samplings]*ebiten.Shader }

var shaders = sync.OnceValues(func() (v *variants, err error) {
	v = &variants{}
	for how := range samplings {
		if v.single[how], err = compile(1, how); err != nil {
			return nil, err
		}
		if v.mixed[how], err = compile(slots, how); err != nil {
			return nil, err
		}
	}
	return v, nil
})

func compile(sheets int, how sampling) (*ebiten.Shader, error) {
	shader, err := ebiten.NewShader(fmt.Appendf([]byte(spriteSource), `
const sheets, fades, moves = %d, %t, %t
const sheetSide, entryTexels, motionScale = %d, %d, %d
`, sheets, how >= fading, how >= moving, sheetSide, entryTexels, atlasformat.MotionScale))
	if err != nil {
		return nil, fmt.Errorf("this version of Ebitengine refuses the sprite shader; use one that the manual lists as tested: %w", err)
	}
	return shader, nil
}

func shaderFor(r *run) *ebiten.Shader {
	compiled, _ := shaders() // there is no clip to draw unless they compiled
	if r.sheets[1] == nil {
		return compiled.single[r.sampling]
	}
	return compiled.mixed[r.sampling]
}
