package bytesize

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSizesReadAsPeopleSayThem(t *testing.T) {
	for n, want := range map[int64][2]string{
		0: {"0 bytes", "0 bytes"}, 1: {"1 byte", "1 byte"}, 1023: {"1023 bytes", "1023 bytes"}, 1 << 20: {"1.0 MiB", "1 MiB"}, 5 << 28: {"1.25 GiB", "1.25 GiB"},
		1536: {"1.5 KiB", "1.5 KiB"}, 100 << 20: {"100.0 MiB", "100 MiB"}, 5 << 29: {"2.50 GiB", "2.5 GiB"},
	} {
		assert.Equal(t, want, [2]string{Format(n), Brief(n)})
	}
}
