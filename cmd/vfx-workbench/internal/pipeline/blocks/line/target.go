package line

import "math/bits"

// Target is the texels and channels of a block that one line must fit. One
// target serves any number of formats.
type Target struct {
	values, weights planes    // 0 outside the target
	inside          [16]int16 // all ones for the target's texels
	along           [16]int16 // each texel's place on the principal axis, from 0 to One
	moments         moments
	palette         [16][4]int16 // room for assign

	count    int32
	channels Channels
	even     bool // all of the colour or the alpha is 0, which a shared bit of 1 would spoil
	odd      bool // all of the alpha is 255, which a shared bit of 0 would spoil
}

// moments is the sums of a target's channels, then those of their products:
// RR, GG, BB, AA, RG, GB, BA, AR, RB and GA.
type moments [16]int32

// Aim makes t the given texels and channels of b.
func (t *Target) Aim(b *Block, texels Set, channels Channels) {
	gather(t, b, texels, channels)
	t.count, t.channels = int32(bits.OnesCount16(uint16(texels))), channels
	t.even = texels&^b.black == 0 || texels&^b.clear == 0
	t.odd = channels.Has(3) && texels&^b.opaque == 0
	covariance := t.Covariance()
	axis := covariance.Principal()
	project(t, &axis)
}

// Covariance returns the target's covariance, times the square of its number of texels.
func (t *Target) Covariance() Covariance {
	m, n := &t.moments, t.count
	r, g, b, a := m[0], m[1], m[2], m[3]
	rg, gb, ba := int64(n*m[8]-r*g), int64(n*m[9]-g*b), int64(n*m[10]-b*a)
	ar, rb, ga := int64(n*m[11]-a*r), int64(n*m[12]-r*b), int64(n*m[13]-g*a)
	return Covariance{
		{int64(n*m[4] - r*r), rg, rb, ar},
		{rg, int64(n*m[5] - g*g), gb, ga},
		{rb, gb, int64(n*m[6] - b*b), ba},
		{ar, ga, ba, int64(n*m[7] - a*a)},
	}
}
