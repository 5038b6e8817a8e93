package xtest

import (
	"encoding/binary"
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestProgramsRunOnTheTestsOwnDisplay(t *testing.T) {
	display, other := Start(t, 320, 200), Start(t, 64, 48)
	assert.Equal(t, "64 48", other.Do("getdisplaygeometry"))
	assert.Equal(t, image.Rect(0, 0, 320, 200), display.Screenshot().Rect)

	brief := display.Run("xdotool", "getdisplaygeometry")
	assert.Zero(t, brief.Wait())
	assert.True(t, brief.Exited())
	assert.Equal(t, "320 200\n", brief.Output())
}

func TestProgramsEndWithTheTest(t *testing.T) {
	sleeper := &Process{done: make(chan struct{})}
	started := false
	t.Run("inner", func(t *testing.T) {
		sleeper, started = Start(t, 64, 48).Run("sleep", "600"), true
		assert.False(t, sleeper.Exited())
	})
	assert.Equal(t, started, sleeper.Exited())
}

func TestDecodeXWD(t *testing.T) {
	header := xwdHeader{Size: 80, Version: 7, Width: 1, Height: 2, BitsPerPixel: 32, BytesPerLine: 8,
		Masks: [3]uint32{0xff0000, 0xff00, 0xff}, Colors: 1}
	data, err := binary.Append(nil, binary.BigEndian, header)
	require.NoError(t, err)
	data = append(append(data, make([]byte, 12)...), 3, 2, 1, 0, 9, 9, 9, 9, 6, 5, 4, 0, 9, 9, 9, 9)

	picture, err := decodeXWD(data)
	require.NoError(t, err)
	assert.Equal(t, color.RGBA{1, 2, 3, 255}, picture.At(0, 0))
	assert.Equal(t, color.RGBA{4, 5, 6, 255}, picture.At(0, 1))
	_, err = decodeXWD(data[:len(data)-1])
	assert.ErrorContains(t, err, "no whole XWD file")
}
