package imagefile

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzGIFAndWebP(f *testing.F) {
	for _, name := range []string{"animated.webp", "lossy-alpha.webp", "lossy.webp", "ramp.webp"} {
		data, err := os.ReadFile("testdata/" + name)
		require.NoError(f, err)
		f.Add(data)
	}
	f.Add(animation(f, 3, 4, 1, 2, 3))
	f.Fuzz(func(t *testing.T, data []byte) {
		size, err := Measure("a", data)
		if err != nil || size.X*size.Y > 1<<16 || !isGIF(data) && string(data[:4]) != "RIFF" {
			return
		}

		if m, err := Decode(t.Context(), "a", data); err == nil {
			require.Len(t, m.Pix, 4*size.X*size.Y)
		}
		a, err := OpenGIF(size, data)
		if err != nil {
			return
		}
		for i := range a.Durations {
			if m, err := a.Frame(t.Context(), i, Light{}); err == nil {
				require.Len(t, m.Pix, 4*size.X*size.Y)
			}
		}
	})
}
