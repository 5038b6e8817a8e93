package workbench

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestFilterIgnoresCaseAndAccentsAndKeepsTheSelection(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.press("Down", "Down")
		b.SetFilter("FX flamm")
		assert.Equal(t, []string{"flämme"}, b.ids())
		assert.Equal(t, "flämme", b.Selected().ID)
		b.SetFilter("")
		assert.Equal(t, "shield", b.Selected().ID)
	})
}

func TestReloadKeepsSelectionAndTime(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.press("Down")
		b.Scrub(2)
		layers := effects()
		slices.Reverse(layers)
		writeFiles(t, b.dir, fixture.Atlas("fx", append([]fixture.Layer{{ID: "new"}}, layers...)...))
		b.await("the new layer", func() bool { return len(b.Items()) == 4 })
		assert.Equal(t, "flämme", b.Selected().ID)
		assert.Equal(t, 2, b.frame())
	})
}

func TestBreakageKeepsTheLastGoodAtlasAndRecovers(t *testing.T) {
	for name, breakIt := range map[string]func(*bench){
		"half-written PNG": func(b *bench) { b.put("fx/boom.png", b.read("fx/boom.png")[:200]) },
		"broken manifest":  func(b *bench) { b.put("fx.manifest.json", "{") },
		"deleted folder":   func(b *bench) { require.NoError(b.t, os.RemoveAll(b.dir)) },
	} {
		t.Run(name, func(t *testing.T) {
			simulate(t, func(t *testing.T) {
				b := open(t)
				d := b.Documents[0]
				shown := d.Shown
				breakIt(b)
				b.await("the error", func() bool { return d.Err != nil })
				assert.Same(t, shown, d.Shown)
				assert.False(t, d.Loading)
				assert.Len(t, b.Items(), 3)

				writeFiles(t, b.dir, fixture.Atlas("fx", effects()...))
				b.await("recovery", func() bool { return d.Err == nil && d.Shown != shown })
				assert.NoError(t, b.Selected().Err)
			})
		})
	}
}

func TestBrokenLayerIsMarkedAndTheRestPlay(t *testing.T) {
	simulate(t, func(t *testing.T) {
		files := fixture.Atlas("fx", effects()...)
		delete(files, "fx/boom.png")
		b := openAt(t, fixture.Write(t, t.TempDir(), files))
		assert.Nil(t, b.Items()[0].Clip)
		assert.ErrorContains(t, b.Items()[0].Err, "boom.png")
		assert.NotNil(t, b.Items()[1].Clip)

		writeFiles(t, b.dir, fixture.Atlas("fx", effects()...))
		b.await("the layer", func() bool { return b.Items()[0].Clip != nil })
	})
}

func TestCategoriesComeAndGo(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		writeFiles(t, b.dir, fixture.Atlas("more", fixture.Layer{ID: "late"}))
		b.await("the category", func() bool { return slices.Contains(b.ids(), "late") })
		require.NoError(t, os.Remove(filepath.Join(b.dir, "more.manifest.json")))
		b.await("its going", func() bool { return len(b.Documents) == 1 })
	})
}

func TestDroppingWhatCannotOpenChangesNothing(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.put("notes.txt", "hello")
		for _, name := range []string{"notes.txt", "missing"} {
			b.Notice = Notice{}
			b.Drop([]string{filepath.Join(b.dir, name)})
			b.await("the refusal", func() bool { return b.Notice.Bad })
			assert.Contains(t, b.Notice.Text, name)
			assert.Len(t, b.Items(), 3)
		}
	})
}

func TestBareImageIsCutInTheWindow(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.put("sheet.png", string(fixture.PNG(fixture.Noise(32, 12, 1))))
		b.Open(filepath.Join(b.dir, "sheet.png"))
		b.await("the image", func() bool { return b.Selected().ID == "sheet" })
		assert.Equal(t, Large, b.View)

		require.NoError(t, b.Cutter().Set(setting.Grid, "5x3"))
		require.NoError(t, b.Cutter().Set(setting.Frames, "14"))
		b.settle()
		clip := b.Documents[0].Shown.Clips[0]
		assert.Equal(t, []int{7, 4, 14}, []int{clip.Width, clip.Height, len(clip.Frames)})

		assert.Error(t, b.Cutter().Set(setting.Frames, "16"))
		assert.Len(t, b.Selected().Clip.Frames, 14)
	})
}
