package sheet

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// tagged has four frames, whose keys are in no order, of 10 to 40 ms.
func tagged(tags string) string {
	var frames []string
	for i, key := range []string{"z", "b", "y", "a"} {
		frames = append(frames, fmt.Sprintf(`%q: {"frame": {"x": %d, "y": 0, "w": 1, "h": 1}, "duration": %d}`, key, i, 10*(i+1)))
	}
	return `{"frames": {` + strings.Join(frames, ",") + `}, "meta": {"frameTags": [` + tags + `]}}`
}

func TestTags(t *testing.T) {
	for fields, want := range map[string][]int{
		`"forward"`:                         {1, 2, 3},
		`"reverse"`:                         {3, 2, 1},
		`"pingpong"`:                        {1, 2, 3, 2},
		`"pingpong_reverse"`:                {3, 2, 1, 2},
		`"forward", "repeat": "2"`:          {1, 2, 3, 1, 2, 3},
		`"pingpong", "repeat": "1"`:         {1, 2, 3},
		`"pingpong_reverse", "repeat": "3"`: {3, 2, 1, 2, 3, 2, 1},
	} {
		clip := mustParse(t, tagged(`{"name": "t", "from": 1, "to": 3, "direction": `+fields+`}`)).Clips(0)[0]
		assert.Equal(t, want, order(clip), fields)
		assert.Equal(t, strings.Contains(fields, "repeat"), clip.LoopMode == atlasformat.OneShot, fields)
	}
	refused(t, tagged(`{"name": "t", "from": 0, "to": 1, "direction": "up"}`), `frameTags[0]: direction is "up"`)
	refused(t, tagged(`{"name": "t", "from": 2, "to": 1}`), "to is 1")
	refused(t, tagged(`{"name": "t", "from": 0, "to": 3, "repeat": "65535"}`), "Limits.Frames")
}

func TestAnUntaggedExportPlaysInKeyOrderWithItsDurations(t *testing.T) {
	s := mustParse(t, tagged(""))
	assert.Equal(t, "hero.png", s.Pages[0].File)
	clip := s.Clips(0)[0]
	assert.Equal(t, []int{0, 1, 2, 3}, order(clip))
	const ms = time.Millisecond
	assert.Equal(t, []time.Duration{10 * ms, 30 * ms, 60 * ms, 100 * ms}, clip.Ends)
	assert.InDelta(t, 40, clip.FPS, 1e-9)
}

// exported reads an export whose frames have these names, and the x of their places.
// Its tags are written "name from to". It returns each tag's clip as the x of its
// frames, with - for a blank one, then each tag that is left out, and ? for a hint.
func exported(t *testing.T, meta, names, tags string) string {
	t.Helper()
	var frames, listed, played []string
	for i, name := range strings.Split(names, ",") {
		name = strings.Replace(name, "$", ".aseprite", 1)
		frames = append(frames, fmt.Sprintf(`{"filename": %q, "frame": {"x": %d, "y": 0, "w": 1, "h": 1}}`, name, i))
	}
	for tag := range strings.FieldsFuncSeq(tags, func(r rune) bool { return r == ',' }) {
		words := strings.Fields(tag)
		listed = append(listed, fmt.Sprintf(`{"name": %q, "from": %s, "to": %s}`, words[0], words[1], words[2]))
	}
	s := mustParse(t, fmt.Sprintf(`{"frames": [%s], "meta": {%s "frameTags": [%s]}}`, strings.Join(frames, ","), meta, strings.Join(listed, ",")))
	assertPlayable(t, s)
	shown := len(s.Animations)
	if tags == "" {
		shown = len(s.Clips(0)) - len(s.Sprites)
	}
	for _, clip := range s.Clips(0)[:shown] {
		spelled := clip.ID + ":"
		for _, f := range clip.Frames {
			spelled += map[bool]string{true: "-", false: fmt.Sprint(f.X)}[f.W == 0]
		}
		played = append(played, spelled)
	}
	for _, warning := range s.Warnings {
		if strings.Contains(warning, "is left out") {
			played = append(played, "!"+strings.Split(warning, `"`)[1])
		}
	}
	if len(s.Hints) > 0 {
		played = append(played, "?")
	}
	return strings.Join(played, " ")
}

