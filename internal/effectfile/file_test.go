package effectfile

import (
	"bytes"
	"flag"
	"fmt"
	"image/color"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var update = flag.Bool("update", false, "write the schema")

func samples(t testing.TB) []byte {
	data, err := os.ReadFile("../../data/vfx/atlas/samples.effects.json")
	require.NoError(t, err)
	return data
}

func withEmitter(fields string) []byte {
	return []byte(`{"effects": {"e": {"emitters": [{"clip": "a/b", "name": "n", ` + fields + `}]}}}`)
}

func parse(t testing.TB, data []byte) *File {
	f, err := Parse("x", data)
	require.NoError(t, err)
	return f
}

func validate(t *testing.T, data []byte) error {
	schema, err := jsonschema.NewCompiler().Compile("../../effect/effects.schema.json")
	require.NoError(t, err)
	doc, err := jsonschema.UnmarshalJSON(bytes.NewReader(data))
	require.NoError(t, err)
	return schema.Validate(doc)
}

func TestThePublishedSchemaIsCurrent(t *testing.T) {
	want, err := Schema()
	require.NoError(t, err)
	if *update {
		require.NoError(t, os.WriteFile("../../effect/effects.schema.json", want, 0o644))
	}
	got, err := os.ReadFile("../../effect/effects.schema.json")
	require.NoError(t, err)
	assert.Equal(t, string(want), string(got), "run go test ./internal/effectfile -update")
	assert.NoError(t, validate(t, samples(t)))
	assert.Error(t, validate(t, withEmitter(`"spread": 361`)))
}

func TestEveryFieldSurvivesARoundTrip(t *testing.T) {
	assert.Len(t, Fields, reflect.TypeFor[Emitter]().NumField()-1)
	orange := color.NRGBA{255, 128, 0, 200}
	for _, f := range Fields {
		e, err := NewEmitter("a/b")
		require.NoError(t, err)
		var value any
		switch old := f.Value(&e).(type) {
		case string:
			value = append([]string{"c/d"}, f.Words...)[len(f.Words)]
		case bool:
			value = !old
		default:
			for _, v := range []any{0.5, 3, Range{0.25, 0.5}, Vector{1, -2, 3}, orange, Curve{{0, 1}, {0.5, 0.25}}, Gradient{{1, orange}}} {
				if reflect.TypeOf(v) == reflect.TypeOf(old) {
					value = v
				}
			}
		}
		e, err = e.With(f.Name, value)
		require.NoError(t, err, f.Name)
		data := (&File{Ramps: []Ramp{{"c/d", []color.NRGBA{orange, orange}}}, Effects: []Effect{{ID: "e", Emitters: []Emitter{e}}}}).Marshal()
		assert.Equal(t, value, f.Value(&parse(t, data).Effects[0].Emitters[0]), f.Name)
		assert.NoError(t, validate(t, data))
	}
}

func TestAnEditChangesOnlyItsOwnText(t *testing.T) {
	text := strings.ReplaceAll(strings.Replace(string(samples(t)), `"delay": 0.15,`, `"delay": 0.150, "note": {"by": "me"},`, 1), "\n", "\r\n")
	f := parse(t, []byte(text))
	require.Equal(t, text, string(f.Marshal()))
	assert.Equal(t, []string{`effect "explosion": emitters[0] "smoke": "note"`}, f.Unknown)
	edited := f.Clone()
	var err error
	edited.Effects[0].Emitters[0], err = f.Effects[0].Emitters[0].With("drag", 9.5)
	require.NoError(t, err)
	edited.Effects[0].Cues[0].At, edited.Effects[1].ID, edited.Ramps[0].Colors[1].R = 1, "gun", 0xff
	want := strings.NewReplacer(`"drag": 2.2`, `"drag": 9.5`, `"at": 0.05`, `"at": 1`, `"muzzle":`, `"gun":`, "#0030c8", "#ff30c8").Replace(text)
	assert.Equal(t, want, string(edited.Marshal()))
	assert.Equal(t, text, string(f.Marshal()))
}

func TestForgivesWhatPeopleType(t *testing.T) {
	plain := parse(t, withEmitter(`"count": 8, "randomStart": true, "playback": "life", "life": [1, 2], "color": "#ff0000", "gravity": {"y": 2}`))
	typed := parse(t, append([]byte("\ufeff"), withEmitter(`"Count": "8.0", "random_start": "TRUE", "playback": "Life", "life": ["1", 2], "color": "F00", "gravity": {"Y": 2}, "drag": null`)...))
	for _, f := range Fields {
		assert.Equal(t, f.Value(&plain.Effects[0].Emitters[0]), f.Value(&typed.Effects[0].Emitters[0]), f.Name)
	}
}

func TestRefusesWithTheFieldAndARemedy(t *testing.T) {
	for fields, says := range map[string]string{
		`"count": 70000`:                     "count is 70000; it must be a number from 0 to 65536",
		`"count": 1.5`:                       "count is 1.5; it must be a whole number",
		`"drag": -1`:                         "drag is -1; it must be a number from 0",
		`"life": [2, 1]`:                     "life goes from 2 down to 1; put the least first",
		`"life": 0`:                          "life is 0; it must be more than 0",
		`"size": [1, 2, 3]`:                  "size is a list; it must be a number, or two",
		`"gravity": [0, 9]`:                  "gravity is a list; it must be an object",
		`"gravity": {"down": 9}`:             `gravity has "down" where it may have x, y and z`,
		`"color": "red"`:                     `color is "red"; it must be a colour such as`,
		`"blend": "screen"`:                  `blend is "screen"; it must be "alpha" or "additive"`,
		`"ramp": "blue"`:                     `ramp is "blue", which is not among the file's ramps`,
		`"sizeOverLife": [[0.5, 1], [0, 2]]`: "sizeOverLife has a key [1] whose share of life is less than the one before",
		`"alphaOverLife": [[0, 255]]`:        "alphaOverLife has a key [0] whose value is 255",
		`"alphaOverLife": [1, 0]`:            "alphaOverLife has a key [0] that is 1; it must be [share of life, value]",
		`"colour": "#fff"`:                   `"colour" is not a field; write color`,
		`"gravty": {}`:                       `"gravty" is not a field; write gravity`,
		`"drag": 1, "Drag": 2`:               "drag is given twice",
	} {
		_, err := Parse("x", withEmitter(fields))
		assert.ErrorContains(t, err, `x: effect "e": emitters[0] "n": `+says)
	}
	for text, says := range map[string]string{
		`{"version": 2, "effects": 7}`: "version is 2, but this release reads up to 1; update vfxatlas",
		`{}`:                           "effects is missing",
		`{"effects": []}`:              "effects is a list",
		`{"effects": {"a": {"emitters": []}, "a": {"emitters": []}}}`:                          "a name of its own",
		`{"effects": {"a": {"emitters": [], "cues": [{"at": 1}]}}}`:                            "cues[0]: name is missing",
		`{"effects": {"a": {"emitters": [{"clip": "../x"}]}}}`:                                 `clip is "../x"`,
		`{"ramps": {"r": ["#000"]}, "effects": {}}`:                                            "2 to 256 colours",
		fmt.Sprintf(`{"effects": {"a": {"emitters": [{}%s]}}}`, strings.Repeat(", {}", 1<<20)): "over the limit of 64",
	} {
		_, err := Parse("x", []byte(text))
		assert.ErrorContains(t, err, says)
	}
}
