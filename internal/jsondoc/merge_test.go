package jsondoc

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMergeKeepsWhatEachSideChanged(t *testing.T) {
	for _, c := range []struct{ base, mine, theirs, want Value }{
		{`{"a": 1, "b": 1}`, `{"a": 2, "b": 1}`, `{"a": 1,  "b": 3.0, "c": 4}`, `{"a": 2,  "b": 3.0, "c": 4}`},
		{`{"a": 1, "b": 1}`, `{"b": 1}`, `{"a": 1, "b": 2}`, `{"b": 2}`},
		{`{}`, `{"o": {"a": 1}}`, `{"o": {"b": 2}}`, `{"o": {"a": 1, "b": 2}}`},
		{`[{"id": "x"}, {"id": "y"}]`, `[{"id": "y"}, {"id": "x"}]`, `[{"id": "x", "n": 1}, {"id": "y"}, {"id": "z"}]`, `[{"id": "y"}, {"id": "z"}, {"id": "x", "n": 1}]`},
		{`[{"id": "x"}]`, `[{"id": "new"}]`, `[{"id": "x", "n": 1}]`, `[{"id": "new", "n": 1}]`},
		{`[{"s": 1}, {"s": 2}]`, `[{"s": 1}, {"s": 2, "n": 5}]`, `[{"s": 0}, {"s": 1}, {"s": 2}]`, `[{"s": 0}, {"s": 1}, {"s": 2, "n": 5}]`},
		{`[{"s": 1}, {"s": 2}]`, `[{"s": 1}, {"s": 2, "n": 5}]`, `[{"s": 2}]`, `[{"s": 2, "n": 5}]`},
		{`[{}, {}]`, `[{"n": 1}, {}]`, `[{}, {"n": 2}]`, `[{"n": 1}, {"n": 2}]`},
	} {
		got, clashes := Merge(c.base, c.mine, c.theirs, "id")
		assert.Equal(t, c.want, got)
		assert.Empty(t, clashes)
	}
}

func TestMergeTellsOfClashes(t *testing.T) {
	got, clashes := Merge(`{"o": {"range": [1, 2], "gone": 1}}`, `{"o": {"range": [0, 2]}}`, `{"o": {"range": [1, 3], "gone": 2}}`)
	assert.Equal(t, Value(`{"o": {"range": [0, 2]}}`), got)
	assert.Equal(t, []Clash{{"o: range", "[0, 2]", "[1, 3]"}, {"o: gone", "", "2"}}, clashes)
}
