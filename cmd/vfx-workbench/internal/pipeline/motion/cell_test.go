package motion

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestVectorCodeAgreesWithPlainGo(t *testing.T) {
	fit := func() Field {
		f, _ := Fit(drifting(0), drifting(1), []Moment{{0.3, drifting(0.3)}, {0.7, drifting(0.7)}})
		return f
	}
	fast := fit()
	defer func(were bool) { vectors = were }(vectors)
	vectors = false
	plain := fit()
	assert.Greater(t, gain(plain, drifting, 0), 15.0)
	assert.InDelta(t, gain(plain, drifting, 0), gain(fast, drifting, 0), 0.3)
	assert.InDeltaSlice(t, new(plain.at(7, 7).parts())[:], new(fast.at(7, 7).parts())[:], 0.05)
}
