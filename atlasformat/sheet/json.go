package sheet

import (
	"cmp"
	"strings"

	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

func (r *reader) readOurJSON(root record) Format {
	root.readOrigin()
	pages := pageTable{}
	root.each("pages", func(_ string, page record) { pages.readPage(page) })
	root.each("sprites", func(_ string, sprite record) { pages.readSprite(sprite) })
	return JSON
}

func writeJSON(s *Sheet) []byte {
	var pages, sprites []member
	for i, page := range s.Pages {
		pages = append(pages, inline("", pageColumns(i, page)...))
	}
	for _, sprite := range s.Sprites {
		sprites = append(sprites, inline("", spriteColumns(s, sprite)...))
	}
	return document(list("pages", pages...), text("uvOrigin", string(cmp.Or(s.UVOrigin, TopLeft))), list("sprites", sprites...))
}

// Every JSON format is written with a sprite to a line, which suits a diff.

func join(members []member, separator string, keys bool) string {
	parts := make([]string, len(members))
	for i, m := range members {
		parts[i] = string(m.value)
		if keys {
			parts[i] = string(jsondoc.String(m.name)) + ": " + parts[i]
		}
	}
	return strings.Join(parts, separator)
}

func indent(lines string) string { return strings.ReplaceAll("\n"+lines, "\n", "\n  ") + "\n" }

// inline makes an object on one line.
func inline(name string, members ...member) member {
	return member{name, jsondoc.Value("{" + join(members, ", ", true) + "}")}
}

// block makes an object with a line for each member.
func block(name string, members ...member) member {
	return member{name, jsondoc.Value("{" + indent(join(members, ",\n", true)) + "}")}
}

// list makes an array with a line for each item. Their names are not used.
func list(name string, items ...member) member {
	return member{name, jsondoc.Value("[" + indent(join(items, ",\n", false)) + "]")}
}

func document(members ...member) []byte { return []byte(block("", members...).value + "\n") }
