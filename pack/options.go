package pack

import (
	"image"

	"github.com/vfxatlas/vfxatlas/pack/internal/place"
)

// A Method is a way to choose positions.
type Method string

// The methods.
const (
	// MethodSearch takes the best of a bounded search.
	MethodSearch Method = "search"
	// MethodKurot gives the positions of Kurot's packer. It needs powers of
	// two, never rotates, and keeps the padding at the page's edge too.
	MethodKurot Method = "kurot"
	// MethodMaxRects runs MaxRects, best short side, on growing page sizes.
	MethodMaxRects Method = "maxrects"
)

// An Effort bounds the work of [MethodSearch]. More never gives a worse result.
type Effort string

// The effort levels.
const (
	EffortFast   Effort = "fast"   // milliseconds
	EffortNormal Effort = "normal" // a fraction of a second
	EffortBest   Effort = "best"   // seconds
)

// A HiddenColor says what becomes of the colour of pixels with alpha 0.
type HiddenColor string

// The choices for hidden colour.
const (
	HiddenClear HiddenColor = "clear" // zeroed
	HiddenKeep  HiddenColor = "keep"  // copied
	HiddenBleed HiddenColor = "bleed" // taken from the nearest visible pixel
)

// Options say how to pack. Start from [Tight], [Kurot] or [Exact], and change what you need.
// No field has a default: 0 means 0 and false means off, and the zero Options are not valid.
type Options struct {
	Method Method // required
	Effort Effort // required, though only MethodSearch uses it
	// ListOrder places sprites in the order given, not by size.
	ListOrder bool
	// Rotate lets the packer turn sprites 90 degrees clockwise.
	Rotate bool

	// MaxWidth and MaxHeight bound a page: 1 to 16384.
	MaxWidth, MaxHeight int
	// PowerOfTwo makes each side of a page a power of two.
	PowerOfTwo bool
	// MultiPage adds pages when one is too small; without it that is [ErrOverflow].
	MultiPage bool

	// Trim keeps only the box around a sprite's visible pixels.
	Trim bool
	// AlphaThreshold is the least alpha that Trim counts as visible: 1 to 255.
	AlphaThreshold int
	// TrimMargin has Trim keep that many more pixels around the box, within the source.
	TrimMargin int
	// Extrude repeats each sprite's edge pixels outwards.
	Extrude int
	// Padding is the clear space between sprites, and Border that along the
	// page's edge. These, Extrude and TrimMargin are 0 to 1024.
	Padding, Border int

	HiddenColor HiddenColor // required
	// Premultiplied says that colour under alpha 0 is light, and so is content:
	// it is neither trimmed nor cleared.
	Premultiplied bool
	// Dedupe stores sprites with equal kept pixels once.
	Dedupe bool

	// PlainNames allows only names of the form [A-Za-z0-9][A-Za-z0-9_.-]*.
	PlainNames bool
	// MaxSprites bounds the number of sprites. MaxPixels bounds the area of all
	// sources, and that of all pages. Both must be 1 or more.
	MaxSprites, MaxPixels int
}

const (
	maxSide        = 16384
	maxSpacing     = 1024
	maxSprites     = 1 << 20
	maxPixels      = 1 << 30
	maxKurotPixels = 1 << 26
)

// Tight returns the options that give the smallest pages.
func Tight() Options {
	return Options{
		Method: MethodSearch, Effort: EffortNormal,
		MaxWidth: 4096, MaxHeight: 4096, MultiPage: true,
		Trim: true, AlphaThreshold: 1, TrimMargin: 1, Extrude: 1,
		HiddenColor: HiddenClear, Dedupe: true,
		MaxSprites: 1 << 16, MaxPixels: maxPixels,
	}
}

// Kurot returns the options that reproduce Kurot's packer.
func Kurot() Options {
	return Options{
		Method: MethodKurot, Effort: EffortNormal,
		MaxWidth: 2048, MaxHeight: 2048, PowerOfTwo: true,
		Trim: true, AlphaThreshold: 1, TrimMargin: 1, Extrude: 1,
		HiddenColor: HiddenClear, PlainNames: true,
		MaxSprites: 4096, MaxPixels: 1 << 24,
	}
}

