package catalog

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// packersFields lists what each packer writes, and a project's other files do not:
// package.json, say, or Phaser's list of animations. Space is left out.
var packersFields = [][]string{
	{`"frame":{`},                 // TexturePacker, Phaser
	{`"frameTags":`},              // Aseprite
	{`"uvOrigin":`},               // our JSON
	{`<atlas`, `<page`},           // our XML
	{`offsetX`, `originalWidth`},  // our CSV
	{`"file":`, `"frames":{`},     // Kurot
	{`<TextureAtlas`},             // Starling
	{`<key>frames</key>`},         // Cocos2d
	{`"images":[`, `"frames":[[`}, // CreateJS, as a list
	{`"images":[`, `"frames":{`},  // CreateJS, as a grid
}

// meantAsSheet reports whether a file that is no readable sheet is a damaged one, or
// one of a kind that we do not read. It is if it has a packer's fields, or if it was
// cut short and an image has its name.
func meantAsSheet(name string, data []byte, hasImage bool) bool {
	data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	text := strings.Join(strings.FieldsFunc(string(data), func(r rune) bool { return r <= ' ' }), "")
	lacks := func(field string) bool { return !strings.Contains(text, field) }
	hasFields := slices.ContainsFunc(packersFields, func(fields []string) bool { return !slices.ContainsFunc(fields, lacks) })
	switch strings.ToLower(path.Ext(name)) {
	case ".atlas":
		return true
	case ".txt": // a libGDX atlas, JSON or XML under another name, or prose that may quote one
		firstLine, _, _ := strings.Cut(strings.TrimSpace(string(data)), "\n")
		isLibGDX := IsPage(strings.TrimSpace(firstLine)) && (!lacks("xy:") || !lacks("bounds:"))
		return isLibGDX || hasFields && strings.ContainsAny(text[:1], "{<")
	case ".json":
		err := json.NewDecoder(strings.NewReader(text)).Decode(new(json.RawMessage))
		return hasFields || hasImage && (errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF))
	case ".xml":
		err := xml.NewDecoder(bytes.NewReader(data)).Decode(new(struct{}))
		return hasFields || hasImage && (errors.Is(err, io.EOF) || errors.As(err, new(*xml.SyntaxError)))
	case ".csv":
		const header = "name,page,file,"
		return hasFields || hasImage && (strings.HasPrefix(header, text) || strings.HasPrefix(text, header))
	}
	return hasFields
}

// imageNames holds the stems of a folder's images, in lower case. Each is there with
// and without its number, since the pages of hero.json are hero-0.png or hero2.png.
type imageNames map[string]bool

func (images imageNames) add(file string) {
	name := strings.ToLower(stem(file))
	images[name], images[strings.TrimRight(strings.TrimRight(name, "0123456789"), "-_. ")] = true, true
}

func (images imageNames) like(file string) bool { return images[strings.ToLower(stem(file))] }
