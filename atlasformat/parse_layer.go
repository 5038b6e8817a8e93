package atlasformat

import (
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// Timing is bounded so that no age overflows in the frame rule.
const (
	maxFPS      = 1e6
	minDuration = 1000 / maxFPS // ms
	maxDuration = 3600e3        // ms
)

func (p *parser) readLayer(i int, f fields) {
	l := Layer{source: f.object.Value, sourceVersion: p.manifest.sourceVersion, ComponentID: f.text("componentId", required)}
	if l.ComponentID != "" {
		f.clip, f.path = l.ComponentID, fmt.Sprintf("layers[%d] %s: ", i, jsondoc.String(l.ComponentID).Brief())
		if first, taken := p.ids[l.ComponentID]; taken {
			f.problem("componentId", "is also that of layers[%d]; give each layer its own", first)
		} else {
			p.ids[l.ComponentID] = i
		}
	}
	if p.manifest.Format == Packed {
		p.readFrames(f, &l)
	} else {
		p.readGrid(i, f, &l)
	}
	p.frames += int64(l.FrameCount)
	if l.sourceVersion >= 2 {
		p.readMotion(f, &l)
	}

	l.LoopMode = choice(f, "loopMode", required, loopModes)
	readTiming(f, &l)
	width, height := l.Canvas()
	l.Pivot = f.point("pivot", Point{float64(width) / 2, float64(height) / 2})
	l.Direction = choice(f, "direction", optional, directions)
	l.Alpha = choice(f, "alpha", optional, alphas)
	l.Blend = choice(f, "blend", optional, blends)
	l.Filter = choice(f, "filter", optional, filters)
	if l.sourceVersion >= 3 {
		l.Peak, l.Ship = readPeak(f), readShip(f)
	}
	l.Anchors = readAnchors(f)
	l.BakedAt = readBakedAt(f)
	p.manifest.Layers = append(p.manifest.Layers, l)
}

func (p *parser) readGrid(i int, f fields, l *Layer) {
	if l.ComponentID != "" && !ValidName(l.ComponentID) {
		f.problem("componentId", "names the layer's PNG, so it cannot be \".\" or \"..\" or hold slashes or control characters; rename it")
	}
	for _, name := range []string{texelSizeField, texelOriginField} {
		if l.interprets(name) && f.get(name, optional, "") != "" {
			f.problem(name, "is only for a %s atlas; remove it", Packed)
		}
	}
	l.LayerIndex = f.whole("layerIndex", required, 0)
	if first, taken := p.slices[l.LayerIndex]; taken {
		f.problem("layerIndex", "is %d, as in layers[%d]; give each layer its own", l.LayerIndex, first)
	} else if l.LayerIndex >= p.limits.Layers {
		f.pastLimit("Layers", "layerIndex", "is %d, past the limit of %d layers; lower it", l.LayerIndex, p.limits.Layers)
	} else if l.LayerIndex >= 0 {
		p.slices[l.LayerIndex] = i
	}
	l.TileSize = f.whole("tileSize", required, 1)
	l.GridCols = f.whole("gridCols", required, 1)
	l.GridRows = f.whole("gridRows", required, 1)
	if side := int64(l.TileSize) * int64(max(l.GridCols, l.GridRows)); side > largest {
		f.problem("tileSize", "and the grid make an image %d px across; correct them", side)
	}
	l.FrameCount = f.whole("frameCount", required, 1)
	if cells := int64(l.GridCols) * int64(l.GridRows); cells > 0 && int64(l.FrameCount) > cells {
		f.problem("frameCount", "is %d, but the %dx%d grid holds %d; lower it or enlarge the grid", l.FrameCount, l.GridCols, l.GridRows, cells)
	}
}

func (p *parser) readFrames(f fields, l *Layer) {
	l.Width = f.whole("width", required, 1)
	l.Height = f.whole("height", required, 1)
	if l.sourceVersion >= 2 {
		readTexelSize(f, l)
	}
	frames, _ := f.object.Get("frames")
	l.FrameCount = frames.Len()
	if frames.IsArray() && l.FrameCount == 0 {
		f.problem("frames", "is empty; a clip needs at least one")
	}
	count, _ := f.object.Get("frameCount")
	if n := f.whole("frameCount", optional, 1); !count.Missing() && n > 0 && l.FrameCount > 0 && n != l.FrameCount {
		f.problem("frameCount", "is %d, but frames lists %d; make them agree", n, l.FrameCount)
	}
	if p.frames+int64(l.FrameCount) > int64(p.limits.Frames) {
		return // reported once, for the whole manifest
	}
	p.each(f, "frames", p.limits.Frames, "Frames", func(_ int, f fields) {
		l.Frames = append(l.Frames, readFrame(f, texels(l.Width, l.Height, l.TexelSize, l.TexelOrigin), p.pages))
	})
	l.sourceFrames = slices.Clone(l.Frames)
}

func readTexelSize(f fields, l *Layer) {
	size := f.point("texelSize", Point{1, 1})
	if size.X < 1 || size.Y < 1 || size.X > float64(max(l.Width, 1)) || size.Y > float64(max(l.Height, 1)) {
		f.problem("texelSize", "is %g by %g; each must be from 1 to that side of the canvas", size.X, size.Y)
	} else if scaled(size) {
		l.TexelSize = size
	}
	if !l.interprets(texelOriginField) {
		return
	}
	if at := f.point(texelOriginField, Point{}); max(at.X, at.Y) > 0 || at.X <= -size.X || at.Y <= -size.Y || at != (Point{}) && !scaled(size) {
		f.problem(texelOriginField, "is %g, %g; each must be 0, or for a scaled clip less than a texel below 0", at.X, at.Y)
	} else {
		l.TexelOrigin = at
	}
}

func readPeak(f fields) float64 {
	peak, given := f.number(peakField, optional)
	if given && (peak < 1 || peak > MostPeak) {
		f.problem(peakField, "is %g; give how many times brighter than white the art gets, from 1 to %d", peak, MostPeak)
	}
	if peak == 1 {
		return 0
	}
	return peak
}

func readShip(layer fields) Ship {
	f, _ := layer.nested(shipField)
	upTo := func(name string, most float64, such string) float64 {
		n, given := f.number(name, optional)
		if given && (n <= 0 || n > most) {
			f.problem(name, "is %g; give a number above 0 and up to %g, such as %s", n, most, such)
		}
		return n
	}
	return Ship{upTo("quality", 100, "38"), upTo("minScale", 1, "0.5")}
}

func readFrame(f fields, canvas image.Point, on pageList) Frame {
	frame := Frame{
		Layer: f.whole("page", required, 0),
		X:     f.whole("x", required, 0), Y: f.whole("y", required, 0),
		W: f.whole("w", required, 1), H: f.whole("h", required, 1),
		OffsetX: f.whole("offsetX", optional, 0), OffsetY: f.whole("offsetY", optional, 0),
	}
	if canvas.X > 0 && canvas.Y > 0 && (frame.OffsetX+frame.W > canvas.X || frame.OffsetY+frame.H > canvas.Y) {
		f.problem("offsetX", "and offsetY put %dx%d px at %d,%d, past the edge of the %dx%d canvas; correct them or the size",
			frame.W, frame.H, frame.OffsetX, frame.OffsetY, canvas.X, canvas.Y)
	}
	rotated, ok := f.flag("rotated")
	if rotated {
		frame.Rotation, frame.W, frame.H = Clockwise, frame.H, frame.W
	}
	if !ok || !on.whole {
		return frame
	}
	pages := on.pages
	if frame.Layer >= len(pages) {
		f.problem("page", "is %d, but %s lists %d; count them from 0", frame.Layer, on.field, len(pages))
	} else if frame.Layer >= 0 {
		page := pages[frame.Layer]
		if page.Width > 0 && page.Height > 0 && (frame.X+frame.W > page.Width || frame.Y+frame.H > page.Height) {
			f.problem("x", "and y put %dx%d px at %d,%d, past the edge of the %dx%d page; correct them or the size",
				frame.W, frame.H, frame.X, frame.Y, page.Width, page.Height)
		}
	}
	return frame
}

func readTiming(f fields, l *Layer) {
	durations := f.list("durations", optional)
	if n := durations.Len(); durations != "" && n != l.FrameCount {
		if l.FrameCount > 0 {
			f.problem("durations", "has %d entries for %d frames; give one for each frame", n, l.FrameCount)
		}
	} else {
		for item := range durations.Items() {
			if f.full() {
				break
			}
			ms, ok := item.Number()
			if !ok || ms < minDuration || ms > maxDuration {
				f.wrong(fmt.Sprintf("durations[%d]", len(l.Durations)), item, "milliseconds, from 0.001 to 3600000")
			}
			l.Durations = append(l.Durations, ms)
		}
	}

	timed := (l.LoopMode == OneShot || l.LoopMode == Loop) && l.FrameCount > 1 && durations == ""
	fps, ok := f.number("fps", need(timed))
	switch {
	case fps < 0 || fps > maxFPS:
		f.problem("fps", "is %g; it must be from 0 to 1000000", fps)
	case ok && fps == 0 && timed:
		f.problem("fps", "is 0, so the clip would never move; set a rate, or make loopMode %q", Parameterized)
	}
	l.FPS = fps
}

func readAnchors(layer fields) map[string]Anchor {
	all, ok := layer.nested("anchors")
	if !ok {
		return nil
	}
	anchors := map[string]Anchor{}
	for name, value := range all.object.Members() {
		if all.full() {
			break
		}
		label := strings.Trim(fmt.Sprintf("%.40q", name), `"`) // a problem keeps to one line
		if _, taken := anchors[name]; taken {
			all.problem(label, "is given twice; keep one")
		}
		if f, ok := all.enter(label, value); ok {
			anchor := Anchor{Kind: choice(f, "kind", required, anchorKinds), Direction: f.text("direction", optional)}
			anchor.Radius, _ = f.number("radius", optional)
			anchor.LocalOffset = f.point("localOffset", Point{})
			anchor.unknown = unknownOfAnchor(value)
			anchors[name] = anchor
		}
	}
	return anchors
}

func unknownOfAnchor(anchor jsondoc.Value) jsondoc.Value {
	without := func(object jsondoc.Value, known ...string) *jsondoc.Object {
		rest := jsondoc.Edit("", jsondoc.Style{})
		for name, value := range object.Members() {
			if !slices.ContainsFunc(known, func(k string) bool { return jsondoc.SameName(k, name) }) {
				rest.SetExact(name, value)
			}
		}
		return rest
	}
	rest := without(anchor, "kind", "direction", "radius", "localOffset")
	offset := without(anchor.Get("localOffset"), "x", "y").Value()
	rest.SetOptional("localOffset", offset, offset == "{}")
	if rest.Value() == "{}" {
		return ""
	}
	return rest.Value()
}

func readBakedAt(f fields) string {
	value := f.get("bakedAt", optional, "")
	_, isText := value.Text()
	if _, isNumber := value.Number(); value != "" && !isText && !isNumber {
		f.wrong("bakedAt", value, "a date in double quotes, or a number")
	}
	return bakedAt(value)
}

func bakedAt(value jsondoc.Value) string {
	if text, ok := value.Text(); ok || value.Missing() {
		return text
	}
	return string(value)
}
