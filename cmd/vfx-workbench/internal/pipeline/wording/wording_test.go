package assets

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestPrintable(t *testing.T) {
	for name, want := range map[string]string{"é 爆": "é 爆", "a\x1b[2J": `"a\x1b[2J"`, "a\x9b": `"a\x9b"`, "a\u202eb": `"a\u202eb"`} {
		assert.Equal(t, want, Printable(name))
	}
}

func TestBytes(t *testing.T) {
	for n, want := range map[int64]string{1: "1 byte", 1023: "1023 bytes", 1536: "1.5 KiB", 1 << 20: "1.0 MiB", 5 << 28: "1.25 GiB"} {
		assert.Equal(t, want, Bytes(n))
	}
}

func TestWithArticle(t *testing.T) {
	for n, want := range map[int]string{1: "a 1x2", 8: "an 8x2", 11: "an 11x2", 18: "an 18x2", 110: "a 110x2", 1800: "a 1800x2", 18000: "an 18000x2"} {
		assert.Equal(t, want, WithArticle(n, 2))
	}
}
