package gpu

import (
	"unsafe"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
)

// objects are the GL objects that every renderer needs.
type objects struct {
	instances, customs, movements stream
	vertexArrays                  [1 + readsCustoms + readsMovements]uint32
	depthSampler                  uint32
}

// The index of a vertex array says which streams it reads, beside the instances.
const (
	readsCustoms = 1 << iota
	readsMovements
)

func newObjects(gl glapi.API) objects {
	o := objects{
		instances: stream{buffer: gl.CreateBuffer()}, customs: stream{buffer: gl.CreateBuffer()},
		movements: stream{buffer: gl.CreateBuffer()}, depthSampler: gl.CreateNearestSampler(),
	}
	host := glapi.BeginDraw(gl)
	defer host.Restore()
	for reads := range o.vertexArrays {
		o.vertexArrays[reads] = gl.CreateVertexArray()
		gl.BindVertexArray(o.vertexArrays[reads])
		gl.BindBuffer(glapi.ArrayBuffer, o.instances.buffer)
		describeInstances(gl)
		if reads&readsCustoms != 0 {
			gl.BindBuffer(glapi.ArrayBuffer, o.customs.buffer)
			describeCustoms(gl)
		}
		if reads&readsMovements != 0 {
			gl.BindBuffer(glapi.ArrayBuffer, o.movements.buffer)
			describeMovements(gl)
		}
	}
	return o
}

func (o *objects) release(gl glapi.API) {
	for _, array := range o.vertexArrays {
		gl.DeleteVertexArray(array)
	}
	gl.DeleteBuffer(o.movements.buffer)
	gl.DeleteBuffer(o.instances.buffer)
	gl.DeleteBuffer(o.customs.buffer)
	gl.DeleteSampler(o.depthSampler)
}

// stream is a buffer that is filled anew for each draw call.
type stream struct {
	buffer   uint32
	capacity int // in bytes
}

func send[T any](gl glapi.API, s *stream, values []T) error {
	data := unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0])))
	gl.BindBuffer(glapi.ArrayBuffer, s.buffer)
	// Drivers recycle storage of a steady size, so the size changes in steps.
	grown := len(data) > s.capacity
	if grown || len(data) < s.capacity/4 {
		s.capacity = len(data) + len(data)/2
	}
	const risky = 64 << 20 // asking for errors stalls, so only ask where there may be one
	if grown && s.capacity > risky {
		err := glapi.Checked(gl, func() { gl.StreamBuffer(s.capacity, data) })
		if err != nil {
			s.capacity = 0
		}
		return err
	}
	gl.StreamBuffer(s.capacity, data)
	return nil
}

// ensureObjects makes the renderer's own GL objects: at first, and again whenever the
// context has been restored. While it is lost there are none, and epoch is 0.
func (r *Renderer) ensureObjects() error {
	epoch := r.gl.Epoch()
	if epoch == r.epoch {
		return nil
	}
	r.deleteObjects()
	r.scene.drop()
	if epoch == 0 {
		return nil
	}
	r.epoch, r.objects, r.codecs = epoch, newObjects(r.gl), deviceCodecs(r.gl, r.options.Linear)
	err := r.compile(0)
	if err == nil {
		err = r.ramps.restore(r)
	}
	if err != nil {
		r.deleteObjects()
	}
	return r.unlessLost(err)
}

// unlessLost drops an error that came of a lost context, in which all calls succeed.
func (r *Renderer) unlessLost(err error) error {
	if err != nil && r.gl.Epoch() == 0 {
		return nil
	}
	return err
}

// compile builds every shader that a scene could need, with that many more atlases. A
// material that fails keeps its error, to spoil no sprites but its own.
func (r *Renderer) compile(moreAtlases int) error {
	if r.epoch == 0 {
		return nil
	}
	for m := range r.materials {
		if m.err == nil {
			m.err = r.build(m.programs, moreAtlases)
		}
	}
	return r.programs.compile(r.gl, r.atlasCount()+moreAtlases, r.sampling, r.enabled)
}

// atlasCount includes the arrays that are being replaced, which a scene may still show.
func (r *Renderer) atlasCount() int { return len(r.textures) + len(r.transfers) + len(r.retired) }

// enable has shaders compiled for an effect, now and from now on.
func (r *Renderer) enable(e effects) error {
	if err := r.ensureObjects(); err != nil || e == r.enabled {
		return err
	}
	before := r.enabled
	r.enabled = e
	err := r.unlessLost(r.compile(0))
	if err != nil {
		r.enabled = before
	}
	return err
}

func (r *Renderer) deleteObjects() {
	if r.epoch != 0 {
		r.objects.release(r.gl)
		r.programs.release(r.gl)
		r.ramps.array.Release()
		for m := range r.materials {
			m.programs.release(r.gl)
		}
	}
	r.epoch = 0
}

// retire frees something, but not before the sprites already queued are drawn.
func (r *Renderer) retire(free func()) {
	r.retired = append(r.retired, free)
	if !r.scene.open {
		r.freeRetired()
	}
}

func (r *Renderer) freeRetired() {
	for _, free := range r.retired {
		free()
	}
	r.retired = nil
}
