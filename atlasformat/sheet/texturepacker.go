package sheet

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"time"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// farthestPivot bounds a pivot, in canvases. One may lie outside its own.
const farthestPivot = 256

func (r *reader) readTexturePacker(root record) Format {
	meta := root.enter("meta")
	r.readTexture(meta, root, readFrame)
	r.readLists(root.enter("animations"))
	for _, link := range meta.texts("related_multi_packs", meta.get("related_multi_packs")) {
		if file := r.resolve("meta.related_multi_packs", link); !r.linked[file] {
			r.linked[file], r.Files = true, append(r.Files, file)
		}
	}
	return TexturePacker
}

// readTexture reads a page as TexturePacker, Phaser and Aseprite all give it:
// the image is described by one record, and the frames are listed by another.
func (r *reader) readTexture(image, holder record, readFrame func(item record) Sprite) {
	size := image.enter("size")
	page := r.addPage(image.where+"image", Page{
		File: image.text("image"), Width: size.wholeOr("w", 0, 0), Height: size.wholeOr("h", 0, 0), Premultiplied: image.premultiplied(),
	})
	if image.has("scale") {
		r.Scale = cmp.Or(r.Scale, image.number("scale", 0, largest))
	}
	var outlines []outline
	holder.each("frames", func(key string, item record) {
		sprite := readFrame(item)
		sprite.Frame.Layer = page
		if sprite.Name = cmp.Or(key, item.text("filename")); sprite.Name == "" {
			sprite.Name = fmt.Sprintf("%s %d", baseName(r.file), len(r.Sprites))
			r.warn("%sthere is no filename, so it is read as %q; give it one", item.where, sprite.Name)
		}
		r.addSprite(sprite)
		outlines = append(outlines, outline{sprite.Name, sprite.Frame.Stored(), cmp.Or(item.get("verticesUV"), item.get("vertices"))})
	})
	if slices.ContainsFunc(outlines, func(o outline) bool { return o.polygon != "" }) {
		r.refuseOverlap(outlines, "in TexturePacker, choose the MaxRects algorithm")
	}
}

// readFrame settles disagreements as Pixi does: "trimmed": false outranks an
// offset, and the frame's size outranks that of spriteSourceSize.
func readFrame(item record) Sprite {
	if !item.has("frame") {
		item.wrong("frame", "", "an object with x, y, w and h")
		return Sprite{}
	}
	f := item.enter("frame").rectangle()
	if item.flag("rotated", false) {
		f = turned(f, atlasformat.Clockwise)
	}
	sprite := untrimmed("", f)
	if item.flag("trimmed", true) {
		offset, source := item.enter("spriteSourceSize"), item.enter("sourceSize")
		sprite.Frame.OffsetX, sprite.Frame.OffsetY = int(math.Floor(offset.optional("x"))), int(math.Floor(offset.optional("y")))
		least := min(f.W, f.H, 1) // a blank frame may have no canvas either
		sprite.Width, sprite.Height = source.wholeOr("w", least, sprite.Width), source.wholeOr("h", least, sprite.Height)
	}
	for _, name := range []string{"anchor", "pivot"} {
		if sprite.Pivot == nil && item.has(name) {
			p := item.enter(name)
			sprite.Pivot = &atlasformat.Point{X: p.number("x", -farthestPivot, farthestPivot), Y: p.number("y", -farthestPivot, farthestPivot)}
		}
	}
	if item.has("duration") {
		sprite.Duration = time.Duration(math.Round(item.number("duration", 0, largest) * float64(time.Millisecond)))
	}
	return sprite
}

// texts reads an optional list of names.
func (r record) texts(name string, list jsondoc.Value) (found []string) {
	if list != "" && !list.IsArray() {
		r.wrong(name, list, "a list of names in [ ]")
	}
	for item := range list.Items() {
		if len(found)-r.limits.Layers > r.limits.Frames {
			r.haltAtLimit("Frames", "%s%s has more entries than the limit of %d frames; shorten it", r.where, name, r.limits.Frames)
		}
		if r.halted {
			break
		}
		if s, ok := item.Text(); ok {
			found = append(found, s)
		} else {
			r.wrong("an entry of "+name, item, "text in double quotes")
		}
	}
	return found
}

