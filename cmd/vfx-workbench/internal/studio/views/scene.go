package views

import (
	"cmp"
	"image"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/rehearsal"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/workbench"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/shelf"
	"github.com/vfxatlas/vfxatlas/loader"
)

// uploadPerFrame keeps the window moving while a large atlas goes to the GPU.
const uploadPerFrame = 24 << 20

// scene keeps the GPU in step with the open documents, and draws their sprites.
type scene struct {
	gl       glapi.API
	renderer *gpu.Renderer
	uploads  map[*workbench.Document]*upload
	ramps    shelf.Ramps[*gpu.Ramp]

	picture        *image.RGBA // what pictureTexture holds
	pictureTexture uint32
	offscreen      *glapi.Target // the stage, for showing one channel alone or a difference

	size       image.Point // of the framebuffer
	projection [16]float32
	bind       func()
	stats      gpu.Stats      // of the stage
	cost       rehearsal.Cost // of the effect there
	err        error
}

type upload struct {
	atlas    *loader.Atlas                // the latest one; that on the GPU may differ in timing, pivots and blends
	models   map[string]*atlasformat.Clip // its clips
	texture  *gpu.Texture
	transfer *gpu.Transfer
	err      error
}

func newScene(gl glapi.API) (*scene, error) {
	renderer, err := gpu.New(gpu.Current(), gpu.Options{Linear: workbench.Preparation.Linear, Mipmaps: workbench.Preparation.Mipmaps, ResetBlending: true})
	s := &scene{gl: gl, renderer: renderer, uploads: map[*workbench.Document]*upload{}}
	s.ramps.New, s.ramps.Free = s.newRamp, (*gpu.Ramp).Release
	return s, err
}

// sync takes a step toward showing what is open, and reports whether more remain.
func (s *scene) sync(w *workbench.Workbench) (more bool) {
	documents := w.Pictures()
	maps.DeleteFunc(s.uploads, func(d *workbench.Document, u *upload) bool {
		closed := !slices.Contains(documents, d)
		if closed {
			u.transfer.Cancel()
			u.texture.Release()
		}
		return closed
	})
	for _, d := range documents {
		if s.uploads[d] == nil {
			s.uploads[d] = new(upload)
		}
		u := s.uploads[d]
		if u.atlas != d.Shown {
			u.follow(s.renderer, d.Shown)
		}
		if u.transfer != nil {
			var done bool
			if done, u.err = u.transfer.Step(uploadPerFrame); done || u.err != nil {
				u.texture, u.transfer = cmp.Or(u.transfer.Texture(), u.texture), nil
			}
			more = more || u.transfer != nil
		}
	}
	if s.picture != w.Look.Picture {
		s.setPicture(w.Look.Picture)
	}
	return more
}

// follow sends an atlas to the GPU, unless what is there can show it.
func (u *upload) follow(renderer *gpu.Renderer, atlas *loader.Atlas) {
	if !workbench.DrawAlike(u.atlas, atlas) {
		u.transfer.Cancel()
		start := renderer.StartUpload
		if u.texture != nil {
			start = u.texture.StartReplace
		}
		u.transfer, u.err = start(withSheets(atlas))
	}
	u.atlas, u.models = atlas, make(map[string]*atlasformat.Clip, len(atlas.Clips))
	for i := range atlas.Clips {
		u.models[atlas.Clips[i].ID] = &atlas.Clips[i]
	}
}

// sheetID names the clip that shows a whole layer.
func sheetID(slice int, filter atlasformat.Filter) string {
	return "\x00" + string(filter) + strconv.Itoa(slice)
}

// withSheets adds clips that show each layer whole, so that the sheet view needs
// no texture of its own.
func withSheets(atlas *loader.Atlas) *loader.Atlas {
	out := *atlas
	out.Clips = slices.Clone(atlas.Clips)
	for _, layer := range atlas.Layers {
		w, h := layer.Size()
		for _, filter := range []atlasformat.Filter{atlasformat.FilterLinear, atlasformat.FilterNearest} {
			frames := []atlasformat.Frame{{Layer: layer.Index, W: w, H: h}}
			out.Clips = append(out.Clips, atlasformat.Clip{ID: sheetID(layer.Index, filter), Width: w, Height: h, Frames: frames, Filter: filter})
		}
	}
	return &out
}

func (s *scene) setPicture(picture *image.RGBA) {
	s.gl.DeleteTexture(s.pictureTexture)
	w, h := picture.Rect.Dx(), picture.Rect.Dy()
	s.picture = picture
	if s.pictureTexture, s.err = glapi.NewTexture(s.gl, glapi.RGBA8, w, h, 1, 1); s.err == nil {
		s.err = glapi.WithTexture(s.gl, s.pictureTexture, func() { s.gl.TexSubImage3D(0, 0, 0, int32(w), int32(h), picture.Pix) })
	}
}

// playable is a clip on the GPU, with any edits that did not need it sent again.
type playable struct {
	gpu.Clip
	edited *atlasformat.Clip
}

// Model returns the clip as it is edited.
func (p playable) Model() *atlasformat.Clip { return p.edited }

// age returns that at which the clip on the GPU shows what the edited one does at another.
func (p playable) age(edited time.Duration) time.Duration {
	sent := p.Clip.Model()
	if sent.FPS == p.edited.FPS && slices.Equal(sent.Ends, p.edited.Ends) {
		return edited
	}
	return timeline.At(sent, timeline.Moment{Age: edited}.Position(p.edited)).Age
}

// clip returns one that has reached the GPU.
func (s *scene) clip(d *workbench.Document, id string) (p playable, ok bool) {
	if u := s.uploads[d]; u != nil {
		p.Clip, ok = u.texture.Clip(id)
		if p.edited = u.models[id]; ok && (p.edited == nil || !workbench.RunAlike(p.edited, p.Clip.Model())) {
			p.edited = p.Clip.Model() // until the next is there
		}
	}
	return p, ok
}

// problem returns why a document is not shown as it is on disk.
func (s *scene) problem(d *workbench.Document) error {
	if u := s.uploads[d]; u != nil && d.Err == nil {
		return u.err
	}
	return d.Err
}

func (s *scene) begin(f input.Frame, bind func()) {
	s.size, s.bind = image.Pt(max(f.Width, 1), max(f.Height, 1)), bind
	s.ramps.Begin(false) // a frame counts as one draw
	s.projection = gpu.Ortho(0, float32(s.size.X)/f.Scale, float32(s.size.Y)/f.Scale, 0)
}

// draw makes one scene of sprites, placed in layout pixels.
func (s *scene) draw(sprites func(*gpu.Renderer)) {
	s.renderer.Begin(s.projection)
	sprites(s.renderer)
	s.err = cmp.Or(s.err, s.renderer.End())
}

// target returns one as high as the window and that many times as wide, or nil.
func (s *scene) target(across int) *glapi.Target {
	if t := s.offscreen; t == nil || t.Width != across*s.size.X || t.Height != s.size.Y {
		if t != nil {
			t.Release()
		}
		s.offscreen, s.err = glapi.NewTarget(s.gl, glapi.RGBA8, across*s.size.X, s.size.Y)
	}
	return s.offscreen
}

// rebind goes back to drawing into the window.
func (s *scene) rebind() {
	s.bind()
	s.gl.Viewport(0, 0, int32(s.size.X), int32(s.size.Y))
}

func (s *scene) release() {
	s.renderer.Release()
	s.gl.DeleteTexture(s.pictureTexture)
	if s.offscreen != nil {
		s.offscreen.Release()
	}
}
