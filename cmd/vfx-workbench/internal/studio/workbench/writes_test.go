package workbench

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWritesToAnAtlasTakeTurns(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.SetRate("12")
		release := holdLock(t, b.dir)
		b.press("Down", "Ctrl+D")
		b.Accept()
		b.press("F2")
		b.Dialog.Name.ID = "c"
		b.Accept()
		b.press("Ctrl+S")
		require.Len(t, b.Jobs.Running(), 1)

		picture := filepath.Join(t.TempDir(), "out.png")
		b.Export.Finish(Export{file: picture}, func() ([]byte, error) { return []byte("picture"), nil })
		b.await("an export, which need not wait", func() bool { return b.Notice.Text == "Exported "+picture })

		release()
		b.succeed()
		assert.Equal(t, NoDialog, b.Dialog.Kind, "neither change is a conflict")
		layers := b.layers()
		assert.Equal(t, []any{12.0, "c", "b_2"}, []any{layers[0].FPS, layers[1].ComponentID, layers[2].ComponentID})
	})
}
