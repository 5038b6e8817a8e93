package host

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestAWindowFitsWithItsFrame(t *testing.T) {
	// Windows at 150% on a screen of 1920x1080, above its task bar.
	frame, area := image.Rect(-11, -45, 11, 11), image.Rect(0, 0, 1920, 1008)
	for wanted, want := range map[image.Rectangle]image.Rectangle{
		image.Rect(49, 83, 49+1920, 83+1080): image.Rect(11, 45, 1909, 997),
		image.Rect(1500, 0, 2300, 600):       image.Rect(1109, 45, 1909, 645),
		image.Rect(100, 100, 900, 700):       image.Rect(100, 100, 900, 700),
	} {
		assert.Equal(t, want, place(wanted, frame, area))
		left := image.Pt(-1920, 0)
		assert.Equal(t, want.Add(left), place(wanted.Add(left), frame, area.Add(left)), "on a second monitor")
		assert.Equal(t, wanted, place(wanted, frame, image.Rectangle{}))
	}
}
