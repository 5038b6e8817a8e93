//go:build !js

package gpu

import (
	"os"
	"testing"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/loader"
)

func realSource(t *testing.T) loader.Source { return loader.FS(os.DirFS(corpus.Path(t, "atlases"))) }
