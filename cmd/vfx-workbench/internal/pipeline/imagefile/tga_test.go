package imagefile

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// square returns a 2x2 TGA.
func square(kind, depth, descriptor byte, body ...byte) []byte {
	return append([]byte{0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 0, 2, 0, depth, descriptor}, body...)
}

// mapped returns a 2x2 TGA with an id, whose two colours are entries 5 and 6.
func mapped(indices ...byte) []byte {
	file := square(1, 8, 32, append([]byte{'x', 3, 2, 1, 6, 5, 4}, indices...)...)
	copy(file, []byte{1, 1, 1, 5, 0, 2, 0, 24})
	return file
}

func greys(levels ...byte) (pix []byte) {
	for _, v := range levels {
		pix = append(pix, v, v, v, 255)
	}
	return pix
}

func four(pixel ...byte) []byte { return slices.Repeat(pixel, 4) }

// disowned adds an extension area that calls the fourth channel undefined.
func disowned(file []byte) []byte {
	area := make([]byte, 495)
	area[494] = 1
	return slices.Concat(file, area, []byte{byte(len(file)), 0, 0, 0, 0, 0, 0, 0}, []byte("TRUEVISION-XFILE.\x00"))
}

var tgaCases = map[string][2][]byte{
	"bottom up":            {square(3, 8, 0, 1, 2, 3, 4), greys(3, 4, 1, 2)},
	"top down":             {square(3, 8, 32, 1, 2, 3, 4), greys(1, 2, 3, 4)},
	"right to left":        {square(3, 8, 48, 1, 2, 3, 4), greys(2, 1, 4, 3)},
	"run across rows":      {square(11, 8, 32, 0x82, 7, 0, 9), greys(7, 7, 7, 9)},
	"literals, then a run": {square(11, 8, 32, 1, 5, 6, 0x81, 9), greys(5, 6, 9, 9)},
	"grey and alpha":       {square(3, 16, 8, four(7, 9)...), four(7, 7, 7, 9)},
	"16 bits":              {square(10, 16, 0, 0x83, 0x10, 0x7c), four(255, 0, 132, 255)},
	"16 bits, clear":       {square(10, 16, 1, 0x83, 0x10, 0x7c), four(255, 0, 132, 0)},
	"24 bits":              {square(2, 24, 0, four(1, 2, 3)...), four(3, 2, 1, 255)},
	"colour under alpha 0": {square(2, 32, 8, four(1, 2, 3, 0)...), four(3, 2, 1, 0)},
	"undeclared alpha":     {square(2, 32, 0, four(1, 2, 3, 4)...), four(3, 2, 1, 4)},
	"spare byte":           {square(2, 32, 0, four(1, 2, 3, 0)...), four(3, 2, 1, 255)},
	"disowned alpha":       {disowned(square(2, 32, 8, four(1, 2, 3, 4)...)), four(3, 2, 1, 255)},
	"palette":              {mapped(5, 6, 5, 6), slices.Repeat([]byte{1, 2, 3, 255, 4, 5, 6, 255}, 2)},
}

func TestReadsEveryKindOfTGA(t *testing.T) {
	for name, c := range tgaCases {
		got, err := Decode(t.Context(), "a.TGA", c[0])
		require.NoError(t, err, name)
		assert.Equal(t, c[1], got.Pix, name)
		for n := 0; n < len(c[0]) && name != "disowned alpha"; n++ {
			_, err = Decode(t.Context(), "a.tga", c[0][:n])
			assert.Regexp(t, "cut short|is empty", err, "%s, %d bytes", name, n)
		}
	}
	_, err := Decode(t.Context(), "a.tga", mapped(5, 6, 4, 7))
	assert.ErrorContains(t, err, "not in its palette")
	_, err = Decode(t.Context(), "a.tga", square(32, 24, 0))
	assert.ErrorContains(t, err, "type 32")
}

func FuzzTGA(f *testing.F) {
	for _, c := range tgaCases {
		f.Add(c[0])
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		size, err := tgaSize(data)
		if err != nil {
			return
		}
		require.LessOrEqual(t, size.X*size.Y, 64*len(data), "a short file may not claim much memory")
		if m, err := Decode(t.Context(), "a.tga", data); err == nil {
			require.Len(t, m.Pix, 4*size.X*size.Y)
		}
	})
}
