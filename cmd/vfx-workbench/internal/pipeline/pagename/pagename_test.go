package pagename

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/blocks"
)

func TestOnlyOurOwnNamesHaveAHash(t *testing.T) {
	data := []byte("page")
	for _, codec := range append(blocks.Names(), "") {
		assert.Equal(t, Hash(data), HashIn(Of(12, codec, data)), codec)
	}
	assert.Equal(t, Hash(data), HashIn(OfMotion(0, data)))
	for _, name := range []string{"0.png", "a.0123abcd.png", "0.0123abcd.etc2.ktx2", "0.0123abcd.ktx2", "0.0123abcd.png.bak"} {
		assert.Empty(t, HashIn(name), name)
	}
}
