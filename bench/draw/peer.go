//go:build cgo

package main

import (
	"math"

	"github.com/go-gl/gl/v4.1-core/gl"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/must"
	"github.com/vfxatlas/vfxatlas/loader"
	"github.com/vfxatlas/vfxatlas/sampler"
)

// peer makes one draw call for each sprite, as cheaply as that can be done: one
// uniform update, a texture bind only when the atlas changes, one blend function
// for both blends, and nothing for a blank frame. It draws the same bounding
// boxes as package gpu.
type peer struct {
	program, vertexArray uint32
	viewAt, spriteAt     int32
	clips                map[gpu.Clip]*peerClip
	sprite               [20]float32
}

type peerClip struct {
	model   *atlasformat.Clip
	texture uint32
	opacity float32 // 0 for additive
	frames  []peerFrame
}

type peerFrame struct {
	blank   bool
	box, uv [4]float32 // corners: from the pivot, and on the slice
	slice   float32
}

const peerVertex = `
uniform mat4 view;
uniform vec4 sprite[5]; // position and slice, axes, box, uv, tint
out vec3 uv;
flat out vec4 tint;
void main() {
	vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
	vec2 p = mat2(sprite[1]) * mix(sprite[2].xy, sprite[2].zw, corner);
	gl_Position = view * vec4(sprite[0].xy + p, sprite[0].z, 1.0);
	uv = vec3(mix(sprite[3].xy, sprite[3].zw, corner), sprite[0].w);
	tint = sprite[4];
}`

const peerFragment = `
uniform sampler2DArray atlas;
in vec3 uv;
flat in vec4 tint;
out vec4 fragment;
void main() { fragment = texture(atlas, uv) * tint; }`

func newPeer() *peer {
	api := must.Get(glapi.Current())
	p := &peer{program: must.Get(glapi.CreateProgram(api, peerVertex, peerFragment)), vertexArray: api.CreateVertexArray(), clips: map[gpu.Clip]*peerClip{}}
	p.viewAt, p.spriteAt = api.UniformLocation(p.program, "view"), api.UniformLocation(p.program, "sprite")
	return p
}

// upload takes a prepared grid atlas, and the handles that stand for its clips.
func (p *peer) upload(atlas *loader.Atlas, handles []gpu.Clip) {
	array := gpu.NewTextureArray(gpu.Current())
	must.Do(loader.Upload(array, atlas))
	w, h, _ := atlas.Size()
	for i := range atlas.Clips {
		model := &atlas.Clips[i]
		clip := &peerClip{model: model, texture: array.ID()}
		if model.Blend != atlasformat.BlendAdditive {
			clip.opacity = 1
		}
		for _, frame := range model.Frames {
			box := drawnBox(&atlas.Layers[i], model, frame)
			f := peerFrame{blank: box == [4]float64{}, slice: float32(frame.Layer)}
			for c, v := range box {
				f.box[c] = float32(v - [2]float64{model.Pivot.X, model.Pivot.Y}[c%2])
				f.uv[c] = (float32(v) + float32([2]int{frame.X, frame.Y}[c%2])) / float32([2]int{w, h}[c%2])
			}
			clip.frames = append(clip.frames, f)
		}
		p.clips[handles[i]] = clip
	}
}

func (p *peer) draw(sprites []gpu.Sprite) {
	gl.UseProgram(p.program)
	gl.BindVertexArray(p.vertexArray)
	gl.UniformMatrix4fv(p.viewAt, 1, false, &view[0])
	gl.Enable(gl.BLEND)
	gl.BlendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA)
	var bound uint32
	for i := range sprites {
		s := &sprites[i]
		clip := p.clips[s.Clip]
		f := &clip.frames[sampler.At(clip.model, s.Age, s.Param).Frame]
		if f.blank {
			continue
		}
		if clip.texture != bound {
			bound = clip.texture
			gl.BindTexture(gl.TEXTURE_2D_ARRAY, bound)
		}
		sin64, cos64 := math.Sincos(float64(s.Rotation))
		sin, cos, tint := float32(sin64), float32(cos64), s.Tint
		p.sprite = [...]float32{
			s.X, s.Y, s.Z, f.slice,
			s.ScaleX * cos, s.ScaleX * sin, -s.ScaleY * sin, s.ScaleY * cos,
			f.box[0], f.box[1], f.box[2], f.box[3],
			f.uv[0], f.uv[1], f.uv[2], f.uv[3],
			tint.R * tint.A, tint.G * tint.A, tint.B * tint.A, tint.A * clip.opacity,
		}
		gl.Uniform4fv(p.spriteAt, 5, &p.sprite[0])
		gl.DrawArrays(gl.TRIANGLE_STRIP, 0, 4)
	}
}

// drawnBox returns a frame's bounds on its canvas, with the half texel that
// filtering adds, or zeros for a blank frame.
func drawnBox(layer *loader.Layer, clip *atlasformat.Clip, frame atlasformat.Frame) [4]float64 {
	r := layer.Bounds(frame, clip.Blend)
	if r.Empty() {
		return [4]float64{}
	}
	return [4]float64{
		max(float64(r.Min.X)-0.5, 0), max(float64(r.Min.Y)-0.5, 0),
		min(float64(r.Max.X)+0.5, float64(clip.Width)), min(float64(r.Max.Y)+0.5, float64(clip.Height)),
	}
}
