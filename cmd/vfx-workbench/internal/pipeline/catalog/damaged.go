package catalog

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"path"
	"regexp"
	"strings"
	"sync"
)

// sheetMarks matches what a packer writes, and a project's other files do not:
// package.json, say, or Phaser's list of animations.
var sheetMarks = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(strings.Join([]string{
		`"frame"\s*:\s*\{\s*"[xywh]"|"frameTags"\s*:`,                               // TexturePacker, Phaser, Aseprite
		`"uvOrigin"|"pages"\s*:\s*\[\s*\{\s*"index"\s*:\s*0\s*,\s*"file"`,           // ours
		`(?m:^.*offsetX.*originalWidth)|<atlas\b[^>]*>\s*<page\b`,                   // ours, as CSV and XML
		`"file"\s*:[^{]*"frames"\s*:\s*\{|"sourceW"\s*:`,                            // Kurot
		`<TextureAtlas\b|<key>frames</key>`,                                         // Starling, Cocos2d
		`(?s:"images"\s*:\s*\[.*"frames"\s*:\s*(\[\s*\[|\{\s*"(width|height|reg)))`, // CreateJS
		`(?s:"frames"\s*:\s*(\[\s*\[|\{\s*"(width|height|reg)).*"images"\s*:\s*\[)`,
	}, "|"))
})

var (
	regionLine  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*(bounds|xy):\s*-?\d+\s*,`) })
	sheetStart  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\{\s*"(frames|textures)"`) })
	xmlStartTag = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`<\pL[^>]*>`) })
)

// likeness is how close an image's name comes to that of a metadata file.
type likeness int

const (
	unlike   likeness = iota
	numbered          // as hero-0.png and hero2.png, which pages are called, are to hero.json
	same
)

// imageNames holds, for each stem, how close the folder's closest image comes.
type imageNames map[string]likeness

func (images imageNames) add(file string) {
	name := strings.ToLower(stem(file))
	images[name] = same
	if shorter := strings.TrimRight(name, "0123456789"); shorter != name {
		shorter = strings.TrimRight(shorter, "-_. ")
		images[shorter] = max(images[shorter], numbered)
	}
}

func (images imageNames) like(file string) likeness { return images[strings.ToLower(stem(file))] }

// endsEarly tells JSON that was cut from JSON with comments, which may be notes on numbered frames.
func endsEarly(text []byte) bool {
	err := json.NewDecoder(bytes.NewReader(text)).Decode(new(json.RawMessage))
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

// meantAsSheet reports whether a file that is no readable sheet is a damaged one,
// or one of a kind that we do not read. Any other file is passed over. Of a file
// that was cut before its first sprite, only an image of a like name can tell.
func meantAsSheet(name string, data []byte, image likeness) bool {
	text, hasImage := bytes.TrimSpace(withoutEncoding(data)), image != unlike
	switch strings.ToLower(path.Ext(name)) {
	case ".atlas":
		return true
	case ".txt": // mostly prose, which may quote a sheet
		return regionLine().Match(text) || len(text) > 0 && (text[0] == '{' || text[0] == '<') && sheetMarks().Match(text)
	case ".json":
		return sheetMarks().Match(text) || (image == same || sheetStart().Match(text)) && !json.Valid(text) ||
			hasImage && endsEarly(text)
	case ".xml":
		return sheetMarks().Match(text) || hasImage && (!xmlStartTag().Match(text) || bytes.Contains(text, []byte("<atlas")))
	case ".csv":
		const header = "name,page,file,"
		return sheetMarks().Match(text) || hasImage && strings.HasPrefix(header, string(text[:min(len(text), len(header))]))
	}
	return sheetMarks().Match(text)
}

// withoutEncoding keeps the ASCII of text in UTF-8, 16 or 32.
func withoutEncoding(data []byte) []byte {
	ascii := make([]byte, 0, len(data))
	for _, b := range data {
		if b != 0 && b < 0x80 {
			ascii = append(ascii, b)
		}
	}
	return ascii
}
