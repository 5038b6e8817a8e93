package workbench

import (
	"cmp"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/bake"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/imagefile"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/provenance"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/reel"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

// Option is a control of the Bake panel. Like a flag, it takes text, and leaves what
// the layer has until it is given some. Empty text turns it off.
type Option struct {
	Name  setting.Name
	Words []string // its values, if it is a choice
	set   func(r *bake.Request, text string) error
	get   func(baked) string
}

// On is the text of an option that is a switch, and is on.
const On = "on"

// baked is a layer as it was baked, or would be.
type baked struct {
	atlasformat.Layer
	provenance.Record
	source image.Point // the size of a source frame; zero if that is not known
}

// The options.
var (
	GridOption = &Option{
		Name: setting.Grid, get: func(b baked) string { return b.Grid },
		set: func(r *bake.Request, text string) error {
			if text == "" || text == "auto" {
				return nil
			}
			return r.Grid.Set(text)
		},
	}
	FramesOption = count(setting.Frames, "all", func(r *bake.Request, n int) { r.Grid.Frames = cmp.Or(n, bake.AsSource) },
		func(b baked) int { return b.Record.Frames })
	CellOption = parsed(setting.Cell, "auto", func(r *bake.Request) **grid.Size { return &r.Cut.Size },
		func(b baked) string { return b.Cell })
	SpacingOption = parsed(setting.Spacing, "0", func(r *bake.Request) **grid.Gap { return &r.Cut.Spacing },
		func(b baked) string { return b.Spacing })
	MarginOption = parsed(setting.Margin, "0", func(r *bake.Request) **grid.Gap { return &r.Cut.Margin },
		func(b baked) string { return b.Margin })
	OrderOption = parsed(setting.Order, "rows", func(r *bake.Request) **grid.Order { return &r.Cut.Order },
		func(b baked) string { return cmp.Or(b.Order, "rows") }).among("rows", "columns")

	SpaceOption = parsed(setting.SourceSpace, "auto", func(r *bake.Request) **imagefile.Space { return &r.Space },
		func(b baked) string { return cmp.Or(string(b.SourceSpace), "auto") }).among("auto", string(imagefile.SRGB), string(imagefile.Linear))
	ExposureOption = &Option{Name: setting.Exposure, set: setExposure, get: func(b baked) string { return decimalText(b.Exposure) }}

	RangeOption = parsed(setting.Range, "all", func(r *bake.Request) **reel.Range { return &r.Steps.Range },
		func(b baked) string { return b.Range.String() })
	BlackToAlphaOption = switched(setting.BlackToAlpha, func(r *bake.Request) **bool { return &r.Steps.BlackToAlpha },
		func(b baked) bool { return b.BlackToAlpha })
	MakeLoopOption = count(setting.MakeLoop, reel.Off, func(r *bake.Request, n int) { r.Steps.MakeLoop = &n },
		func(b baked) int { return b.MakeLoop })
	ResampleOption = count(setting.Resample, reel.Off, func(r *bake.Request, n int) { r.Steps.Resample = &n },
		func(b baked) int { return b.Resample })
	FadeEdgesOption = count(setting.FadeEdges, reel.Off, func(r *bake.Request, n int) { r.Steps.FadeEdges = &n },
		func(b baked) int { return b.FadeEdges })
	CropOption = switched(setting.Crop, func(r *bake.Request) **bool { return &r.Crop }, func(b baked) bool { return b.Crop })
	TileOption = count(setting.Tile, "source", func(r *bake.Request, n int) { r.Tile = cmp.Or(n, bake.AsSource) },
		func(b baked) int { return b.Tile })
	MotionOption = switched(setting.Motion, func(r *bake.Request) **bool { return &r.Steps.Motion },
		func(b baked) bool { return b.Motion })

	RateOption      = &Option{Name: "fps", set: setSourceRate, get: sourceRate}
	LoopOption      = chosen(setting.Loop, LoopMode, func(r *bake.Request) *atlasformat.LoopMode { return &r.LoopMode })
	DirectionOption = chosen("direction", Direction, func(r *bake.Request) *atlasformat.Direction { return &r.Direction })
	BlendOption     = chosen(setting.Blend, Blend, func(r *bake.Request) *atlasformat.Blend { return &r.Blend })
	FilterOption    = chosen(setting.Filter, Filter, func(r *bake.Request) *atlasformat.Filter { return &r.Filter })
	AlphaOption     = chosen(setting.Alpha, Alpha, func(r *bake.Request) *atlasformat.Alpha { return &r.Alpha })
	PivotOption     = &Option{Name: setting.Pivot, set: setSourcePivot, get: func(b baked) string { return b.inSource(b.Pivot) }}
)

// optionOf gives the option that stands for a setting while the Bake panel is open.
var optionOf = map[*Setting]*Option{
	rate: RateOption, LoopMode: LoopOption, Direction: DirectionOption, Blend: BlendOption,
	Filter: FilterOption, Alpha: AlphaOption, pivot: PivotOption,
}

// Option returns the one that stands for the setting in the Bake panel.
func (s *Setting) Option() *Option { return optionOf[s] }

func (o *Option) among(words ...string) *Option {
	o.Words = words
	return o
}

// count is a whole number, for which a word or 0 means none.
func count(name setting.Name, none string, set func(*bake.Request, int), get func(baked) int) *Option {
	return &Option{Name: name, get: func(b baked) string { return countText(get(b)) }, set: func(r *bake.Request, text string) error {
		n, err := strconv.Atoi(text)
		if err != nil && text != "" && text != none || n < 0 {
			return fmt.Errorf("%q is no count; type a whole number, or nothing for %s", text, none)
		}
		set(r, n)
		return nil
	}}
}

func countText(n int) string {
	if n == 0 {
		return ""
	}
	return strconv.Itoa(n)
}

// parsed is a value that reads itself, as it does from its flag.
func parsed[T any, P interface {
	*T
	Set(string) error
}](name setting.Name, none string, field func(*bake.Request) **T, get func(baked) string) *Option {
	return &Option{Name: name, get: get, set: func(r *bake.Request, text string) error {
		*field(r) = new(T)
		return P(*field(r)).Set(cmp.Or(text, none))
	}}
}

func switched(name setting.Name, field func(*bake.Request) **bool, get func(baked) bool) *Option {
	return &Option{Name: name, get: func(b baked) string { return switchText(get(b)) }, set: func(r *bake.Request, text string) error {
		*field(r) = new(text == On)
		return nil
	}}
}

func switchText(on bool) string {
	if on {
		return On
	}
	return ""
}

func chosen[T ~string](name setting.Name, s *Setting, field func(*bake.Request) *T) *Option {
	return &Option{Name: name, Words: s.Words, get: func(b baked) string { return s.get(&b.Layer).(string) },
		set: func(r *bake.Request, text string) error {
			*field(r) = T(text)
			return nil
		}}
}

// sourceRate is that of the art, before any frames are dropped.
func sourceRate(b baked) string {
	fps := Rate(&b.Layer)
	if b.Stride > 0 {
		fps = b.Record.FPS
	}
	return decimalText(fps)
}

func setExposure(r *bake.Request, text string) error {
	stops, ok := number(cmp.Or(text, "0"))
	if r.Exposure = &stops; !ok {
		return fmt.Errorf("%q is no exposure; type stops, such as -1.5", text)
	}
	return imagefile.CheckExposure(stops)
}

func setSourceRate(r *bake.Request, text string) (err error) {
	if text != "" {
		r.FPS, err = framesPerSecond(text)
	}
	return err
}

// inSource words a place in the tile as one in a source frame, which stays right whatever the crop and the tile.
func (b baked) inSource(p atlasformat.Point) string {
	if box := b.Record.Canvas; b.source.X > 0 && box[2] > 0 {
		scale := float64(b.source.X) / box[2]
		return decimal((p.X-box[0])*scale) + ", " + decimal((p.Y-box[1])*scale)
	}
	return ""
}

func setSourcePivot(r *bake.Request, text string) error {
	if text == "" {
		return nil
	}
	x, y, _ := strings.Cut(text, ",")
	at, err := point(x, y, "pivot")
	r.Pivot = &at
	return err
}

func decimal(v float64) string { return strconv.FormatFloat(thousandths(v), 'f', -1, 64) }

func decimalText(v float64) string {
	if v == 0 {
		return ""
	}
	return decimal(v)
}

// textsOf words changes to the frame steps as their options take them.
func textsOf(c reel.Changes) map[*Option]string {
	texts := map[*Option]string{}
	if c.Range != nil {
		texts[RangeOption] = c.Range.String()
	}
	for o, on := range map[*Option]*bool{BlackToAlphaOption: c.BlackToAlpha, MotionOption: c.Motion} {
		if on != nil {
			texts[o] = switchText(*on)
		}
	}
	for o, n := range map[*Option]*int{MakeLoopOption: c.MakeLoop, ResampleOption: c.Resample, FadeEdgesOption: c.FadeEdges} {
		if n != nil {
			texts[o] = countText(*n)
		}
	}
	return texts
}
