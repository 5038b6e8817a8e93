package guarded

import (
	"io"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/advice"
	"github.com/vfxatlas/vfxatlas/loader"
)

func TestAFailedReadNamesItsFile(t *testing.T) {
	_, err := Image.Source(t.Context(), loader.FS(fstest.MapFS{"a.png": {Mode: os.ModeDir}}), "a.png")
	assert.Regexp(t, `^a\.png: `, err)
}

func TestTheLimitHoldsWhateverAFileStates(t *testing.T) {
	r := Reader{4, advice.Textf("shorten it")}
	for name, open := range map[string]func(string) io.Reader{
		"sized":   func(text string) io.Reader { return strings.NewReader(text) },
		"unsized": func(text string) io.Reader { return iotest.OneByteReader(strings.NewReader(text)) },
	} {
		data, err := r.Rest(name, open("four"))
		assert.NoError(t, err)
		assert.Equal(t, "four", string(data))
		_, err = r.Rest(name, open("seven"))
		assert.EqualError(t, err, name+" is larger than the limit of 4 bytes; shorten it")
	}
}

func TestAPipeIsNotOpened(t *testing.T) {
	_, err := Image.FS(fstest.MapFS{"a.png": {Mode: os.ModeNamedPipe}}, "a.png")
	assert.ErrorContains(t, err, "a.png is not a regular file")
}
