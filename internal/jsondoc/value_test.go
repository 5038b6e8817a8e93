package jsondoc

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestWalkingIsNotFooledByText(t *testing.T) {
	assert.Equal(t, []Value{`"],\""`, `{"a": [1, "}"]}`, `-1e3`, `null`},
		slices.Collect(Value(`[ "],\"" ,{"a": [1, "}"]},-1e3,null]`).Items()))
	assert.Equal(t, map[string]Value{"é": `"\\"`, ":": `[]`}, maps.Collect(Value(`{"\u00e9" : "\\", ":":[]}`).Members()))
}

func TestNumber(t *testing.T) {
	for _, v := range []Value{`8`, `8.0`, `0.8e1`, `"8"`, `" +8 "`} {
		n, ok := v.Number()
		assert.True(t, ok && n == 8, v)
	}
	for _, v := range []Value{``, `""`, `"0x8p0"`, `"1_0"`, `"Inf"`, `"8px"`, `"8,0"`, `1e999`, `true`, `[8]`} {
		_, ok := v.Number()
		assert.False(t, ok, v)
	}
}

func TestSameName(t *testing.T) {
	for _, name := range []string{"loopMode", "LOOP_MODE", " loop-mode "} {
		assert.True(t, SameName(name, "loopMode"), name)
	}
	for _, name := range []string{"", "loop", "loopModes", "loopNode"} {
		assert.False(t, SameName(name, "loopMode"), name)
	}
	assert.False(t, SameName("[", "{"))
}

func TestGetPrefersTheExactName(t *testing.T) {
	object, _ := Value(`{"FPS": 1, "fps": 2, "Fps": 3}`).Index()
	value, matches := object.Get("fps")
	assert.Equal(t, Value("2"), value)
	assert.Equal(t, 1, matches)
	object, _ = Value(`{"FPS": 1, "Fps": 3}`).Index()
	_, matches = object.Get("fps")
	assert.Equal(t, 2, matches)
}
