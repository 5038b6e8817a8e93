package setting

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestParseMemory(t *testing.T) {
	for text, want := range map[string]int64{"100": 100, "64MiB": 64 << 20, "64 mb": 64e6, "1.5G": 3 << 29, "2k": 2048} {
		got, err := ParseMemory(text)
		assert.NoError(t, err)
		assert.Equal(t, want, got, text)
		again, _ := ParseMemory(MemoryText(got))
		assert.Equal(t, want, again, text)
	}
	for _, text := range []string{"", "0", "-1M", "MiB", "NaN", "Inf", "1e99", "64 megs"} {
		_, err := ParseMemory(text)
		assert.ErrorContains(t, err, "such as 64MiB", text)
	}
}

func TestParseSize(t *testing.T) {
	for text, want := range map[string]image.Point{"512": {512, 512}, "2048X1024": {2048, 1024}} {
		got, err := ParseSize(text)
		assert.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for _, text := range []string{"", "0", "8x", "8x-8", "8x8x8"} {
		_, err := ParseSize(text)
		assert.ErrorContains(t, err, "such as 2048", text)
	}
}
