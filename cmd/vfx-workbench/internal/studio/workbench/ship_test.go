package workbench

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/diff"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/footprint"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/store"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/prefs"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestShipmentIsSeenAndComparedBeforeItIsWritten(t *testing.T) {
	corpus.Long(t)
	simulate(t, func(t *testing.T) {
		b := openBaked(t, fixture.Noise(64, 64, 1), fixture.Noise(64, 64, 2))
		b.Remember(filepath.Join(t.TempDir(), "prefs.json"))
		b.press("Ctrl+Shift+E", "5")
		s := &b.Ship
		s.ToggleCodec(atlasformat.BC3)
		s.How.Goal, s.How.Budget = ByBudget, "0,008 MiB"
		b.rest()
		require.NoError(t, s.Shipment.Err)
		result := s.Shipment.Value.Results[0]
		assert.LessOrEqual(t, result.Memory(footprint.Form{Codec: atlasformat.BC7, Mipmaps: true}), int64(8388))
		assert.Less(t, result.Clips[0].Scale, 1.0)
		assert.Equal(t, Reference{Shipped, atlasformat.BC7}, b.Compare.Reference())
		figure := b.Compare.Result.Value.Figure
		assert.Equal(t, result.Clips[0].Quality[1].String(), figure)
		assert.NoDirExists(t, s.How.Folder)

		b.SetRate("12")
		b.press("Ctrl+Enter")
		require.Equal(t, AskUnsaved, b.Dialog.Kind)
		b.Accept()
		b.await("the files", func() bool { return len(b.Prefs.Shipping) > 0 })
		assert.Equal(t, 12.0, (&bench{t: t, dir: b.dir + "-shipped"}).layers()[0].FPS)
		assert.Equal(t, figure, b.figureOfDiff(s.How.Folder, 0, diff.Options{Codec: atlasformat.BC7}))

		b.Close()
		again := openAt(t, b.dir)
		again.Remember(b.prefsFile)
		again.press("5")
		again.rest()
		assert.Equal(t, figure, again.Compare.Result.Value.Figure, "the next run knows where it was shipped")
		again.press("Ctrl+Shift+E")
		assert.Equal(t, s.How, again.Ship.How)
	})
}

func TestShipmentThatCannotBeMadeSaysWhy(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.press("Ctrl+Shift+E")
		s, before := &b.Ship, b.read(manifest)
		complaint := func() string {
			b.press("Ctrl+Enter")
			b.rest()
			require.True(t, b.Notice.Bad)
			return b.Notice.Text
		}
		s.How.Quality = "good"
		assert.Contains(t, complaint(), "is no quality")
		s.How.Goal, s.How.Budget = ByBudget, "0.001"
		assert.Contains(t, complaint(), "raise Budget")
		s.How.Goal, s.How.Folder = FullSize, b.dir
		assert.Contains(t, complaint(), "give Folder a folder of its own")
		assert.Equal(t, before, b.read(manifest))

		s.How.Folder, s.How.Linear = t.TempDir(), true
		b.press("5")
		b.rest()
		assert.NoError(t, s.Shipment.Err)
		assert.NoError(t, b.Compare.Result.Err, "blocks for a linear host can be shown")
		files, _ := os.ReadDir(s.How.Folder)
		assert.Empty(t, files, "a Write that failed is not kept for later")
	})
}

func TestShippingOverAnEditedCopyAsksFirst(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.press("Ctrl+Shift+E")
		b.Ship.How.Folder = t.TempDir()
		b.press("Ctrl+Enter")
		b.succeed()
		file := filepath.Join(b.Ship.How.Folder, manifest)
		shipped, _ := os.ReadFile(file)
		edited := bytes.Replace(shipped, []byte("{"), []byte(`{"mine": 1,`), 1)
		require.NoError(t, os.WriteFile(file, edited, 0o666))

		b.press("Ctrl+Enter")
		b.await("the question", func() bool { return b.Dialog.Kind == AskForce })
		assert.True(t, store.Holds(file, edited))
		b.Accept()
		b.succeed()
		assert.True(t, store.Holds(file, shipped))
	})
}

func TestWriteWaitsForABakeAndOutlastsItsPanel(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.press("Ctrl+Shift+E")
		b.rest()
		b.enlarge()
		b.press("F5", "Ctrl+Enter", "Esc")
		require.Equal(t, NoTask, b.Task)
		b.await("the files", func() bool { return len(b.Prefs.Shipping) > 0 })
		assert.Equal(t, 5, (&bench{t: t, dir: b.dir + "-shipped"}).layers()[0].FrameCount)
	})
}

func TestWriteThatIsOvertakenSaysSo(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.press("Ctrl+Shift+E", "Ctrl+Enter")
		b.Show("", nil)
		b.rest()
		assert.Contains(t, b.Notice.Text, "nothing was shipped")
		assert.NoDirExists(t, b.dir+"-shipped")
	})
}

func TestBudgetMeansWhatItDoesOnTheCommandLineAndWhenRemembered(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		budget := func() int64 {
			o, err := b.Ship.key().options()
			require.NoError(t, err)
			return o.Budget
		}
		b.Prefs.Shipped(b.place, prefs.Shipping{Folder: t.TempDir(), Goal: ByBudget, Budget: "5000"})
		b.press("Ctrl+Shift+E")
		assert.Equal(t, int64(5000<<20), budget(), "a bare number in the file")
		for text, want := range map[string]int64{"16": 16 << 20, "2MB": 2e6, "500000": 500_000} {
			b.Ship.How.Budget = text
			assert.Equal(t, want, budget(), text)
			b.press("Ctrl+Enter")
			b.succeed()
			b.Open(b.dir)
			b.rest()
			b.press("Ctrl+Shift+E")
			assert.Equal(t, want, budget(), "%s, remembered", text)
		}
	})
}

func TestAClipsOwnShippingShowsAtOnceAndIsSavedWithIt(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t, fixture.Noise(32, 32, 1), fixture.Noise(32, 32, 2))
		b.press("Ctrl+Shift+E")
		b.Ship.How.Codecs, b.Ship.How.Quality = nil, "3"
		scale := func() float64 {
			b.rest()
			require.NoError(t, b.Ship.Shipment.Err)
			return b.Ship.Shipment.Value.Results[0].Clips[0].Scale
		}
		small := scale()
		require.Less(t, small, 0.75)
		assert.ErrorContains(t, b.Selected().SetOwnShipping("", "2"), "at most 1")
		require.NoError(t, b.Selected().SetOwnShipping(" ", "0,75"))
		assert.Equal(t, 0.75, scale())
		assert.True(t, b.Ship.HasAllEdits())
		b.press("Ctrl+Z")
		assert.Equal(t, small, scale())

		require.NoError(t, b.Selected().SetOwnShipping("60 dB", ""))
		b.press("Ctrl+S")
		assert.Equal(t, 1.0, scale())
		assert.Equal(t, atlasformat.Ship{Quality: 60}, b.layers()[0].Ship)
	})
}
