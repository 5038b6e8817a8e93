package gpu

import (
	"unsafe"

	"github.com/vfxatlas/vfxatlas/internal/glapi"
)

// objects are the GL objects that every renderer needs.
type objects struct {
	instances, customs, movements, looks stream
	vertexArrays                         [1 + readsCustoms + readsMovements + readsLooks]uint32
	depthSampler, exactSampler           uint32
}

// The index of a vertex array says which streams it reads, beside the instances.
const (
	readsCustoms = 1 << iota
	readsMovements
	readsLooks
)

func (o *objects) streams() []*stream {
	return []*stream{&o.instances, &o.customs, &o.movements, &o.looks}
}

func newObjects(gl glapi.API) objects {
	o := objects{
		depthSampler: gl.CreateSampler(map[uint32]int32{glapi.TextureMinFilter: glapi.Nearest, glapi.TextureMagFilter: glapi.Nearest}),
		// Mesa's software renderer filters in 8 bits unless a texture is mirrored, and a ramp, a glow or an erosion would
		// magnify its rounding. No lookup goes past a slice's edge, so other devices draw the same with this.
		exactSampler: gl.CreateSampler(map[uint32]int32{
			glapi.TextureMinFilter: glapi.LinearMipmapNearest, glapi.TextureWrapS: glapi.MirroredRepeat, glapi.TextureWrapT: glapi.ClampToEdge,
		}),
	}
	for _, s := range o.streams() {
		s.buffer = gl.CreateBuffer()
	}
	defer glapi.KeepBindings(gl)()
	for reads := range o.vertexArrays {
		o.vertexArrays[reads] = gl.CreateVertexArray()
		gl.BindVertexArray(o.vertexArrays[reads])
		for i, describe := range []func(glapi.API){describeInstances, describeCustoms, describeMovements, describeLooks} {
			if i == 0 || reads&(1<<(i-1)) != 0 {
				gl.BindBuffer(glapi.ArrayBuffer, o.streams()[i].buffer)
				describe(gl)
			}
		}
	}
	return o
}

func (o *objects) release(gl glapi.API) {
	for _, array := range o.vertexArrays {
		gl.DeleteVertexArray(array)
	}
	for _, s := range o.streams() {
		gl.DeleteBuffer(s.buffer)
	}
	gl.DeleteSampler(o.depthSampler)
	gl.DeleteSampler(o.exactSampler)
}

// stream is a buffer that is filled anew for each draw call.
type stream struct {
	buffer   uint32
	capacity int // in bytes
}

func send[T any](gl glapi.API, s *stream, list *[]T, from, to int) error {
	*list = padded(*list, to)
	values := (*list)[from:to]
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
	r.link()
	err := r.ramps.restore(r)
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

// link starts on every shader that a scene could need.
func (r *Renderer) link() {
	if r.epoch == 0 {
		return
	}
	r.programs.link(r.gl, r.demand)
	for m := range r.materials {
		if m.err == nil {
			m.programs.link(r.gl, r.demand)
		}
	}
}

// linking reports whether finishShaders would have to wait.
func (r *Renderer) linking() bool {
	for m := range r.materials {
		if m.programs.linking(r.gl) {
			return true
		}
	}
	return r.programs.linking(r.gl)
}

// finishShaders readies them for drawing. A material that fails keeps its error, to spoil no sprites but its own.
func (r *Renderer) finishShaders() error {
	for m := range r.materials {
		if m.err == nil {
			m.err = r.finishMaterial(m.programs)
		}
	}
	r.scene.units = r.demand.units
	return r.unlessLost(r.programs.finish(r.gl))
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