// Exact returns options for data textures and hand layout: what trimming keeps
// is copied as it is, and nothing is added or shared.
func Exact() Options {
	o := Tight()
	o.Method, o.HiddenColor = MethodMaxRects, HiddenKeep
	o.TrimMargin, o.Extrude, o.Dedupe = 0, 0, false
	return o
}

var effortLevels = map[Effort]int{EffortFast: place.Fast, EffortNormal: place.Normal, EffortBest: place.Best}

// Validate returns an [ErrInvalidOptions] error that names the first option
// that is out of range or contradicts another.
func (o Options) Validate() error {
	kurot := o.Method == MethodKurot
	_, knownEffort := effortLevels[o.Effort]
	switch {
	case o.Method != MethodSearch && o.Method != MethodMaxRects && !kurot:
		return failOption(ErrInvalidOptions, "Method", "%q is not search, kurot or maxrects; start from a preset", o.Method)
	case !knownEffort:
		return failOption(ErrInvalidOptions, "Effort", "%q is not fast, normal or best", o.Effort)
	case o.HiddenColor != HiddenClear && o.HiddenColor != HiddenKeep && o.HiddenColor != HiddenBleed:
		return failOption(ErrInvalidOptions, "HiddenColor", "%q is not clear, keep or bleed", o.HiddenColor)
	case o.HiddenColor == HiddenBleed && o.Premultiplied:
		return failOption(ErrInvalidOptions, "HiddenColor", "bleeding would add light to premultiplied pixels; use clear or keep")
	case kurot && o.Rotate:
		return failOption(ErrInvalidOptions, "Rotate", "the kurot method never rotates; turn it off or use another preset")
	case kurot && !o.PowerOfTwo:
		return failOption(ErrInvalidOptions, "PowerOfTwo", "the kurot method makes only powers of two; turn it on or use another preset")
	}
	pixels := maxPixels
	if kurot {
		pixels = maxKurotPixels
	}
	for _, r := range []struct {
		option           string
		value, low, high int
	}{
		{"MaxWidth", o.MaxWidth, 1, maxSide},
		{"MaxHeight", o.MaxHeight, 1, maxSide},
		{"AlphaThreshold", o.AlphaThreshold, 1, 255},
		{"TrimMargin", o.TrimMargin, 0, maxSpacing},
		{"Extrude", o.Extrude, 0, maxSpacing},
		{"Padding", o.Padding, 0, maxSpacing},
		{"Border", o.Border, 0, maxSpacing},
		{"MaxSprites", o.MaxSprites, 1, maxSprites},
		{"MaxPixels", o.MaxPixels, 1, pixels},
	} {
		if r.value < r.low || r.value > r.high {
			return failOption(ErrInvalidOptions, r.option, "%d is out of range; use %d to %d", r.value, r.low, r.high)
		}
	}
	return nil
}

// cell returns the space that a kept rectangle claims. Cells may touch.
func (o Options) cell(kept image.Point) image.Point {
	around := 2*o.Extrude + o.Padding
	return kept.Add(image.Pt(around, around))
}

// inset is the distance from a cell's corner, counted from inside the border,
// to its kept rectangle's corner on the page.
func (o Options) inset() int { return o.Border + o.Extrude }

// problem returns the task of placing these cells.
func (o Options) problem(cells []image.Point) place.Problem {
	rim := 2 * o.Border
	if o.Method != MethodKurot {
		rim -= o.Padding // the last cell's padding hangs over the edge
	}
	return place.Problem{
		Cells: cells, Max: image.Pt(o.MaxWidth, o.MaxHeight), Rim: rim,
		PowerOfTwo: o.PowerOfTwo, Rotate: o.Rotate, InOrder: o.ListOrder,
	}
}

// spacing is the set of options whose change drops manual positions.
func (o Options) spacing() Options {
	return Options{
		Padding: o.Padding, Border: o.Border, Extrude: o.Extrude, Rotate: o.Rotate,
		Trim: o.Trim, AlphaThreshold: o.AlphaThreshold, TrimMargin: o.TrimMargin,
	}
}
