package main

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestABrokenAtlasIsNotExported(t *testing.T) {
	files := fixture.Atlas("fx", fixture.Layer{ID: "a"})
	delete(files, "fx/a.png")
	site := filepath.Join(t.TempDir(), "site")
	var out strings.Builder
	assert.Equal(t, 1, run(t.Context(), []string{"serve", fixture.Write(t, t.TempDir(), files), "--export", site}, &out, &out))
	assert.Contains(t, out.String(), "a.png")
	assert.NoDirExists(t, site)
}
