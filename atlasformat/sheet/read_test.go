package sheet

import (
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

type (
	frame = atlasformat.Frame
	point = atlasformat.Point
	files map[string]string
)

func (f files) read(name string) ([]byte, error) {
	if data, ok := f[name]; ok {
		return []byte(data), nil
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// parse reads text under a name that gives no hint of its format.
func parse(text string) (*Sheet, error) {
	return Read("hero.txt", files{"hero.txt": text}.read, atlasformat.Limits{})
}

func mustParse(t *testing.T, text string) *Sheet {
	t.Helper()
	s, err := parse(text)
	require.NoError(t, err)
	return s
}

func refused(t *testing.T, text string, parts ...string) {
	t.Helper()
	s, err := parse(text)
	assert.Nil(t, s)
	require.ErrorAs(t, err, new(*atlasformat.Error), text)
	for _, part := range append(parts, "hero.txt: ") {
		assert.ErrorContains(t, err, part)
	}
}

const (
	unitFrame = `"frame": {"x": 0, "y": 0, "w": 1, "h": 1}`
	csvHeader = "name,page,file,x,y,width,height,rotated,offsetX,offsetY,originalWidth,originalHeight\n"
	tpFields  = `"frame": {"x": 10, "y": 20, "w": 6, "h": 4}, "rotated": true, "trimmed": true,
		"spriteSourceSize": {"x": 1, "y": 2, "w": 6, "h": 4}, "sourceSize": {"w": 9, "h": 13}`
)

// spellings all describe 6x4 px at 1,2 of a 9x13 canvas, stored at 10,20 and
// rotated if the format can.
var spellings = []struct {
	format Format
	text   string
}{
	{JSON, `{"pages": [{"index": 0, "file": "p.png", "width": 64, "height": 32}], "uvOrigin": "top-left", "sprites": [{"name": "a", "page": 0,
		"x": 10, "y": 20, "width": 4, "height": 6, "rotated": true, "offsetX": 1, "offsetY": 2, "originalWidth": 9, "originalHeight": 13}]}`},
	{CSV, csvHeader + "a,0,p.png,10,20,4,6,true,1,2,9,13\n"},
	{XML, `<atlas><page index="0" file="p.png"/>
		<sprite name="a" page="0" x="10" y="20" width="4" height="6" rotated="true" offsetX="1" offsetY="2" originalWidth="9" originalHeight="13"/></atlas>`},
	{Kurot, `{"file": "p.png", "frames": {"a": {"x": 10, "y": 20, "w": 6, "h": 4, "offX": 1, "offY": 2, "sourceW": 9, "sourceH": 13}}}`},
	{TexturePacker, `{"frames": {"a": {` + tpFields + `}}, "meta": {"image": "p.png"}}`},
	{TexturePacker, `{"frames": [{"filename": "a", ` + tpFields + `}], "meta": {"image": "./p.png"}}`},
	{Phaser, `{"textures": [{"image": "p.png", "frames": [{"filename": "a", ` + tpFields + `}]}]}`},
	{LibGDX, "\np.png\nsize: 64, 32\nformat: RGBA8888\na\n  rotate: true\n  xy: 10, 20\n  size: 6, 4\n  split: 1, 1, 1, 1\n  orig: 9, 13\n  offset: 1, 7\n  index: -1\n"},
	{LibGDX, "p.png\na\nrotate:90\noffsets:1,7,9,13\nbounds:10,20,6,4\n"},
	{Starling, `<?xml version="1.0" encoding="UTF-16"?><TextureAtlas imagePath="p.png"><!-- note -->
		<SubTexture name="a" x="10" y="20" width="4" height="6" rotated="true" frameX="-1" frameY="-2" frameWidth="9" frameHeight="13"/></TextureAtlas>`},
	{Aseprite, `{"frames": {"a": {` + strings.Replace(tpFields, "true", "false", 1) + `}}, "meta": {"app": "https://www.aseprite.org/", "image": "C:\\art\\p.png"}}`},
}

func TestEveryFormatGivesOneModelHoweverItWasSaved(t *testing.T) {
	wide := func(text string) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
			data = append(data, byte(unit), byte(unit>>8))
		}
		return string(data)
	}
	for _, c := range spellings {
		want := frame{X: 10, Y: 20, W: 4, H: 6, Rotation: atlasformat.Clockwise, OffsetX: 1, OffsetY: 2}
		switch c.format {
		case Kurot, Aseprite:
			want.W, want.H, want.Rotation = 6, 4, atlasformat.Upright
		case LibGDX:
			want.Rotation = atlasformat.CounterClockwise
		}
		for _, text := range []string{c.text, "\ufeff" + c.text, wide(c.text), strings.ReplaceAll(c.text, "\n", "\r\n"), strings.ReplaceAll(c.text, "\n", "\r")} {
			s := mustParse(t, text)
			assert.Equal(t, c.format, s.Format)
			assert.Equal(t, "p.png", s.Pages[0].File, c.format)
			assert.Equal(t, []Sprite{{Name: "a", Frame: want, Width: 9, Height: 13}}, s.Sprites, c.format)
		}
	}
}

func TestFaultsAreNamed(t *testing.T) {
	for text, part := range map[string]string{
		"":                   "the file is empty",
		"hello":              "not a kind of sheet that we read",
		"caf\xe9":            "not UTF-8",
		`{"a": 1}`:           `without "frames"`,
		`{"frames": {},}`:    "line 1, column 14",
		`{"frames": {}}`:     "lists no sprites",
		`{"frames": 3}`:      "frames is 3",
		`{"frames": [1]}`:    "frames[0] is 1",
		`{"frames": [{}]}`:   "frames[0]: frame is missing",
		"<plist></plist>":    "<plist>",
		"<atlas>\n<page>":    "line 2",
		"<atlas/>\n<atlas/>": "second root",
		`{"frames": {"a": {"frame": {"x": -1, "y": 0, "w": 1, "h": 1}}}}`:              `"a" starts at -1,0, and none of it`,
		`{"file": "p.png", "frames": {"a": {"x": 0, "y": 0, "w": 1.5, "h": 1}}}`:       "w is 1.5",
		`{"file": "p.png", "frames": {"a": {"x": 0, "x": 1, "y": 0, "w": 1, "h": 1}}}`: "x is given twice",
		strings.Replace(spellings[0].text, `"page": 0`, `"page": 1`, 1):                "no page has that index",
	} {
		refused(t, text, part)
	}
	_, err := parse(`{"category": "fx", "layers": [], "frames": 3}`)
	assert.ErrorIs(t, err, ErrManifest)
}

func TestPathsStayWithinTheRoot(t *testing.T) {
	read := func(field string) (*Sheet, error) {
		return Read("meta/a.json", files{"meta/a.json": `{"frames": {"a": {` + unitFrame + `}}, "meta": {` + field + `}}`}.read, atlasformat.Limits{})
	}
	for _, file := range []string{"../../p.png", `..\..\p.png`, "/p.png", `C:\p.png`, "https://example.com/p.png", "a/../../../p.png", ".."} {
		for _, field := range []string{`"image": %q`, `"related_multi_packs": [%q]`} {
			_, err := read(fmt.Sprintf(field, file))
			assert.ErrorContains(t, err, "within the source's root", file)
		}
	}
	s, err := read(`"image": "..\\img\\p.png"`)
	require.NoError(t, err)
	assert.Equal(t, "../img/p.png", s.Pages[0].File)
}

func TestRepeatedNamesLoseNoSprite(t *testing.T) {
	s := mustParse(t, "p.png\na\nbounds:0,0,1,1\na\nbounds:1,0,1,1\na#2\nbounds:2,0,1,1\n")
	assert.Equal(t, []string{"a", "a#3", "a#2"}, ids(s.Clips(0)))
	require.Len(t, s.Warnings, 1)
	assert.Contains(t, s.Warnings[0], `"a#3"`)
}

func TestLimits(t *testing.T) {
	for _, format := range []Format{JSON, CSV, XML, TexturePacker, Phaser, LibGDX} {
		written, first := writeAll(t, sample(format), format)
		for field, limits := range map[string]atlasformat.Limits{"Frames": {Frames: 2}, "Layers": {Layers: 1}, "MetadataBytes": {MetadataBytes: 99}} {
			_, err := Read(first, written.read, limits)
			assert.ErrorContains(t, err, "Limits."+field, format)
		}
	}
	refused(t, strings.Repeat("<a>", 99), "Limits.Depth")
	refused(t, strings.Repeat("[", 99), "Limits.Depth")
	for _, c := range [][3]string{
		{`{"frames": [{`, `"":0,`, `"":0}]}`}, {"<atlas", ` a=""`, "/>"}, {csvHeader, ",\"\n\"", ""}, {"p.png\na\nxy:0,0\n", "k:1\n", ""},
	} {
		_, err := parse(c[0] + strings.Repeat(c[1], mostFields+1) + c[2])
		assert.ErrorContains(t, err, "more than 131072 fields", c[0])
	}
}

func TestOtherKindsOfFileGetOneLine(t *testing.T) {
	for _, text := range []string{
		`{"images": ["s.png"], "frames": [[0, 0, 4, 4], [4, 0, 4, 4]]}`,
		`{"images": ["s.png"], "frames": {"width": 4, "height": 4}}`,
		"fileFormatVersion: 2\nTextureImporter:\n  spritePivot: {x: 0.5, y: 0.5}\n  m_bounds: 1\n",
		"[gd_resource type=\"SpriteFrames\"]\nanimations = [{\n\"frames\": []}]",
		`<plist><dict><key>frames</key></dict></plist>`,
		`{"sprites": ["a.png", "b.png"]}`,
		`.icon { background: url(s.png) -4px 0 }`,
	} {
		_, err := parse(text)
		assert.Regexp(t, `^hero.txt: this is not a kind of sheet that we read.*; export TexturePacker, .*libGDX.*CSV$`, err, text)
	}
	refused(t, "// by hand\n"+spellings[4].text, "JSON has no comments")
	refused(t, "```json\n"+spellings[4].text, "code fence")
}

func TestNoMessageQuotesMoreThanALine(t *testing.T) {
	long := strings.Repeat("é", 5000)
	for _, text := range []string{
		`{"frames": {"a": {` + unitFrame + `}}, "meta": {"image": "data:image/png;base64,LONG"}}`,
		`{"frames": {"a": {` + unitFrame + `}}, "meta": {"image": "LONG"}}`,
		`{"frames": {"LONG": {}}}`,
		`{"frames": {"a": {` + unitFrame + `}}, "animations": {"LONG": ["LONG"]}}`,
		`{"frames": {"LONG ": {` + unitFrame + `}}}`,
		"p.png\nsize:1,1\nLONG\nbounds:LONG",
		"<LONG/>", "<a></LONG>", "<a>&LONG;</a>",
	} {
		s, err := parse(strings.ReplaceAll(text, "LONG", long))
		message := fmt.Sprint(err)
		if err == nil {
			message = s.Warnings[0]
		}
		assert.Less(t, len(message), 350, text)
	}
	s := mustParse(t, "p.png\n"+strings.Repeat("a\nbounds:0,0,1,1\n", 100))
	require.Len(t, s.Warnings, mostMessages+1)
	assert.Contains(t, s.Warnings[mostMessages], "79 more warnings")
}

func TestAFrameThatStartsBeforeThePageIsTrimmed(t *testing.T) {
	s := mustParse(t, `<TextureAtlas><SubTexture name="a" x="-1" y="2" width="4" height="3" rotated="true"/></TextureAtlas>`)
	assert.Equal(t, Sprite{Name: "a", Frame: frame{Y: 2, W: 3, H: 3, Rotation: atlasformat.Clockwise}, Width: 3, Height: 4}, s.Sprites[0])
	assert.Regexp(t, "starts at -1,2", s.Warnings)
}
