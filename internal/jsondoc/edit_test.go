package jsondoc

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEditsTakeAfterTheirSurroundings(t *testing.T) {
	for doc, want := range map[Value]Value{
		`{"a":1,"b":2}`:                       `{"b":2,"c":3}`,
		`{"a": 1, "b": 2}`:                    `{"b": 2, "c": 3}`,
		`{ "a" : 1, "b" : 2 }`:                `{ "b" : 2, "c" : 3 }`,
		"{\r\n\t\"a\": 1,\r\n\t\"b\": 2\r\n}": "{\r\n\t\"b\": 2,\r\n\t\"c\": 3\r\n}",
		"":                                    "{\n  \"c\": 3\n}",
	} {
		o := Edit(doc, StyleOf(doc))
		o.Delete("a")
		o.Set("c", Number(3))
		assert.Equal(t, want, o.Value())
	}
}

func TestListKeepsSpacingAndEqualSpellings(t *testing.T) {
	assert.Equal(t, Value(`[1.0, 2, 3]`), List(`[1.0, "2"]`, Style{}, []Value{"1", "2", "3"}))
	assert.Equal(t, Value(`[ 5 ]`), List(`[ 1, 2 ]`, Style{}, []Value{"5"}))
	assert.Equal(t, Value(`[ ]`), List(`[ ]`, Style{}, nil))
}

func TestRebuildMatchesNamesExactly(t *testing.T) {
	o := Edit(`{"a": 1, "z": 2, "A": 3}`, Style{})
	o.Rebuild([]string{"A", "b", "z"}, func(_ string, old Value) Value { return old + "0" })
	assert.Equal(t, Value(`{"z": 20, "A": 30, "b": 0}`), o.Value())
}
