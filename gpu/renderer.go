// Package gpu draws flipbooks in a GL context that the caller owns.
//
// A [Renderer] uploads each atlas as a [Texture], which hands out [Clip]
// handles, which make [Sprite] values. Between [Renderer.Begin] and
// [Renderer.End], sprites of up to eight atlases and of both blends become one
// draw call, in the order given.
//
// The renderer draws into the host's framebuffer, under its viewport and its
// scissor, stencil and depth tests, and writes no depth. Whatever other state
// it needs, it sets and then puts back. Everything here belongs to the GL
// thread.
//
// A browser may take its context away. Until it is restored, all calls succeed
// and nothing is drawn; after that, see [Texture.NeedsReplace].
package gpu

import (
	"errors"
	"fmt"
	"unsafe"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/loader"
)

// ErrReleased reports the use of something after its Release.
var ErrReleased = errors.New("used after Release")

// Options configure a Renderer.
type Options struct {
	// Linear is for a host that lights in linear space: textures are sRGB, and
	// tints and output are linear.
	Linear bool
	// Mipmaps smooths sprites drawn small, for a third more texture memory.
	Mipmaps bool
}

// Preparation returns what the renderer needs done to an atlas's pixels. Give it
// to [loader.Prepare] to move that work to phase 1.
func (o Options) Preparation() loader.Preparation {
	return loader.Preparation{Linear: o.Linear, Mipmaps: o.Mipmaps}
}

// Stats describes the last scene that was drawn.
type Stats struct {
	Sprites   int // those with something to show
	DrawCalls int
}

// Renderer draws sprites. Make one with [New].
type Renderer struct {
	gl                  glapi.API // nil once released
	options             Options
	epoch               int                 // of the context, when the objects below were made
	codecs              []atlasformat.Codec // that the device had when it was last there
	programs            programs
	vertexArray, buffer uint32
	capacity            int // of buffer, in bytes

	textures  map[*Texture]struct{}
	transfers map[*Transfer]struct{}
	retired   []*TextureArray // to be freed once the open scene is drawn

	scene scene
	stats Stats
}

// New returns a renderer for the context.
func New(context Context, options Options) (*Renderer, error) {
	if err := context.check(); err != nil {
		return nil, fmt.Errorf("gpu.New: %w", err)
	}
	r := &Renderer{gl: context.gl, options: options, programs: programs{}, textures: map[*Texture]struct{}{}, transfers: map[*Transfer]struct{}{}}
	if err := r.ensureObjects(); err != nil {
		r.Release()
		return nil, fmt.Errorf("gpu.New: %w", err)
	}
	return r, nil
}

// ensureObjects makes the renderer's own GL objects: at first, and again whenever the
// context has been restored. While it is lost there are none, and epoch is 0.
func (r *Renderer) ensureObjects() error {
	gl := r.gl
	epoch := gl.Epoch()
	if epoch == r.epoch {
		return nil
	}
	r.deleteObjects()
	r.scene.drop()
	if epoch == 0 {
		return nil
	}
	r.epoch, r.vertexArray, r.buffer = epoch, gl.CreateVertexArray(), gl.CreateBuffer()
	r.codecs = deviceCodecs(gl, r.options.Linear)
	host := glapi.BeginDraw(gl, 0)
	gl.BindVertexArray(r.vertexArray)
	gl.BindBuffer(glapi.ArrayBuffer, r.buffer)
	describeInstances(gl)
	host.Restore()
	err := r.programs.compile(gl, 1, r.options.Mipmaps)
	if err != nil {
		r.deleteObjects()
	}
	if gl.Epoch() == 0 {
		return nil
	}
	return err
}

