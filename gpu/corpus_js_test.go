package gpu

import (
	"errors"
	"os"
	"testing"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/loader"
)

// realSource reads the corpus from the server of the page, as e2e/webgl says.
func realSource(t *testing.T) loader.Source {
	address := os.Getenv("VFXATLAS_CORPUS")
	if address == "" {
		corpus.Skip(t, errors.New("no corpus of real art; set VFXATLAS_CORPUS to its folder"))
	}
	return loader.HTTP(address + "/atlases")
}
