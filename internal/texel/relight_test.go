package texel

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRelightAgreesWithMultiplyingAsLight(t *testing.T) {
	for alpha := 32; alpha < 256; alpha++ {
		exported := []byte{255, 140, 0, byte(alpha)}
		want := append([]byte(nil), exported...)
		Premultiply(want, true)
		Premultiply(exported, false)
		Relight(exported)
		assert.InDeltaSlice(t, want, exported, 2, "alpha %d", alpha)
	}
}

func TestRelightKeepsAGlowAndItsHue(t *testing.T) {
	pix := []byte{200, 9, 0, 0, 255, 128, 0, 128}
	Relight(pix)
	assert.Equal(t, []byte{200, 9, 0, 0, 255, 128, 0, 128}, pix)
}
