package catalog

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
)

func namesIn(t *testing.T, files fstest.MapFS) (names []string) {
	entries, err := atlasesIn(files, "")
	require.NoError(t, err)
	for _, entry := range entries {
		names = append(names, entry.Name)
	}
	return names
}

func TestASheetIsListedWhereverItWasCut(t *testing.T) {
	s := &sheet.Sheet{
		Pages:   []sheet.Page{{File: "s.png", Width: 1, Height: 1}},
		Sprites: []sheet.Sprite{{Name: "a", Frame: atlasformat.Frame{W: 1, H: 1}, Width: 1, Height: 1}},
	}
	for _, format := range sheet.Writable() {
		written, err := sheet.Write(s, format, "s")
		require.NoError(t, err)
		name, data := written[0].Name, written[0].Data
		for cut := range len(data) {
			for _, page := range []string{"s.png", "s-0.png", "S2.PNG"} {
				files := fstest.MapFS{name: {Data: data[:cut]}, page: {}}
				require.Equal(t, []string{name}, namesIn(t, files), "%s beside %s", data[:cut], page)
			}
		}
		assert.Equal(t, []string{name}, namesIn(t, fstest.MapFS{name: {Data: data[:len(data)-20]}}), "%s, with no image", format)
	}
}

func TestOnlySheetsAreListed(t *testing.T) {
	files := fstest.MapFS{"1.png": {}, "fire_1.png": {}, "folder.atlas/a": {}}
	for name, text := range map[string]string{
		"package.json":  `{"name": "game"}`,
		"tsconfig.json": "// notes\n{}",
		"fire.json":     "// notes\n{}",
		"empty.json":    "",
		"anims.json":    `{"anims": [{"frames": [{"key": "hero", "frame": "run_1"}]}]}`,
		"1.json":        `{"frames": 24, "fps": 30}`,
		"1.txt":         "Load it as <TextureAtlas>.",
		"1.xml":         `<annotation/>`,
		"1.csv":         "label,score\ncat,1",
		"notes.txt":     "Set the proxy: 1, 2 and the\nbounds: 3, 4 of 1.png",
		"range.json":    `{"frames": {"first": 1}}`,
		"Info.plist":    "<plist/>",

		"!create.json": `{"images": ["s.png"], "frames": [[0, 0, 4, 4]]}`,
		"!cocos.plist": "<plist><dict><key>frames</key></dict></plist>",
		"!wrong.json":  `{"frames": {"a": {"frame": {"x": "left"}}}}`,
		"!wide.json":   "\xff\xfe" + strings.Join(strings.Split(`{"frameTags": 1`, ""), "\x00") + "\x00",
		"!gdx.txt":     "p.png\na\n  xy: 1, 2\n",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	assert.Equal(t, "!cocos.plist !create.json !gdx.txt !wide.json !wrong.json", strings.Join(namesIn(t, files), " "))
}
