package imagefile

import (
	"bytes"
	"compress/zlib"
	"io"
	"math"
)

const mostProfileBytes = 4 << 20

// inflate returns as much of a zlib stream as can be read.
func inflate(packed []byte) []byte {
	r, err := zlib.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil
	}
	data, _ := io.ReadAll(io.LimitReader(r, mostProfileBytes))
	return data
}

// isSRGB reports whether an ICC profile has sRGB's primaries and tone curve. Its
// name cannot tell: sRGB goes by many, and "sRGB linear" is not it.
func isSRGB(profile []byte) bool {
	tags := iccTags(profile)
	if curve, grey := tags["kTRC"]; grey {
		return isSRGBCurve(curve)
	}
	// XYZ under D50, in 65536ths.
	for channel, xyz := range map[string][]int{"r": {28578, 14581, 912}, "g": {25241, 46981, 6362}, "b": {9376, 3972, 46799}} {
		primary := tags[channel+"XYZ"]
		if len(primary) < 8 || !near(primary[8:], 400, xyz...) || !isSRGBCurve(tags[channel+"TRC"]) {
			return false
		}
	}
	return true
}

func iccTags(profile []byte) map[string][]byte {
	const table, entry = 132, 12
	tags := map[string][]byte{}
	for i := range min(word(profile, table-4), (len(profile)-table)/entry) {
		at := table + i*entry
		if start, size := word(profile, at+4), word(profile, at+8); start >= 0 && size >= 0 && size <= len(profile)-start {
			tags[string(profile[at:at+4])] = profile[start : start+size]
		}
	}
	return tags
}

// isSRGBCurve judges a tone curve by mid grey, which lets plain gamma 2.2 pass.
func isSRGBCurve(tag []byte) bool { return math.Abs(midGrey(tag)-0.214) < 0.01 }

func isLinear(profile []byte) bool {
	tags := iccTags(profile)
	return math.Abs(max(midGrey(tags["gTRC"]), midGrey(tags["kTRC"]))-0.5) < 0.01
}

// midGrey returns the light that a tone curve gives for a half.
func midGrey(tag []byte) float64 {
	const values = 12 // where they start
	short := func(at int) float64 { return float64(uint16(word(tag, at-2))) }
	fixed := func(i int) float64 { return float64(word(tag, values+4*i)) / 65536 }
	var mid float64
	switch count := word(tag, 8); {
	case bytes.HasPrefix(tag, []byte("para")) && count>>16 == 0: // here it holds the kind of function
		mid = math.Pow(0.5, fixed(0))
	case bytes.HasPrefix(tag, []byte("para")):
		mid = math.Pow(fixed(1)*0.5+fixed(2), fixed(0))
	case bytes.HasPrefix(tag, []byte("curv")) && count == 0: // no curve at all
		mid = 0.5
	case count == 1:
		mid = math.Pow(0.5, short(values)/256)
	case count > 1:
		mid = (short(values+2*((count-1)/2)) + short(values+2*(count/2))) / 2 / 65535
	}
	return mid
}
