package ktx2

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

func TestALargeLevelIsInflatedInStripsAndIsStillOneStream(t *testing.T) {
	p := Page{Header: Header{Codec: atlasformat.BC7, Width: 1024, Height: 1664}}
	for level := range 1 + ReducedLevels {
		blocks := make([]byte, p.LevelBytes(level))
		_, _ = rand.NewChaCha8([32]byte{1}).Read(blocks[len(blocks)/2:][:len(blocks)/8]) // the rest makes runs of one byte
		p.Levels = append(p.Levels, blocks)
	}
	data := written(t, p)
	got, err := read(data)
	require.NoError(t, err)
	assert.True(t, slices.EqualFunc(p.Levels, got.Levels, bytes.Equal))

	file, err := Parse(data)
	require.NoError(t, err)
	level, size := file.levels[0], len(p.Levels[0])
	assert.Len(t, stripsOf(level, size), 7)
	assert.Len(t, stripsOf(level, size+1), 1)
	assert.Len(t, stripsOf(level[:len(level)-1], size), 1)

	other, err := zstd.NewReader(nil)
	require.NoError(t, err)
	defer other.Close()
	whole, err := other.DecodeAll(level, nil)
	require.NoError(t, err)
	assert.True(t, bytes.Equal(p.Levels[0], whole))
}
