package sheet

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/vfxatlas/vfxatlas/internal/jsondoc"
)

// manifest stands for the format that this package leaves to its parent.
const manifest Format = "manifest"

// read adds one file to the sheet and returns its format, if it has one.
func (r *reader) read(data []byte) Format {
	text, err := jsondoc.Text(data)
	if err != nil {
		r.problem("%v", err)
		return ""
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	start := strings.TrimSpace(text)
	switch {
	case startsLikeLibGDX(start): // first, since its page may be called "[hd].png"
		return r.readLibGDX(text)
	case startsLikeJSON(start):
		return r.readJSON(data)
	case start[0] == '<':
		return r.readXML(text)
	}
	if table, ok := findTable(text); ok {
		return r.readCSV(table)
	}
	switch {
	case anyLineStarts(text, "bounds:", "xy:"):
		return r.readLibGDX(text)
	case jsonBehindRemark(start): // which its parser explains
		return r.readJSON(data)
	}
	return r.foreign("")
}

func (r *reader) readJSON(data []byte) Format {
	doc, err := jsondoc.Parse(data, r.limits.Depth)
	if errors.As(err, new(jsondoc.TooDeepError)) {
		r.haltAtLimit("Depth", "%v", err)
		return ""
	} else if err != nil {
		r.problem("%v", err)
		return ""
	}
	root := r.object("", doc)
	switch {
	case root.has("category") && root.has("layers"):
		return manifest
	case root.has("frames") && root.has("images") && !root.has("meta"):
		return r.foreign("it is for CreateJS")
	case root.has("sprites") && (root.has("pages") || root.has("uvOrigin")):
		return r.readOurJSON(root)
	case root.has("textures"):
		return r.readPhaser(root)
	case root.has("frames") && root.has("file") && !root.has("meta"):
		return r.readKurot(root)
	case root.has("frames") && isAseprite(root):
		return r.readAseprite(root)
	case root.has("frames"):
		return r.readTexturePacker(root)
	case root.has("layers") || root.has("category"):
		return manifest
	}
	return r.foreign(fmt.Sprintf(`it holds %s without "frames", "textures", "pages" or "layers"`, doc.Brief()))
}

// foreign refuses a file that is not even a damaged sheet. What it is instead may be "".
func (r *reader) foreign(what string) Format {
	if what != "" {
		what = " (" + what + ")"
	}
	r.halt("this is not a kind of sheet that we read%s; export TexturePacker, Pixi, Phaser or Aseprite JSON, "+
		"Starling XML, a libGDX or Spine atlas, Kurot JSON, or our own JSON, XML or CSV", what)
	return ""
}

// startsLikeJSON tells a list from a section of an INI file, such as Godot's.
func startsLikeJSON(start string) bool {
	return start == "" || start[0] == '{' || start[0] == '[' && strings.IndexFunc(start, unicode.IsLetter) != 1
}

// jsonBehindRemark spots JSON after a comment, a code fence or a line of prose.
func jsonBehindRemark(start string) bool {
	return strings.ContainsAny(start[:1], "/`") && strings.Contains(start, "{") ||
		strings.Contains(start, "\n{") && strings.Contains(start, `":`)
}

// anyLineStarts reports whether a line has one of the prefixes, after any indent.
func anyLineStarts(text string, prefixes ...string) bool {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(line, prefix) }) {
			return true
		}
	}
	return false
}