func (r *Renderer) deleteObjects() {
	if r.epoch != 0 {
		r.programs.release(r.gl)
		r.gl.DeleteVertexArray(r.vertexArray)
		r.gl.DeleteBuffer(r.buffer)
	}
	r.epoch, r.programs, r.capacity = 0, programs{}, 0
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
	if r.released() {
		return
	}
	switch clip := sprite.Clip.state; {
	case !r.scene.open:
		r.scene.fail(errors.New("gpu: Draw was called outside Begin and End"))
	case clip == nil:
		r.scene.fail(errors.New("gpu: Sprite.Clip is the zero Clip; get one from Texture.Clip, and check its second result"))
	case clip.texture.renderer == nil:
		r.scene.fail(fmt.Errorf("gpu: the texture of clip %q was %w", clip.id, ErrReleased))
	case clip.texture.renderer != r:
		r.scene.fail(fmt.Errorf("gpu: clip %q belongs to another Renderer; upload its atlas to this one", clip.id))
	case clip.model != nil && r.epoch != 0 && clip.texture.array.epoch == r.epoch:
		r.scene.add(&sprite, clip)
	}
}

// End draws the scene, and returns the first mistake made since the last End.
func (r *Renderer) End() error {
	if r.released() {
		return fmt.Errorf("gpu: the Renderer was %w, or did not come from New", ErrReleased)
	}
	s := &r.scene
	if !s.open {
		s.fail(errors.New("gpu: End was called without Begin"))
	}
	if err := r.ensureObjects(); err != nil {
		s.fail(fmt.Errorf("gpu: %w", err))
	}
	r.stats = Stats{Sprites: len(s.instances), DrawCalls: len(s.batches)}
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

func (r *Renderer) submit() {
	gl, s := r.gl, &r.scene
	host := glapi.BeginDraw(gl, unitsFor(s.batches[0].count)) // no later batch has more
	defer host.Restore()
	gl.BindVertexArray(r.vertexArray)
	gl.BindBuffer(glapi.ArrayBuffer, r.buffer)
	viewport := gl.GetIntegers(glapi.ViewportBox)
	s.uniforms.viewport = [4]float32{float32(viewport[2]), float32(viewport[3])}
	rest := s.instances
	for i := range s.batches {
		b := &s.batches[i]
		// Spare samplers get a texture too. The host's might be the one that it
		// draws into, and WebGL refuses such a draw.
		for unit := range unitsFor(b.count) {
			array := b.arrays[min(unit, b.count-1)]
			gl.ActiveTexture(uint32(unit))
			gl.BindTexture(array.id)
			s.uniforms.slices[unit] = [4]float32{float32(array.width), float32(array.height)}
		}
		r.programs.use(gl, features{units: unitsFor(b.count), crossFade: b.crossFade, mipmaps: r.options.Mipmaps}, &s.uniforms)
		if err := r.stream(rest[:b.sprites]); err != nil {
			s.fail(fmt.Errorf("gpu: %d sprites in one scene: %w; draw fewer", b.sprites, err))
			return
		}
		gl.DrawQuads(int32(b.sprites))
		rest = rest[b.sprites:]
	}
}

// stream sends instances to the bound buffer.
func (r *Renderer) stream(instances []instance) error {
	data := unsafe.Slice((*byte)(unsafe.Pointer(&instances[0])), len(instances)*instanceBytes)
	// Drivers recycle storage of a steady size, so the size changes in steps.
	grown := len(data) > r.capacity
	if grown || len(data) < r.capacity/4 {
		r.capacity = len(data) + len(data)/2
	}
	const risky = 64 << 20 // asking for errors stalls, so only ask where there may be one
	if grown && r.capacity > risky {
		err := glapi.Checked(r.gl, func() { r.gl.StreamBuffer(r.capacity, data) })
		if err != nil {
			r.capacity = 0
		}
		return err
	}
	r.gl.StreamBuffer(r.capacity, data)
	return nil
}

// retire frees an array, but not before the sprites already queued are drawn.
func (r *Renderer) retire(array *TextureArray) {
	if array == nil {
		return
	}
	r.retired = append(r.retired, array)
	if !r.scene.open {
		r.freeRetired()
	}
}

func (r *Renderer) freeRetired() {
	for _, array := range r.retired {
		array.Release()
	}
	r.retired = nil
}

// Release frees the renderer and all its textures. Calling it again does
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
	r.freeRetired()
	r.deleteObjects()
	*r = Renderer{}
}
