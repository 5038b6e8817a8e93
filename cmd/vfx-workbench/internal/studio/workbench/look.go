package workbench

import (
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// Background is what lies behind the effects.
type Background int

// The backgrounds.
const (
	Checker Background = iota
	Dark
	Light
	Picture
)

// Look says how clips are shown. None of it is saved.
type Look struct {
	Background Background
	Picture    *image.RGBA       // for that background
	Blend      atlasformat.Blend // overrides each clip's, unless empty
	Exposure   *float64          // in stops, of the light above white as a game restores it; nil shows the stored values
	Channel    int               // 0 for all, or 1 (red) to 4 (alpha) alone

	Onion, Pivot, Anchors, TileEdge, DrawnArea bool

	Camera, SheetCamera Camera
	anchor              string // the name of the one that keys act on
}

// SetExposure takes typed stops, or nothing for the stored values.
func (l *Look) SetExposure(text string) error {
	var r recipe.Recipe
	err := recipe.Options.Find(setting.Exposure).Set(&r, text)
	if err == nil {
		l.Exposure = &r.Exposure
	}
	if strings.TrimSpace(text) == "" {
		l.Exposure = nil
	}
	return err
}

// Blends are the values of [Look.Blend].
var Blends = []atlasformat.Blend{"", atlasformat.BlendAlpha, atlasformat.BlendAdditive}

// Camera looks at a canvas or a sheet. The zero Camera fits it to the stage.
type Camera struct {
	Zoom   float64           // framebuffer pixels for each texel
	Center atlasformat.Point // the point in the middle of the stage
	manual bool
}

// Camera returns the camera of the current view.
func (w *Workbench) Camera() *Camera {
	if w.View == Sheet && !hasEffect(w) {
		return &w.Look.SheetCamera
	}
	return &w.Look.Camera
}

// Fitted reports whether the camera follows the size of the stage.
func (c *Camera) Fitted() bool { return !c.manual }

// Frame tells the camera the size of what it looks at and of the room for it, in
// texels and framebuffer pixels.
func (c *Camera) Frame(content, stage image.Point) {
	w, h := float64(content.X), float64(content.Y)
	if !c.manual {
		c.Zoom = max(min(float64(stage.X)/w, float64(stage.Y)/h), 1e-3)
		c.Center = atlasformat.Point{X: w / 2, Y: h / 2}
	}
	// Some of it always stays in sight.
	slackX, slackY := 0.45*float64(stage.X)/c.Zoom, 0.45*float64(stage.Y)/c.Zoom
	c.Center = atlasformat.Point{X: min(max(c.Center.X, -slackX), w+slackX), Y: min(max(c.Center.Y, -slackY), h+slackY)}
}

// ZoomTo changes the zoom, and keeps still the point that lies dx, dy pixels
// from the middle of the stage.
func (c *Camera) ZoomTo(zoom, dx, dy float64) {
	if c.Zoom > 0 {
		c.Pan(-dx, -dy)
		c.Zoom = min(max(zoom, 1.0/64), 128)
		c.Pan(dx, dy)
	}
}

// Pan moves the picture by that many pixels.
func (c *Camera) Pan(dx, dy float64) {
	if c.Zoom > 0 {
		c.Center.X, c.Center.Y, c.manual = c.Center.X-dx/c.Zoom, c.Center.Y-dy/c.Zoom, true
	}
}

// PixelAt returns the file's own value at a point of the clip's canvas, in one of
// its frames. It reports false outside the canvas.
func (i Item) PixelAt(f atlasformat.Frame, p atlasformat.Point) (color.NRGBA, bool) {
	at := image.Pt(int(math.Floor(p.X)), int(math.Floor(p.Y)))
	if !at.In(image.Rect(0, 0, i.Clip.Width, i.Clip.Height)) {
		return color.NRGBA{}, false
	}
	if at = frame.TexelAt(i.Clip, at); !at.In(f.Placed()) {
		return color.NRGBA{}, true
	}
	at = f.StoredAt(at)
	return i.SheetPixelAt(f, atlasformat.Point{X: float64(at.X), Y: float64(at.Y)})
}

// SheetPixelAt is like PixelAt for a point of the frame's image.
func (i Item) SheetPixelAt(f atlasformat.Frame, p atlasformat.Point) (color.NRGBA, bool) {
	m, at := frame.ImageOf(frame.LayerOf(i.Document.Atlas, f)).RGBA(), image.Pt(int(math.Floor(p.X)), int(math.Floor(p.Y)))
	return color.NRGBA(m.RGBAAt(at.X, at.Y)), at.In(m.Rect)
}

// Frame returns the current frame of the selected clip, which must have loaded.
func (w *Workbench) Frame() atlasformat.Frame {
	m, _ := w.Moment()
	clip := w.Staged().Clip
	return clip.Frames[m.Sample(clip).Frame]
}