func TestTagsFindTheirOwnFramesOrAreLeftOut(t *testing.T) {
	const shifting, layers = `"version": "1.2.25-x64",`, `"layers": [{"name": "back"}, {"name": "top (2)"}],`
	for name, c := range map[string]struct{ meta, names, tags, want string }{
		"sorted keys":       {"", "f 0,f 1,f 10,f 2,f 3,f 4,f 5,f 6,f 7,f 8,f 9", "a 1 3", "a:134"},
		"counted from 1":    {"", "f1,f2,f3,f4", "a 0 0,b 1 2", "a:0 b:12"},
		"usual, from 1":     {"", "f 1$,f 2$,f 3$", "a 0 0,b 1 2", "!a !b ?"},
		"padded, from 1":    {"", "f 01$,f 02$,f 03$", "a 0 0,b 1 2", "a:0 b:12"},
		"number first":      {"", "0_f,1_f,2_f,3_f", "a 1 2", "a:12"},
		"title like a tag":  {"", "a 0$,a 1$,a 2$", "a 0 0,b 1 2", "a:0 b:12"},
		"one frame":         {"", "f$", "a 0 0", "a:0"},
		"no numbers, whole": {"", "f,f,f", "a 0 0,b 1 2", "a:0 b:12"},
		"no numbers, fewer": {"", "f,f,f", "a 0 1,b 2 3", "!a !b"},
		"no numbers, more":  {"", "f,f,g,g", "a 0 1,b 0 1", "!a !b"},

		"empty within":              {"", "f 0$,f 2$,f 3$,f 4$", "a 0 2,b 3 3", "a:0-1 b:2"},
		"empty at both ends":        {"", "f 1$,f 3$", "a 0 1,b 2 4", "a:-0 b:-1- ?"},
		"empty, untagged end":       {"", "f 2$,f 3$,f 4$,f 5$,f 6$,f 7$", "x 0 2,y 3 5", "x:--0 y:123"},
		"a later tag, empty within": {"", "f 0$,f 1$,f 3$", "x 0 3,z 4 7", "!x !z"},
		"an overlapping tag":        {"", "f 0$,f 1$,f 3$", "x 0 3,z 2 5", "!x !z"},
		"a range, empty within":     {"", "f 0$,f 1$,f 3$", "x 0 3,z 4 4", "!x !z"},
		"empty first":               {"", "f 1$,f 2$", "a 0 1,b 2 2", "a:-0 b:1"},
		"empty first, or from 1":    {"", "f 1$,f 2$,f 3$,f 4$", "a 0 1", "!a ?"},
		"empty first and within":    {"", "f 1$,f 3$,f 4$", "a 0 3", "a:-0-1 ?"},
		"empty first, by a peer":    {"", "f 1$,f 2$,f 3$,g 0$,g 1$", "a 0 0,b 1 2,c 0 1", "a:- b:01 c:34"},
		"empty, own names":          {"", "f1,f3,f4", "a 0 2,b 3 3", "a:0-1 b:2"},
		"shifted":                   {shifting, "f 0$,f 2$,f 3$,f 4$", "a 0 1,b 2 2,c 3 2", "a:0-1 b:2 !c"},
		"perhaps shifted":           {`"version": "1.x-dev",`, "f 0$,f 2$,f 3$", "a 0 1", "!a"},
		"cannot be shifted":         {`"version": "1.x-dev",`, "f 0$,f 2$,f 3$", "a 2 3", "a:12"},
		"shifted by layers":         {shifting, "f (a) 0$,f (b) 0$,f (b) 1$", "go 0 0", "!go ?"},
		"a range":                   {"", "f 0$,f 1$", "a 0 1,b 2 3", "!a !b"},
		"the only tag, short":       {"", "f 0$,f 1$", "a 0 2", "a:01"},

		"files":              {"", "f 0$,f 1$,f 2$,g 0$,g 1$", "a 0 0,b 1 2,a 0 1", "a:0 b:12 a#2:34"},
		"files, nested":      {"", "f 0$,f 1$,f 2$,g 0$,g 1$", "a 0 2,b 0 0,c 0 1", "a:012 b:0 c:34"},
		"a shorter file":     {"", "f 0$,f 1$,f 2$,g 0$,g 1$", "a 0 2,b 0 1", "a:012 b:34"},
		"an untagged file":   {"", "f$,g 0$,g 1$", "a 0 1", "a:12"},
		"either file":        {"", "f 0$,f 1$,g 0$,g 1$", "a 0 1", "!a"},
		"files of one title": {"", "f 0$,f 1$,f 0$,f 1$", "a 0 1,b 1 1,c 0 0", "a:01 b:1 c:2"},
		"copies, no list":    {"", "f (1) 0$,f (1) 1$,f (2) 0$,f (2) 1$", "a 0 1,b 0 1", "a:01 b:23"},
		"bracketed files":    {"", "f (r) 0$,f (r) 1$,f (b) 0$,f (b) 1$", "a 0 0,b 1 1,c 0 1", "a:0 b:1 c:23"},
		"files or layers":    {"", "f (r) 0$,f (r) 1$,f (b) 0$,f (b) 1$", "a 0 1,b 0 1", "!a !b"},
		"numbered titles":    {"", "f1$,f2$", "a 0 0,b 0 0", "a:0 b:1"},
		"titles from 0":      {"", "f0$,f1$", "a 0 0,b 0 0", "a:0 b:1"},
		"spaced titles":      {"", "f 1$,f 2$", "a 0 0,b 0 0", "a:0 b:1"},
		"bare titles":        {"", "f1,f2", "a 0 0,b 0 0", "a:0 b:1"},
		"either title":       {"", "f1$,f2$", "a 0 0", "!a"},
		"titles and frames":  {"", "f1$,f2$,g 0$,g 1$", "a 0 0,b 0 0,c 0 1", "a:0 b:1 c:23"},
		"copies, not layers": {layers, "f (1) 0$,f (1) 1$,f (2) 0$,f (2) 1$", "a 0 1,b 0 1", "a:01 b:23"},

		"layers":              {layers, "f (back) 0$,f (back) 1$,f (top (2)) 0$,f (top (2)) 1$", "go 0 1", "go (back):01 go (top (2)):23"},
		"layers, unlisted":    {"", "f (a) 0$,f (a) 1$,f (a) 2$,f (b) 1$", "x 0 1,y 2 2", "x (a):01 x (b):-3 y (a):2 ?"},
		"tags for each layer": {"", "f (a) 0$,f (a) 1$,f (b) 0$,f (b) 1$", "x 0 1,x 0 1", "x (a):01 x (b):23 ?"},
		"layers, own name":    {`"layers": [{"name": "a"}, {"name": "b"}],`, "a_0,a_1,b_0,b_1", "go 1 1", "go (a):1 go (b):3"},
		"one layer":           {"", "f (a) 0$,f (a) 1$", "go 0 1", "go:01"},

		"one tag":            {"", "f #b 0$,f #b 1$", "a 0 1,b 2 3", "!a b:01"},
		"split tags":         {"", "f #a 0$,f #a 1$,f #b$,f #c 1$", "a 1 2,b 2 2,c 5 6", "a:01 b:2 c:-3"},
		"tags and layers":    {"", "f (x) #a$,f (y) #a$,f (x) #b$,f (y) #b$", "a 0 0,b 1 1", "a (x):0 a (y):1 b (x):2 b (y):3"},
		"tags of two files":  {"", "f #a 0$,f #a 1$,g #a 0$,g #a 1$", "a 0 1,a 3 4", "a:01 a#2:23"},
		"named by tag":       {"", "_0,a_0,b_0,a_2,_4", "a 1 3,b 2 2", "a:123 b:2"},
		"named by tag, part": {"", "a_0,a_1,b_0,b_1", "a 1 2,b 5 6", "a:01 b:23"},
	} {
		want := strings.Fields(c.want)
		assert.ElementsMatch(t, want, strings.Fields(exported(t, c.meta, c.names, c.tags)), name)
	}
}

