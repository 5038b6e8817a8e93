//go:build !purego

package line

import "golang.org/x/sys/cpu"

// vectors says whether the functions below use AVX2. Without it each jumps to its twin in kernels.go.
var vectors = cpu.X86.HasAVX2

// The linter does not see those jumps.
var _ = []any{gatherPlain, projectPlain, spreadPlain, regressPlain, settlePlain, assignPlain}

//go:noescape
func gather(t *Target, b *Block, texels Set, channels Channels)

//go:noescape
func project(t *Target, axis *Axis)

//go:noescape
func spread(t *Target, span, first int16, index *[16]uint8)

//go:noescape
func regress(t *Target, ramp *ramp, index *[16]uint8, r *regression)

//go:noescape
func settle(t *Target, channel int, r *regression, lows, highs *[4]int16, best *[4]int32)

//go:noescape
func assign(t *Target, ramp *ramp, ends *[2][4]int16, index *[16]uint8) int32