// frameList is an animation whose frames are known only by name so far.
type frameList struct {
	frames []string
	merged bool // whether several files each gave a part
}

func (r *reader) readLists(animations record) {
	for _, m := range animations.members {
		frames := animations.texts(m.name, m.value)
		switch known := r.lists[m.name]; {
		case len(frames) == 0 || known != nil && slices.Equal(known.frames, frames) || !r.play(int64(len(frames))):
		case known == nil:
			r.lists[m.name] = &frameList{frames: frames}
			r.Animations = append(r.Animations, Animation{Name: m.name})
		default:
			known.frames, known.merged = append(known.frames, frames...), true
		}
	}
}

func (r *reader) resolveLists() {
	if r.Format != TexturePacker {
		return
	}
	positions := make(map[string]int, len(r.Sprites))
	for i, sprite := range r.Sprites {
		positions[sprite.Name] = i
	}
	for i := range r.Animations {
		a := &r.Animations[i]
		list := r.lists[a.Name]
		if list.merged {
			slices.SortFunc(list.frames, compareNumbers)
			list.frames = slices.Compact(list.frames)
		}
		for _, name := range list.frames {
			if position, ok := positions[name]; ok {
				a.Sprites = append(a.Sprites, position)
			} else {
				r.problem("animations.%s lists %q, which no page has; remove it, or link its page in meta.related_multi_packs", a.Name, name)
			}
		}
	}
}

// frameFields is a sprite as TexturePacker and Phaser both give it.
func frameFields(sprite Sprite, pivotName string) []member {
	f, size := sprite.Frame, sprite.Frame.Placed().Size()
	fields := []member{
		inline("frame", rectangle(f.X, f.Y, size.X, size.Y)...),
		flag("rotated", f.Rotation != atlasformat.Upright), flag("trimmed", sprite.trimmed()),
		inline("spriteSourceSize", rectangle(f.OffsetX, f.OffsetY, size.X, size.Y)...),
		inline("sourceSize", whole("w", sprite.Width), whole("h", sprite.Height)),
	}
	if p := sprite.Pivot; p != nil {
		fields = append(fields, inline(pivotName, decimal("x", p.X), decimal("y", p.Y)))
	}
	return fields
}

func textureFields(page Page, scale member) []member {
	return withAlpha(page, text("image", page.File), text("format", "RGBA8888"), inline("size", whole("w", page.Width), whole("h", page.Height)), scale)
}

func application() []member { return []member{text("app", "vfxatlas"), text("version", "1.0")} }

// writeTexturePacker links every file to every other, since Pixi follows only
// the links of the one it is given. The first holds the animations.
func writeTexturePacker(s *Sheet, base string) []File {
	files, links := make([]File, len(s.Pages)), make([]member, len(s.Pages))
	for i := range files {
		files[i].Name = base + ".json"
		if len(files) > 1 {
			files[i].Name = fmt.Sprintf("%s_%d.json", base, i)
		}
		links[i] = text("", path.Base(files[i].Name))
	}
	for i, sprites := range s.byPage() {
		var frames []member
		for _, sprite := range sprites {
			frames = append(frames, inline(sprite.Name, frameFields(sprite, "anchor")...))
		}
		root := []member{block("frames", frames...)}
		if i == 0 && len(s.Animations) > 0 {
			root = append(root, animationLists(s))
		}
		meta := append(application(), textureFields(s.Pages[i], text("scale", string(jsondoc.Number(cmp.Or(s.Scale, 1)))))...)
		if len(files) > 1 {
			meta = append(meta, list("related_multi_packs", slices.Concat(links[:i], links[i+1:])...))
		}
		files[i].Data = document(append(root, block("meta", meta...))...)
	}
	return files
}

func animationLists(s *Sheet) member {
	var lists []member
	for _, a := range s.Animations {
		var frames []member
		for _, i := range a.Sprites {
			frames = append(frames, text("", s.Sprites[i].Name))
		}
		lists = append(lists, list(a.Name, frames...))
	}
	return block("animations", lists...)
}
