//go:build !amd64 || purego

package line

// This build has no vector code.
var vectors = false

func gather(t *Target, b *Block, texels Set, channels Channels) {
	gatherPlain(t, b, texels, channels)
}

func project(t *Target, axis *Axis) {
	projectPlain(t, axis)
}

func spread(t *Target, span, first int16, index *[16]uint8) {
	spreadPlain(t, span, first, index)
}

func regress(t *Target, ramp *ramp, index *[16]uint8, r *regression) {
	regressPlain(t, ramp, index, r)
}

func settle(t *Target, channel int, r *regression, lows, highs *[4]int16, best *[4]int32) {
	settlePlain(t, channel, r, lows, highs, best)
}

func assign(t *Target, ramp *ramp, ends *[2][4]int16, index *[16]uint8) int32 {
	return assignPlain(t, ramp, ends, index)
}
