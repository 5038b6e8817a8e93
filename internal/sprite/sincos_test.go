package sprite

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSincosIsAsGoodAsAFloat32(t *testing.T) {
	random, worst := rand.New(rand.NewPCG(1, 2)), 0.0
	for range 200_000 {
		angle := float32(math.Ldexp(2*random.Float64()-1, random.IntN(50)-10))
		sin, cos := Sincos(angle)
		worst = max(worst, math.Abs(float64(sin)-math.Sin(float64(angle))), math.Abs(float64(cos)-math.Cos(float64(angle))))
	}
	assert.Less(t, worst, 4e-8)
	sin, cos := Sincos(0)
	assert.Equal(t, [2]float32{0, 1}, [2]float32{sin, cos})
}
