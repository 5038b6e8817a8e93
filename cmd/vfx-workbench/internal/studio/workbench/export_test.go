package workbench

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestExportSparesBakedArt(t *testing.T) {
	simulate(t, func(t *testing.T) {
		layer := fixture.Layer{ID: "a", Fields: fields{"bakedFrom": fields{"paths": []string{"gone.png", "f1.png"}}}}
		b := openAt(t, fixture.Write(t, t.TempDir(), fixture.Atlas("fx", layer)))
		b.put("f1.png", "art")
		b.press("Ctrl+E")
		b.Dialog.Path = filepath.Join(b.dir, "f1.png")
		b.Accept()
		b.Accept()
		assert.Contains(t, b.Notice.Text, "fx/a was baked from")
		assert.Empty(t, b.Export.Pending)
	})
}
