// Package render draws clips into pictures, through the renderer that games use.
// It needs a current GL context.
package render

import (
	"cmp"
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/timeline"
	"github.com/vfxatlas/vfxatlas/gpu"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// maxPixels bounds one picture, or all the frames of an animation: 1 GiB of them.
const maxPixels = 1 << 28

// Options say how a clip is drawn.
type Options struct {
	Scale float64
	// Background is straight colour. Nil is transparent, or black behind an
	// additive clip, which would not show otherwise.
	Background   *color.NRGBA
	Speed        float64 // of an animation or a video; 0 is the clip's own
	CrossFade    bool
	IgnoreMotion bool // cross-fades plainly, though the clip has vectors
	Mipmaps      bool
	// Exposure, in stops, draws the light that a linear host restores. Nil draws the stored values.
	Exposure *float64
	Blend    atlasformat.Blend // overrides the clip's own, unless empty
}

// Camera takes pictures of one clip's whole canvas, or of an effect.
type Camera struct {
	clip       *atlasformat.Clip // whose frames are the moments to be shown
	crossFade  bool
	gl         glapi.API
	renderer   *gpu.Renderer
	target     *glapi.Target
	view       [16]float32
	draw       func(timeline.Moment)
	background color.NRGBA
	speed      float64
	linear     bool // it draws as a host that lights in linear space
}

// openCamera returns one with nothing to draw yet, which sees that part of the plane.
func openCamera(name string, view image.Rectangle, linear bool, options Options) (*Camera, error) {
	gl, err := glapi.Current()
	if err != nil {
		return nil, err
	}
	width := max(math.Round(float64(view.Dx())*options.Scale), 1)
	height := max(math.Round(float64(view.Dy())*options.Scale), 1)
	if side := float64(gl.GetInteger(glapi.MaxTextureSize)); !(max(width, height) <= side) {
		return nil, fmt.Errorf("%s would be %.9gx%.9g px, past this device's %.0f px a side; lower the scale or the size", name, width, height, side)
	}
	if width*height > maxPixels {
		return nil, fmt.Errorf("%s would be %.0fx%.0f px, which is over 1 GiB; lower the scale", name, width, height)
	}
	c := &Camera{
		gl: gl, speed: cmp.Or(options.Speed, 1), linear: linear || options.Exposure != nil,
		view: gpu.Ortho(float32(view.Min.X), float32(view.Max.X), float32(view.Max.Y), float32(view.Min.Y)),
	}
	if options.Background != nil {
		c.background = *options.Background
	}
	if c.renderer, err = gpu.New(gpu.Current(), gpu.Options{Mipmaps: options.Mipmaps, Linear: c.linear}); err != nil {
		return nil, err
	}
	format := int32(glapi.RGBA8)
	if c.linear {
		format = glapi.SRGB8Alpha8
	}
	if c.target, err = glapi.NewTarget(gl, format, int(width), int(height)); err != nil {
		c.renderer.Release()
		return nil, err
	}
	return c, nil
}

// NewCamera uploads what clip needs. The caller releases the camera.
func NewCamera(clip frame.Clip, options Options) (*Camera, error) {
	if cmp.Or(options.Blend, clip.Blend) == atlasformat.BlendAdditive {
		options.Background = cmp.Or(options.Background, &color.NRGBA{A: 255})
	}
	c, err := openCamera(clip.Name(), image.Rect(0, 0, clip.Width, clip.Height), frame.IsLinear(clip.Atlas), options)
	if err != nil {
		return nil, err
	}
	texture, err := c.renderer.Upload(alone(clip))
	if err != nil {
		c.Release()
		return nil, err
	}
	handle, _ := texture.Clip(clip.ID)
	sprite := handle.Sprite(float32(clip.Pivot.X), float32(clip.Pivot.Y))
	sprite.CrossFade, sprite.IgnoreMotion, sprite.Blend = options.CrossFade, options.IgnoreMotion, options.Blend
	if options.Exposure != nil {
		gain := float32(math.Exp2(*options.Exposure))
		sprite.Tint = gpu.Color{R: gain, G: gain, B: gain, A: 1}
	} else if c.linear {
		sprite.Glow = -float32(math.Log2(max(clip.Peak, 1)))
	}
	c.clip, c.crossFade = clip.Clip, options.CrossFade
	c.draw = func(m timeline.Moment) {
		sprite.Age, sprite.Param = m.Age, m.Param
		c.renderer.Draw(sprite)
	}
	return c, nil
}

// alone returns the clip's atlas without the pixels that only other clips use.
// The array keeps its size, so that mipmaps are those that a game would get.
func alone(clip frame.Clip) *loader.Atlas {
	atlas := &loader.Atlas{Category: clip.Atlas.Category, Manifest: clip.Atlas.Manifest, Codec: clip.Atlas.Codec, Layers: slices.Clone(clip.Atlas.Layers), Clips: []atlasformat.Clip{*clip.Clip}}
	if clip.Motion != nil {
		atlas.Motion = clip.Atlas.Motion
	}
	for i, layer := range atlas.Layers {
		if !slices.ContainsFunc(clip.Frames, func(f atlasformat.Frame) bool { return f.Layer == layer.Index }) {
			atlas.Layers[i].Pixels, atlas.Layers[i].Mipmaps, atlas.Layers[i].Blocks = nil, nil, nil
		}
	}
	return atlas
}

// Release frees the camera and leaves the window's framebuffer bound.
func (c *Camera) Release() {
	c.target.Release()
	c.renderer.Release()
}

// Shot draws the clip at one moment.
func (c *Camera) Shot(m timeline.Moment) (*image.NRGBA, error) {
	c.target.Bind()
	r, g, b, a := c.background.RGBA()
	c.gl.Clear(float32(r)/0xffff, float32(g)/0xffff, float32(b)/0xffff, float32(a)/0xffff)
	if c.linear && c.gl.Desktop() { // after clearing, since the background is sRGB already
		c.gl.SetEnabled(glapi.FramebufferSRGB, true)
		defer c.gl.SetEnabled(glapi.FramebufferSRGB, false)
	}
	c.renderer.Begin(c.view)
	c.draw(m)
	if err := c.renderer.End(); err != nil {
		return nil, err
	}
	picture := c.target.Read()
	texel.Straighten(picture.Pix, c.linear)
	return (*image.NRGBA)(picture), nil
}

func (c *Camera) checkRoom(frames int) error {
	remedy := "lower the scale"
	if c.speed < 1 {
		remedy += ", raise the speed, or write a video"
	}
	if float64(frames)*float64(c.target.Width)*float64(c.target.Height) > maxPixels {
		return fmt.Errorf("%d frames of %dx%d px are over 1 GiB; %s", frames, c.target.Width, c.target.Height, remedy)
	}
	return nil
}
