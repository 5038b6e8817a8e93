package bakestamp

import (
	"bytes"
	"image"
	"image/png"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAStampedFileIsStillAPNG(t *testing.T) {
	const stamp = "0123456789abcdef"
	var plain bytes.Buffer
	require.NoError(t, png.Encode(&plain, image.NewGray(image.Rect(0, 0, 3, 2))))
	stamped := Add(plain.Bytes(), stamp)
	m, err := png.Decode(bytes.NewReader(stamped))
	require.NoError(t, err)
	assert.Equal(t, image.Pt(3, 2), m.Bounds().Size())
	assert.Equal(t, stamp, Read(stamped))

	assert.False(t, Contradicts(stamped, `{"image":"`+stamp+`"}`))
	assert.True(t, Contradicts(stamped, `{"image":"fedcba9876543210"}`))
	assert.False(t, Contradicts(stamped, ""), "the clip has no record")
	assert.False(t, Contradicts(plain.Bytes(), `{}`), "the image has no stamp")

	for cut := range HeadSize {
		assert.Empty(t, Read(stamped[:cut]))
	}
	stamped[stampAt]++
	assert.Empty(t, Read(stamped), "a damaged stamp is none")
}
