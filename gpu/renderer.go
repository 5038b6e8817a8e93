package gpu

import (
	"errors"
	"fmt"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/loader"
)

// ErrReleased reports the use of something after its Release.
var ErrReleased = errors.New("used after Release")

var errRendererReleased = fmt.Errorf("gpu: the Renderer was %w, or did not come from New", ErrReleased)

// Options configure a Renderer. The zero value suits a 2D game that draws sprites near their own size.
type Options struct {
	// Linear is for a host that lights in linear space: textures are sRGB, and
	// tints and output are linear. A clip's light above white is restored. If it is false, the art's sRGB values are blended as they are.
	Linear bool
	// Mipmaps smooths sprites drawn small, for a third more texture memory. If it is false,
	// only the full-size image is read.
	Mipmaps bool
	// ResetBlending is for a host that needs no state put back. End then leaves the blend function and equation,
	// the colour mask and the depth mask at GL's defaults. Asking what they were makes a browser wait for about 1 ms.
	ResetBlending bool
}

// Preparation returns what the renderer needs done to an atlas's pixels. Give it
// to [loader.Prepare] to move that work off the GL thread.
func (o Options) Preparation() loader.Preparation {
	return loader.Preparation{Linear: o.Linear, Mipmaps: o.Mipmaps, ConvertsBlocks: o.Linear}
}

// Stats describes the last scene that was drawn.
type Stats struct {
	Sprites   int // those with something to show
	DrawCalls int // 0 if there was nothing to draw
}

// Renderer draws sprites. Make one with [New].
type Renderer struct {
	gl       glapi.API // nil once released
	options  Options
	epoch    int                 // of the context, when the objects below were made
	codecs   []atlasformat.Codec // that the device had when it was last there
	objects  objects
	programs *programs
	demand   demand // that shaders are linked for
	ramps    ramps
	depth    Depth

	textures  map[*Texture]struct{}
	transfers map[*Transfer]struct{}
	materials map[*Material]struct{}
	retired   []func() // to be called once the open scene is drawn

	scene scene
	stats Stats
}

// New returns a renderer for the context.
func New(context Context, options Options) (*Renderer, error) {
	if err := context.check(); err != nil {
		return nil, fmt.Errorf("gpu.New: %w", err)
	}
	r := &Renderer{
		gl: context.gl, options: options, demand: demand{1, blendedSampling}, scene: scene{units: 1}, programs: newPrograms(options, ""), ramps: ramps{array: NewTextureArray(context)},
		textures: map[*Texture]struct{}{}, transfers: map[*Transfer]struct{}{}, materials: map[*Material]struct{}{},
	}
	if err := r.ensureObjects(); err != nil {
		r.Release()
		return nil, fmt.Errorf("gpu.New: %w", err)
	}
	return r, nil
}

func (r *Renderer) released() bool { return r == nil || r.gl == nil }

// Begin opens a scene seen through viewProjection, a column-major matrix from
// world to clip space. Sprites lie in the plane that [Facing] gives for it.
func (r *Renderer) Begin(viewProjection [16]float32) {
	r.BeginIn(viewProjection, Facing(viewProjection))
}

// BeginIn is like Begin with a plane of the caller's choice, such as the ground.
func (r *Renderer) BeginIn(viewProjection [16]float32, plane Plane) {
	if !r.released() {
		r.scene.begin(viewProjection, plane)
	}
}

// Draw adds a sprite on top of those before it. It makes no GL call. A sprite
// that cannot be drawn is left out, and End says why.
func (r *Renderer) Draw(sprite Sprite) {
	if !r.released() {
		r.draw(&sprite, &r.scene.plane)
	}
}

// DrawIn is like Draw with a plane for this one sprite, in the same draw call as the
// rest. [Sprite.Stretched] and [Sprite.Beam] make its arguments.
func (r *Renderer) DrawIn(sprite Sprite, plane Plane) {
	if r.released() {
		return
	}
	if err := plane.check(); err != nil {
		r.scene.fail(err)
		return
	}
	r.draw(&sprite, &plane)
}

func (r *Renderer) draw(sprite *Sprite, plane *Plane) {
	switch clip := sprite.Clip.state; {
	case !r.scene.open:
		r.scene.fail(errors.New("gpu: Draw was called outside Begin and End"))
	case clip == nil:
		r.scene.fail(errors.New("gpu: Sprite.Clip is the zero Clip; get one from Texture.Clip, and check its second result"))
	case clip.texture.renderer == nil:
		r.scene.fail(fmt.Errorf("gpu: the texture of clip %q was %w", clip.id, ErrReleased))
	case clip.texture.renderer != r:
		r.scene.fail(fmt.Errorf("gpu: clip %q belongs to another Renderer; upload its atlas to this one", clip.id))
	case clip.model == nil || r.epoch == 0 || clip.texture.array.epoch != r.epoch:
	case sprite.Material == nil && sprite.Ramp == nil && sprite.Softness == 0 && sprite.Glow == 0 && sprite.Erode == 0 && clip.stops == 0:
		r.scene.add(sprite, clip, plane, nil)
	default:
		if look, err := r.lookOf(sprite, clip); err != nil {
			r.scene.fail(fmt.Errorf("gpu: a sprite of clip %q: %w", clip.id, err))
		} else {
			r.scene.add(sprite, clip, plane, &look)
		}
	}
}

// End draws the scene, and returns the first mistake made since the last End.
func (r *Renderer) End() error {
	if r.released() {
		return errRendererReleased
	}
	s := &r.scene
	if !s.open {
		s.fail(errors.New("gpu: End was called without Begin"))
	}
	if err := r.ensureObjects(); err != nil {
		s.fail(fmt.Errorf("gpu: %w", err))
	}
	r.stats = Stats{Sprites: len(s.instances)}
	if len(s.batches) > 0 {
		r.submit()
	}
	r.freeRetired()
	return s.reset()
}

// Stats returns the figures of the last End.
func (r *Renderer) Stats() Stats {
	if r == nil {
		return Stats{}
	}
	return r.stats
}

// Release frees the renderer with its textures, materials and ramps. Calling it again does
// nothing.
func (r *Renderer) Release() {
	if r.released() {
		return
	}
	for transfer := range r.transfers {
		transfer.stop(ErrReleased)
	}
	for texture := range r.textures {
		texture.Release()
	}
	for material := range r.materials {
		material.Release()
	}
	for _, ramp := range r.ramps.rows {
		ramp.Release()
	}
	r.freeRetired()
	r.deleteObjects()
	*r = Renderer{}
}
