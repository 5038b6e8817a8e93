package imagefile

import (
	"bytes"
	"compress/zlib"
	"testing"

	"github.com/stretchr/testify/assert"
)

func iCCP(name string, profile []byte) []byte {
	chunk := bytes.NewBufferString(name + "\x00\x00")
	w := zlib.NewWriter(chunk)
	_, _ = w.Write(profile) // a buffer cannot fail
	w.Close()
	return chunk.Bytes()
}

func tag(kind string, numbers ...int) []byte {
	return append([]byte(kind+"\x00\x00\x00\x00"), words(numbers...)...)
}

func gammaCurve(gamma float64) []byte { return tag("curv", 1, int(gamma*256)<<16) }

func profileOf(tags map[string][]byte) []byte {
	head := append(make([]byte, 128), words(len(tags))...)
	var body []byte
	for name, data := range tags {
		head = append(append(head, name...), words(132+12*len(tags)+len(body), len(data))...)
		body = append(body, data...)
	}
	return append(head, body...)
}

// rgbProfile is sRGB, but for the X of its red and its curve.
func rgbProfile(redX int, curve []byte) []byte {
	return profileOf(map[string][]byte{
		"rXYZ": tag("XYZ ", redX, 14581, 912), "gXYZ": tag("XYZ ", 25241, 46981, 6362), "bXYZ": tag("XYZ ", 9376, 3972, 46799),
		"rTRC": curve, "gTRC": curve, "bTRC": curve,
	})
}

func TestIsSRGBJudgesByValues(t *testing.T) {
	const red, p3Red = 28578, 33759
	formula := tag("para", 3<<16, 157286, 62119, 3417, 5072, 2651)
	for _, curve := range [][]byte{formula, gammaCurve(2.2), tag("para", 0, 144179), tag("curv", 3, 14027, 0xffff<<16)} {
		assert.True(t, isSRGB(rgbProfile(red, curve)))
		assert.True(t, isSRGB(profileOf(map[string][]byte{"kTRC": curve})))
		assert.False(t, isSRGB(rgbProfile(p3Red, curve)))
	}
	for _, curve := range [][]byte{gammaCurve(1.8), tag("para", 0, 65536), tag("curv", 0), tag("curv", 2, 0xffff), tag("curv", 1<<30), nil} {
		assert.False(t, isSRGB(rgbProfile(red, curve)))
	}
	whole := rgbProfile(red, formula)
	for n := range whole {
		assert.False(t, isSRGB(whole[:n]), "cut at %d", n)
	}
}
