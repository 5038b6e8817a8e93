package texel

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAFormatCountsWholeBlocks(t *testing.T) {
	assert.Equal(t, int64(5*3*4*2), RGBA8.Bytes(5, 3, 2))
	assert.Equal(t, 32, Blocks.RowBytes(5))
	assert.Equal(t, int64(32), Blocks.Bytes(5, 3, 1))
	assert.Equal(t, int64(MostBytes), RGBA8.Bytes(1<<30, 1<<30, 1<<30))
}
