package webgl

import (
	"image"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/loader"
)

func TestScenesAgreeWithDesktopGL(t *testing.T) {
	for name, got := range drawScenes(t, loader.HTTP("atlases")) {
		want := &image.RGBA{Pix: []byte(get(t, loader.HTTP("desktop"), name)), Stride: got.Stride, Rect: got.Rect}
		assert.Len(t, want.Pix, len(got.Pix))
		most, at := gltest.Difference(t, want, got)
		t.Logf("%s differs by at most %d", name, most)
		allowed := 2
		if strings.HasSuffix(name, "mipmaps-true") { // two levels' filtering differs by just over 2, and is then rounded
			allowed = 3
		}
		assert.LessOrEqual(t, most, allowed, "%s at %v: desktop %v, WebGL %v", name, at, want.At(at.X, at.Y), got.At(at.X, at.Y))
	}
}
