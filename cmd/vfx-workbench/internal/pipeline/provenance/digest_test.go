package provenance

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAnUnusedOptionLeavesTheDigestAsReleased(t *testing.T) {
	for released, r := range map[string]Record{
		"0d1fbd43fd1d2620": {},
		"6d0906b3f89117b0": {Grid: "4x1", Frames: 4, Tile: 16, Crop: true, Smallest: true},
	} {
		assert.Equal(t, released, r.OptionsDigest())
		assert.Equal(t, released, r.digestWith(map[string]any{"new": 0, "newer": ""}))
		assert.NotEqual(t, released, r.digestWith(map[string]any{"new": 1}))
		assert.NotEqual(t, r.digestWith(map[string]any{"new": 1, "newer": 0}), r.digestWith(map[string]any{"new": 0, "newer": 1}))
	}
}
