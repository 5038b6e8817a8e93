package texel

import (
	"math"
	"sync"
)

// ToLight is the sRGB curve, from a value to linear light. Both run from 0 to 1.
func ToLight(v float64) float64 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return math.Pow((v+0.055)/1.055, 2.4)
}

// ToSRGB is the reverse of [ToLight].
func ToSRGB(light float64) float64 {
	if light <= 0.0031308 {
		return 12.92 * light
	}
	return 1.055*math.Pow(light, 1/2.4) - 0.055
}

// srgbTables convert between sRGB bytes and 16-bit linear light. Every byte
// survives the round trip.
type srgbTables struct {
	decode [256]uint16
	encode [1 << 16]uint8
	// product is a colour times an alpha, by alpha and then colour. Going
	// through 16 bits would round some of these to the wrong side.
	product [256][256]uint8
}

var srgb = sync.OnceValue(func() *srgbTables {
	light := func(code float64) float64 { return ToLight(code/255) * 0xffff }
	t, next := new(srgbTables), 0
	var ends [256]float64 // the light at which each code gives way to the next
	for code := range 256 {
		exact := light(float64(code))
		t.decode[code], ends[code] = uint16(math.Round(exact)), light(float64(code)+0.5)
		for ; next < len(t.encode) && float64(next) < ends[code]; next++ {
			t.encode[next] = uint8(code)
		}
		product := uint8(0)
		for alpha := range 256 {
			for exact*float64(alpha)/255 >= ends[product] {
				product++
			}
			t.product[alpha][code] = product
		}
	}
	return t
})