func TestEmptyFramesReturnToAnUntaggedExport(t *testing.T) {
	s := mustParse(t, `{"frames": {"f 0.ase": {`+unitFrame+`, "duration": 70}, "f 2.ase": {`+unitFrame+`, "duration": 10}}, "meta": {"app": "aseprite"}}`)
	clip := s.Clips(0)[0]
	assert.Equal(t, []frame{{W: 1, H: 1}, {}, {W: 1, H: 1}}, clip.Frames)
	assert.Equal(t, 150*time.Millisecond, clip.Duration())
}

func TestAnUntaggedExportCountsFromZeroOrSaysSo(t *testing.T) {
	for names, want := range map[string]string{
		"f 2$,f 3$":           "f:--01",
		"f 1$,f 3$":           "f:-0-1",
		"f 0$,f 1$,g 1$,g 2$": "f:01 g:-23",
		"f 1$,f 2$":           "f:01 ?",
		"f 02$,f 03$":         "f:01",
		"f 7$":                "",
		"f_0,f_1,f_3":         "f:012 ?",
	} {
		assert.Equal(t, want, exported(t, "", names, ""), names)
	}
}

func TestInnerPaddingIsTakenOff(t *testing.T) {
	s := mustParse(t, `{"frames": {"a": {"frame": {"x": 1, "y": 0, "w": 8, "h": 7}, "trimmed": false,
		"spriteSourceSize": {"x": 0, "y": 0, "w": 4, "h": 3}, "sourceSize": {"w": 4, "h": 3}}}, "meta": {"app": "aseprite"}}`)
	assert.Equal(t, Sprite{Name: "a", Frame: frame{X: 3, Y: 2, W: 4, H: 3}, Width: 4, Height: 3}, s.Sprites[0])
}
