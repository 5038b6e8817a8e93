package sheet

import (
	"slices"
	"strings"

	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

func isAseprite(root record) bool {
	meta := root.enter("meta")
	app := strings.ToLower(meta.text("app"))
	return meta.has("frameTags") || strings.Contains(app, "aseprite") || strings.Contains(app, "libresprite")
}

func (r *reader) readAseprite(root record) Format {
	meta := root.enter("meta")
	// Aseprite can record the path at which the image was saved, beside this file.
	for i, m := range meta.members {
		if file, _ := m.value.Text(); m.name == "image" && rooted(file) {
			meta.members[i] = text(m.name, file[strings.LastIndexAny(file, `/\`)+1:])
		}
	}
	r.readTexture(meta, root, readPaddedFrame)
	var tags []tag
	version, _ := meta.get("version").Text()
	shifts := shiftsTags(version)
	if meta.has("frameTags") {
		meta.each("frameTags", func(_ string, item record) {
			tags = append(tags, readTag(item, shifts))
			if len(tags) > r.limits.Frames {
				r.haltAtLimit("Frames", "there are more tags than the limit of %d frames; remove some", r.limits.Frames)
			}
		})
	}
	if len(r.problems) == 0 && len(r.Sprites) > 0 {
		newExport(r, meta, tags, shifts).placeTags()
	}
	return Aseprite
}

// readPaddedFrame takes off Aseprite's inner padding, which is in frame but not in spriteSourceSize.
func readPaddedFrame(item record) Sprite {
	sprite, art := readFrame(item), item.enter("spriteSourceSize")
	f := &sprite.Frame
	width, _ := art.get("w").Number()
	height, _ := art.get("h").Number()
	padding := (f.W - int(min(max(width, 0), largest))) / 2
	if padding <= 0 || min(width, height) < 1 || width != float64(f.W-2*padding) || height != float64(f.H-2*padding) {
		return sprite
	}
	if !item.flag("trimmed", true) || !item.has("sourceSize") {
		sprite.Width, sprite.Height = int(width), int(height)
	}
	f.X, f.Y, f.W, f.H = f.X+padding, f.Y+padding, int(width), int(height)
	return sprite
}

// tag is a range of frames on the timeline of one .aseprite file.
type tag struct {
	name              string
	from, to, repeat  int
	reverse, pingPong bool
}

func (t tag) length() int { return t.to - t.from + 1 }

func readTag(item record, shifts certainty) tag {
	t := tag{name: item.name("name"), from: item.whole("from", -largest)}
	least := t.from
	if shifts != no { // a shifted tag whose frames are all empty ends before it starts
		least = -largest
	}
	t.to, t.repeat = item.whole("to", least), item.wholeOr("repeat", 0, 0)
	t.reverse, t.pingPong = readDirection(item)
	return t
}

// addTag makes an animation of a tag's frames, which frame gives in the timeline's order.
func (r *reader) addTag(t tag, name string, length int, frame func(n int) (sprite int)) {
	// A repeat is one pass in one direction, and a turn shows its frame once.
	n, passes := int64(length), int64(max(t.repeat, 1))
	count, period := n*passes, n
	if t.pingPong && n > 1 {
		count, period = 1+(n-1)*passes, 2*n-2
		if t.repeat == 0 {
			count = period
		}
	}
	if !r.play(count) {
		return
	}
	frames := make([]int, count)
	for i := range frames {
		step := int64(i) % period
		if step >= n {
			step = period - step
		}
		if t.reverse {
			step = n - 1 - step
		}
		frames[i] = frame(int(step))
	}
	r.Animations = append(r.Animations, Animation{Name: name, Sprites: frames, Once: t.repeat > 0})
}

func readDirection(tag record) (reverse, pingPong bool) {
	direction := tag.text("direction")
	is := func(word string) bool { return jsondoc.SameName(direction, word) }
	if !slices.ContainsFunc([]string{"", "forward", "reverse", "pingpong", "pingpong_reverse"}, is) {
		tag.wrong("direction", tag.get("direction"), `"forward", "reverse", "pingpong" or "pingpong_reverse"`)
	}
	return is("reverse") || is("pingpong_reverse"), is("pingpong") || is("pingpong_reverse")
}
