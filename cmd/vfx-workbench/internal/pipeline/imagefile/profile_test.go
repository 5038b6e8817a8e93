package imagefile

import (
	"bytes"
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func words(numbers ...int) (data []byte) {
	for _, n := range numbers {
		data = binary.BigEndian.AppendUint32(data, uint32(n))
	}
	return data
}

func TestForeignColorOfAPNG(t *testing.T) {
	type chunks = map[string][]byte
	linear, wide := words(100000), words(31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000)
	for _, c := range []struct {
		chunks chunks
		want   string
	}{
		{chunks{"gAMA": linear, "tEXt": bytes.Repeat([]byte("a"), 9000)}, "a gamma of 1 (gAMA)"},
		{chunks{"gAMA": words(55556)}, "a gamma of 1.8 "},
		{chunks{"gAMA": words(45455), "cHRM": wide}, "cHRM"},
		{chunks{"cICP": {9, 16, 0, 1}, "sRGB": {0}}, "cICP"},
		{chunks{"iCCP": iCCP("sRGB linear", rgbProfile(28578, gammaCurve(1)))}, `"sRGB linear"`},
		{chunks{"iCCP": []byte("broken")}, "iCCP"},

		{chunks{"gAMA": words(45454), "cHRM": words(31269, 32899, 63999, 33001, 30000, 60000, 15000, 5999)}, ""},
		{chunks{"sRGB": {0}, "gAMA": linear}, ""},
		{chunks{"cICP": {1, 13, 0, 1}}, ""},
		{chunks{"iCCP": iCCP("icc", rgbProfile(28578, gammaCurve(2.2))), "cHRM": wide}, ""},
	} {
		png := fixture.PNG(fixture.Noise(2, 2, 1))
		for name, body := range c.chunks {
			png = fixture.WithChunk(png, name, body)
		}
		got := ProfileOf(bytes.NewReader(png)).Foreign
		assert.Contains(t, got, c.want)
		assert.Equal(t, c.want == "", got == "", got)
	}
}

func TestForeignColorOfAJPEGOrAWebP(t *testing.T) {
	for gamma, foreign := range map[float64]bool{2.2: false, 1: true} {
		profile := rgbProfile(28578, gammaCurve(gamma))
		jpeg := []byte("\xff\xd8\xff\xe0\x00\x04ab")
		for i, part := range [][]byte{profile[:50], profile[50:]} {
			jpeg = binary.BigEndian.AppendUint16(append(jpeg, 0xff, 0xe2), uint16(16+len(part)))
			jpeg = append(append(append(jpeg, "ICC_PROFILE\x00"...), byte(i+1), 2), part...)
		}
		webp := binary.LittleEndian.AppendUint32([]byte("RIFF....WEBPVP8X..............ICCP"), uint32(len(profile)))
		for _, file := range [][]byte{jpeg, append(webp, profile...)} {
			assert.Equal(t, foreign, ProfileOf(bytes.NewReader(file)).Foreign != "", "gamma %v in %q", gamma, file[:4])
		}
	}
}
