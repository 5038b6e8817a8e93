package check

import (
	"encoding/binary"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func withGamma(png []byte, gamma uint32) []byte {
	return fixture.WithChunk(png, "gAMA", binary.BigEndian.AppendUint32(nil, gamma))
}

func TestColorProfile(t *testing.T) {
	with := func(gamma uint32) []Finding {
		files := fixture.Atlas("cat", sound("fx", nil))
		files["cat/fx.png"].Data = withGamma(files["cat/fx.png"].Data, gamma)
		return onDisk(t, files, Options{})
	}
	assert.Equal(t, "fx", only(t, with(100000), "color-profile", "a gamma of 1 (gAMA)").Clip)
	assert.Empty(t, with(45455))
}
