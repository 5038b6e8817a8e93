package footprint

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

func TestEachFormCountsItsOwnLevels(t *testing.T) {
	assert.Equal(t, int64(2*4*8*4), Form{}.Bytes(8, 4, 2))
	assert.Equal(t, int64(2*4*(32+8+2)), Form{Mipmaps: true}.Bytes(8, 4, 2))
	assert.Equal(t, int64(64*64), Form{Codec: atlasformat.BC7}.Bytes(64, 64, 1))
	assert.Equal(t, int64(4096+1024+256+64+16), Form{atlasformat.ASTC, true}.Bytes(64, 64, 1))
	assert.Zero(t, Form{Mipmaps: true}.Bytes(0, 0, 0))
}
