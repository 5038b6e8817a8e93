package panel

import (
	"image/color"
	"math"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
)

// ColorOf converts one that is not premultiplied.
func ColorOf(c color.NRGBA) Color {
	return Color(c.R)<<24 | Color(c.G)<<16 | Color(c.B)<<8 | Color(c.A)
}

// Gradient paints r with the colour at each share of its width.
func (u *UI) Gradient(r Rect, at func(share float32) color.NRGBA) {
	const strip = 2
	u.Checker(r, 0x808080ff, 0x505050ff, 5)
	for x := float32(0); x < r.W; x += strip {
		u.Fill(Rect{r.X + x, r.Y, min(strip, r.W-x), r.H}, ColorOf(at((x+strip/2)/r.W)), 0)
	}
}

// Pick follows a drag within r. It returns the pointer's place as shares of r, while it sets one.
func (u *UI) Pick(id string, r Rect) (at Point, set bool) {
	t := u.Touch(id, r)
	undecided := u.contact.down && !u.contact.strayed && !t.Released // the finger may be about to scroll
	at = Point{min(max((u.Pointer.X-r.X)/r.W, 0), 1), min(max((u.Pointer.Y-r.Y)/r.H, 0), 1)}
	return at, t.Held && t.Button == input.Left && !undecided && (t.Pressed || t.Released || t.Drag != Point{})
}

// hsv is hue, saturation and value, each from 0 to 1.
type hsv struct{ h, s, v float32 }

func (c hsv) color(alpha uint8) color.NRGBA {
	channel := func(turn float32) uint8 {
		k := float32(math.Mod(float64(turn+6*c.h), 6))
		return uint8(round(255 * c.v * (1 - c.s*max(min(k, 4-k, 1), 0))))
	}
	return color.NRGBA{channel(5), channel(3), channel(1), alpha}
}

func hsvOf(c color.NRGBA) hsv {
	r, g, b := float32(c.R), float32(c.G), float32(c.B)
	top := max(r, g, b)
	span, sixths := top-min(r, g, b), float32(0)
	switch {
	case span == 0:
	case top == r:
		sixths = (g-b)/span + 6
	case top == g:
		sixths = (b-r)/span + 2
	default:
		sixths = (r-g)/span + 4
	}
	return hsv{float32(math.Mod(float64(sixths), 6)) / 6, span / max(top, 1), top / 255}
}

// PickerHeight is the room that a ColorPicker needs.
const PickerHeight = 112

// ColorPicker shows shades of one hue, with bars for the hue and for alpha. It reports whether the user set the colour.
func (u *UI) ColorPicker(id string, r Rect, c color.NRGBA) (color.NRGBA, bool) {
	if u.picked.color(c.A) != c { // grey has no hue of its own, so the last one is kept
		u.picked = hsvOf(c)
	}
	p, was := &u.picked, c
	alphas := r.Bottom(12)
	r.Bottom(Gap)
	hues := r.Bottom(12)
	r.Bottom(Gap)
	if at, set := u.Pick(id+" shade", r); set {
		p.s, p.v = at.X, 1-at.Y
	}
	if at, set := u.Pick(id+" hue", hues); set {
		p.h = at.X
	}
	if at, set := u.Pick(id+" alpha", alphas); set {
		c.A = uint8(round(255 * at.X))
	}
	c = p.color(c.A)

	u.Gradient(r, func(share float32) color.NRGBA { return hsv{p.h, share, 1}.color(0xff) })
	for y := float32(0); y < r.H; y += 2 {
		u.Fill(Rect{r.X, r.Y + y, r.W, min(2, r.H-y)}, Color(0xff).Faded((y+1)/r.H), 0)
	}
	u.Gradient(hues, func(share float32) color.NRGBA { return hsv{share, 1, 1}.color(0xff) })
	u.Gradient(alphas, func(share float32) color.NRGBA { return p.color(uint8(255 * share)) })
	for _, at := range []Point{{r.X + p.s*r.W, r.Y + (1-p.v)*r.H}, {hues.X + p.h*r.W, hues.Center().Y}, {alphas.X + float32(c.A)/255*r.W, alphas.Center().Y}} {
		u.Outline(Around(at, 12, 12), Sunken, 6, 1)
		u.Outline(Around(at, 10, 10), Ink, 5, 2)
	}
	return c, c != was
}
