package assets

import (
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/loader"
)

func TestAFailedReadNamesItsFile(t *testing.T) {
	_, err := ReadWhole(t.Context(), loader.FS(fstest.MapFS{"a.png": {Mode: os.ModeDir}}), "a.png")
	assert.Regexp(t, `^a\.png: `, err)
}
