package catalog

import (
	"bytes"
	"encoding/json"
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

// meantAsSheet reports whether a file that is no readable sheet is a damaged one,
// or one of a kind that we do not read. Any other file is passed over. Of a file
// that was cut before its first sprite, only an image of the same name can tell.
func meantAsSheet(name string, data []byte, hasImage bool) bool {
	text := bytes.TrimSpace(withoutEncoding(data))
	switch strings.ToLower(path.Ext(name)) {
	case ".atlas":
		return true
	case ".txt": // mostly prose, which may quote a sheet
		return regionLine().Match(text) || len(text) > 0 && (text[0] == '{' || text[0] == '<') && sheetMarks().Match(text)
	case ".json":
		return sheetMarks().Match(text) || (hasImage || sheetStart().Match(text)) && !json.Valid(text)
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
