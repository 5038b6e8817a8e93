package atlasformat

import (
	"cmp"
	"image"
	"maps"
	"math"
	"slices"

	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// Marshal returns the manifest as UTF-8 JSON. For one that came from [Parse]
// it keeps unknown fields, the order of all fields and the file's spacing, and
// gives forgiven names, keywords and quoted numbers their plain form. A
// manifest that Parse would refuse at any limits is not written; the error is
// an [*Error].
//
// The version is the lowest that has every field in use.
// If that would give a meaning to an unknown field, the error names the field.
func (m *Manifest) Marshal() ([]byte, error) {
	needed := m.neededVersion()
	if needed >= 2 {
		if err := m.checkUpgrade(needed); err != nil {
			return nil, err
		}
	}
	style := jsondoc.StyleOf(m.source)
	o := jsondoc.Edit(m.source, style)
	o.SetOptional("version", whole(needed), needed == 1)
	o.Set("category", jsondoc.String(m.Category))
	o.Set("format", jsondoc.String(string(m.Format)))
	o.SetOptional("atlasDir", jsondoc.String(m.AtlasDir), m.AtlasDir == "")
	packed := m.Format == Packed
	if packed || m.sourcePages != nil {
		o.SetOrDelete("pages", objects(o.Get("pages"), style.Inner(), m.Pages, m.sourcePages, m.marshalPage), packed)
	}
	motionPages := objects(o.Get(motionPagesField), style.Inner(), m.MotionPages, m.sourceMotionPages, m.marshalPage)
	m.setNewer(o, motionPagesField, motionPages, packed && needed >= 2 && len(m.MotionPages) > 0)
	m.setNewer(o, linearBlocksField, "true", m.LinearBlocks && len(m.Codecs()) > 0)
	layers := make([]jsondoc.Value, len(m.Layers))
	for i := range m.Layers {
		layers[i] = m.Layers[i].marshal(m.Format, style.Inner().Inner())
	}
	o.Set("layers", jsondoc.List(o.Get("layers"), style.Inner(), layers))

	data := []byte(string(o.Value()) + style.LineEnd())
	unlimited := Limits{MetadataBytes: math.MaxInt64, Depth: math.MaxInt, Layers: math.MaxInt, Frames: math.MaxInt}
	if _, err := unlimited.Parse(data); err != nil {
		return nil, err
	}
	return data, nil
}

func (l *Layer) marshal(format Format, style jsondoc.Style) jsondoc.Value {
	o := jsondoc.Edit(l.source, style)
	o.Set("componentId", jsondoc.String(l.ComponentID))
	width, height := l.marshalShape(o, format)
	l.marshalTiming(o)
	o.Set("loopMode", jsondoc.String(string(l.LoopMode)))
	// A new layer states its pivot, for loaders that have no default.
	o.SetOptional("pivot", point(o.Get("pivot"), l.Pivot), l.source != "" && l.Pivot == Point{float64(width) / 2, float64(height) / 2})
	setChoice(o, "direction", l.Direction, directions)
	setChoice(o, "alpha", l.Alpha, alphas)
	setChoice(o, "blend", l.Blend, blends)
	setChoice(o, "filter", l.Filter, filters)
	if l.BakedAt != bakedAt(o.Get("bakedAt")) { // an unchanged number stays one
		o.SetOrDelete("bakedAt", jsondoc.String(l.BakedAt), l.BakedAt != "")
	}
	anchors := jsondoc.Edit(o.Get("anchors"), style.Inner())
	anchors.Rebuild(slices.Sorted(maps.Keys(l.Anchors)), func(name string, old jsondoc.Value) jsondoc.Value {
		return marshalAnchor(old, l.Anchors[name])
	})
	o.SetOptional("anchors", anchors.Value(), len(l.Anchors) == 0)
	l.setNewer(o, texelSizeField, point(o.Get(texelSizeField), orOne(l.TexelSize)), format == Packed && scaled(l.TexelSize))
	if format == Packed {
		o.Set("frames", objects(o.Get("frames"), style.Inner(), l.Frames, l.sourceFrames, marshalFrame))
	}
	l.setNewer(o, motionField, l.marshalMotion(o.Get(motionField), format, style), l.HasMotion())
	l.setNewer(o, texelOriginField, point(o.Get(texelOriginField), l.TexelOrigin), format == Packed && l.TexelOrigin != Point{})
	l.setNewer(o, peakField, jsondoc.Number(l.Peak), l.hasPeak())
	ship := jsondoc.Edit(o.Get(shipField), jsondoc.Style{})
	ship.SetOrDelete("quality", jsondoc.Number(l.Ship.Quality), l.Ship.Quality != 0)
	ship.SetOrDelete("minScale", jsondoc.Number(l.Ship.MinScale), l.Ship.MinScale != 0)
	l.setNewer(o, shipField, ship.Value(), l.Ship != Ship{})
	for _, e := range l.extras {
		o.SetExact(e.name, e.value)
	}
	return o.Value()
}

// setNewer writes a field that came after version 1. If it is not in use, a field of the user's that only has its name is left alone.
func (l *Layer) setNewer(o *jsondoc.Object, name string, value jsondoc.Value, inUse bool) {
	if inUse || l.interprets(name) {
		o.SetOrDelete(name, value, inUse)
	}
}

// setNewer is the same for the fields of the manifest and its pages, which all came with version 2.
func (m *Manifest) setNewer(o *jsondoc.Object, name string, value jsondoc.Value, inUse bool) {
	if inUse || m.sourceVersion >= 2 {
		o.SetOrDelete(name, value, inUse)
	}
}

// marshalShape writes the grid or the canvas, and returns the canvas's size. A
// layer that changes format loses the fields of the old one.
func (l *Layer) marshalShape(o *jsondoc.Object, format Format) (width, height int) {
	wasPacked := l.sourceFrames != nil
	if wasPacked != (format == Packed) {
		stale := gridFields
		if wasPacked {
			stale = packedFields
		}
		for _, name := range stale {
			o.Delete(name)
		}
	}
	if format == Packed {
		o.SetOptional("frameCount", whole(l.FrameCount), wasPacked)
		o.Set("width", whole(l.Width))
		o.Set("height", whole(l.Height))
		return l.Width, l.Height
	}
	o.Set("layerIndex", whole(l.LayerIndex))
	o.Set("frameCount", whole(l.FrameCount))
	o.Set("tileSize", whole(l.TileSize))
	o.Set("gridCols", whole(l.GridCols))
	o.Set("gridRows", whole(l.GridRows))
	return l.TileSize, l.TileSize
}

func (l *Layer) marshalTiming(o *jsondoc.Object) {
	var old []float64
	for item := range o.Get("durations").Items() {
		ms, _ := item.Number()
		old = append(old, ms)
	}
	items, total := make([]jsondoc.Value, len(l.Durations)), 0.0
	for i, ms := range l.Durations {
		items[i], total = jsondoc.Number(ms), total+ms
	}
	fps := l.FPS
	if total > 0 && (fps == 0 || !slices.Equal(old, l.Durations)) {
		fps = math.Round(float64(len(items))*1000/total*1e6) / 1e6 // for loaders that know no durations
	}
	o.SetOptional("fps", jsondoc.Number(fps), fps == 0 && l.source != "")
	if len(items) > 0 {
		o.Set("durations", jsondoc.List(o.Get("durations"), jsondoc.Style{}, items))
	} else if len(old) > 0 {
		o.Delete("durations")
	}
}

// marshalMotion returns a layer's vectors, and keeps any unknown fields beside them.
func (l *Layer) marshalMotion(old jsondoc.Value, format Format, style jsondoc.Style) jsondoc.Value {
	motion := jsondoc.Edit(old, jsondoc.Style{})
	if format == Packed && l.sourceFrames == nil {
		motion = jsondoc.Edit("", style.Inner())
	}
	motion.Set("range", jsondoc.Number(l.MotionRange))
	motion.SetOrDelete("frames", objects(motion.Get("frames"), style.Inner().Inner(), l.MotionFrames, l.sourceMotion, marshalFrame), format == Packed)
	return motion.Value()
}

func (m *Manifest) marshalPage(o *jsondoc.Object, page Page) {
	o.Set("file", jsondoc.String(page.File))
	o.Set("width", whole(page.Width))
	o.Set("height", whole(page.Height))
	files := jsondoc.Edit(o.Get(codecsField), jsondoc.Style{})
	var srgbOnly []jsondoc.Value
	for _, codec := range codecs {
		file := page.Codecs.File(codec)
		files.SetOrDelete(string(codec), jsondoc.String(file), file != "")
		if file != "" && slices.Contains(m.SRGBOnly, codec) {
			srgbOnly = append(srgbOnly, jsondoc.String(string(codec)))
		}
	}
	files.SetOrDelete("srgbOnly", jsondoc.List(files.Get("srgbOnly"), jsondoc.Style{}, srgbOnly), srgbOnly != nil)
	m.setNewer(o, codecsField, files.Value(), page.Codecs != CodecFiles{})
}

func marshalFrame(o *jsondoc.Object, frame Frame) {
	size := image.Pt(frame.W, frame.H)
	if frame.Rotation != Upright {
		size = image.Pt(frame.H, frame.W)
	}
	existing := o.Get("page") != "" // a new frame states its defaults
	o.Set("page", whole(frame.Layer))
	o.Set("x", whole(frame.X))
	o.Set("y", whole(frame.Y))
	o.Set("w", whole(size.X))
	o.Set("h", whole(size.Y))
	o.SetOptional("offsetX", whole(frame.OffsetX), existing && frame.OffsetX == 0)
	o.SetOptional("offsetY", whole(frame.OffsetY), existing && frame.OffsetY == 0)
	switch frame.Rotation {
	case Upright:
		o.SetOptional("rotated", "false", existing)
	case Clockwise:
		o.Set("rotated", "true")
	default:
		o.Set("rotated", `"counter-clockwise"`) // the format cannot say it, so Marshal's check refuses it
	}
}

func marshalAnchor(old jsondoc.Value, anchor Anchor) jsondoc.Value {
	o := jsondoc.Edit(old, jsondoc.Style{})
	o.Set("kind", jsondoc.String(string(anchor.Kind)))
	o.SetOptional("direction", jsondoc.String(anchor.Direction), anchor.Direction == "")
	o.SetOptional("radius", jsondoc.Number(anchor.Radius), anchor.Radius == 0)
	for name, value := range anchor.unknown.Members() {
		if o.Get(name) == "" {
			o.SetExact(name, value)
		}
	}
	o.SetOptional("localOffset", point(o.Get("localOffset"), anchor.LocalOffset), anchor.LocalOffset == Point{})
	return o.Value()
}

func whole(n int) jsondoc.Value { return jsondoc.Number(float64(n)) }

func setChoice[T ~string](o *jsondoc.Object, name string, word T, words []T) {
	word = cmp.Or(word, words[0])
	o.SetOptional(name, jsondoc.String(string(word)), word == words[0])
}

func point(old jsondoc.Value, p Point) jsondoc.Value {
	o := jsondoc.Edit(old, jsondoc.Style{})
	o.Set("x", jsondoc.Number(p.X))
	o.Set("y", jsondoc.Number(p.Y))
	return o.Value()
}

// objects returns a list of one-line objects in place of source, which was read as old.
func objects[T comparable](source jsondoc.Value, style jsondoc.Style, values, old []T, marshal func(*jsondoc.Object, T)) jsondoc.Value {
	sources := slices.Collect(source.Items())
	items := make([]jsondoc.Value, len(values))
	for i, origin := range origins(values, old) {
		if origin >= 0 {
			items[i] = sources[origin]
		}
		item := jsondoc.Edit(items[i], jsondoc.Style{})
		marshal(item, values[i])
		items[i] = item.Value()
	}
	return jsondoc.List(source, style, items)
}

// origins finds the position in old that each value came from, or -1, so that
// unknown fields follow an entry that moves. An equal entry is the origin;
// failing that, the one at the same position was edited.
func origins[T comparable](values, old []T) []int {
	unmoved := func(i int) bool { return i < len(values) && i < len(old) && values[i] == old[i] }
	free := map[T][]int{}
	for i, value := range old {
		if !unmoved(i) {
			free[value] = append(free[value], i)
		}
	}
	found, taken := make([]int, len(values)), make([]bool, len(old))
	for i, value := range values {
		switch {
		case unmoved(i):
			found[i] = i
		case len(free[value]) > 0:
			found[i], free[value] = free[value][0], free[value][1:]
		default:
			found[i] = -1
			continue
		}
		taken[found[i]] = true
	}
	for i := range min(len(values), len(old)) {
		if found[i] < 0 && !taken[i] {
			found[i] = i
		}
	}
	return found
}
