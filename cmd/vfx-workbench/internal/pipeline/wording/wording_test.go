package wording

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPrintable(t *testing.T) {
	for name, want := range map[string]string{"é 爆": "é 爆", "a\x1b[2J": `"a\x1b[2J"`, "a\x9b": `"a\x9b"`, "a\u202eb": `"a\u202eb"`} {
		assert.Equal(t, want, Printable(name))
	}
}

func TestWithArticle(t *testing.T) {
	for n, want := range map[int]string{1: "a 1x2", 8: "an 8x2", 11: "an 11x2", 18: "an 18x2", 110: "a 110x2", 1800: "a 1800x2", 18000: "an 18000x2"} {
		assert.Equal(t, want, WithArticle(n, 2))
	}
}
