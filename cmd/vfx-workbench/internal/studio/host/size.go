//go:build cgo

package host

import (
	"cmp"
	"image"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// scale returns the framebuffer pixels for each pixel of the layout.
func (w *window) scale() float32 {
	monitor, _ := w.GetContentScale()
	return cmp.Or(w.options.Scale, monitor, 1)
}

// density returns the framebuffer pixels in each unit of the window's own
// coordinates: 2 on a Retina screen, and always 1 on X11 and Windows.
func (w *window) density() float32 {
	pixels, _ := w.GetFramebufferSize()
	units, _ := w.GetSize()
	if pixels == 0 || units == 0 {
		return 1
	}
	return float32(pixels) / float32(units)
}

// within returns the place for content of a size in pixels of the layout, on the
// window's monitor.
func (w *window) within(width, height int) image.Rectangle {
	units := func(layout int) int { return int(float32(layout) * w.scale() / w.density()) }
	wanted := image.Rect(0, 0, units(width), units(height)).Add(image.Pt(w.GetPos()))
	left, top, right, bottom := w.GetFrameSize()
	return place(wanted, image.Rect(-left, -top, right, bottom), workArea(wanted.Min))
}

// workArea returns what task bars leave of the monitor that holds a point, or else
// of the primary one.
func workArea(point image.Point) (area image.Rectangle) {
	for i, monitor := range glfw.GetMonitors() {
		x, y, width, height := monitor.GetWorkarea()
		if r := image.Rect(x, y, x+width, y+height); i == 0 || positionsItself && point.In(r) {
			area = r
		}
	}
	return area
}

// On X11 a hidden window has no place yet, and the window manager gives it a good one.
const positionsItself = runtime.GOOS == "windows" || runtime.GOOS == "darwin"

// fit gives the hidden window its first size.
func (w *window) fit() {
	content := w.within(w.options.Width, w.options.Height)
	w.limitSize()
	w.SetSize(content.Dx(), content.Dy())
	if positionsItself {
		w.SetPos(content.Min.X, content.Min.Y)
	}
}

func (w *window) limitSize() {
	least := w.within(min(480, w.options.Width), min(360, w.options.Height))
	w.SetSizeLimits(least.Dx(), least.Dy(), glfw.DontCare, glfw.DontCare)
}
