package workbench

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestACopyCountsOnFromItsOriginal(t *testing.T) {
	names := []string{"fire", "fire_2", "fire_01", "fire_09", "fire_10", "fire_001", "fire_128"}
	for name, want := range map[string]string{
		"smoke": "smoke", "fire": "fire_3", "fire_2": "fire_3", "fire_01": "fire_02", "fire_09": "fire_11", "fire_001": "fire_002", "fire_128": "fire_128_2",
	} {
		assert.Equal(t, want, freeName(name, func(name string) bool { return slices.Contains(names, name) }))
	}
}
