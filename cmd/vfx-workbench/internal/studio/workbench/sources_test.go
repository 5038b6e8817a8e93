package workbench

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func (b *bench) awaitStale(n int) {
	b.t.Helper()
	b.await("the marks", func() bool { return len(b.Documents.Stale()) == n })
}

func TestChangedArtIsMarkedAndBakedByKey(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.press("F5")
		b.succeed()
		assert.Equal(t, "Every clip is up to date.", b.Notice.Text)

		before, untouched := b.read("fx/b.png"), b.read("fx/a.png")
		b.repaint("b", blob(9))
		b.awaitStale(1)
		assert.Equal(t, "../b has changed since it was baked", b.Items()[1].Stale)
		assert.Equal(t, before, b.read("fx/b.png"))

		require.NoError(t, os.RemoveAll(filepath.Join(b.dir, "../a")), "art that is absent is no fault")
		b.press("F5")
		b.succeed()
		b.awaitStale(0)
		assert.NotEqual(t, before, b.read("fx/b.png"))
		assert.Equal(t, untouched, b.read("fx/a.png"))
	})
}

func TestSwitchBakesArtAsItChanges(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		before := b.read("fx/a.png")
		b.press("Shift+F5")
		b.put("../a/f0.png", "half a file")
		b.await("the failure", func() bool { return b.Notice.Bad })
		assert.Contains(t, b.Notice.Text, "f0.png")
		b.Update(b.now)
		assert.Empty(t, b.Jobs.Running(), "it is not tried again until the art changes")

		b.repaint("a", blob(9))
		b.await("the bake", func() bool { return b.read("fx/a.png") != before })
		b.awaitStale(0)
	})
}

func TestRetouchedImageIsBakedOverOnlyAfterAQuestion(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		baked, retouched := b.read("fx/a.png"), string(fixture.PNG(fixture.Noise(128, 128, 1)))
		b.put("fx/a.png", retouched)
		b.press("F5")
		b.succeed()
		assert.Equal(t, retouched, b.read("fx/a.png"))
		b.press("Ctrl+K", "Ctrl+Enter")
		b.succeed()
		assert.Contains(t, b.Notice.Text, "has been retouched since it was baked, and stays as it is; to start afresh, delete it")
		assert.Equal(t, retouched, b.read("fx/a.png"))

		b.repaint("a", blob(9))
		b.press("F5")
		b.rest()
		assert.Contains(t, b.Notice.Text, "would be lost; to replace it, bake the clip from its Bake panel")
		for _, answer := range []func(){b.Cancel, b.Accept} {
			assert.Equal(t, retouched, b.read("fx/a.png"))
			if b.Task != BakeTask {
				b.press("Ctrl+K")
			}
			b.press("Ctrl+Enter")
			b.await("the question", func() bool { return b.Dialog.Kind == AskForce })
			assert.Equal(t, "a.png", filepath.Base(b.Dialog.Loss.File))
			answer()
			b.succeed()
		}
		assert.NotContains(t, []string{baked, retouched}, b.read("fx/a.png"))
	})
}

func TestClosingWaitsForABakeUnlessItFailsOrIsAskedTwice(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.put("../a/f0.png", "half a file")
		b.press("Ctrl+K", "Ctrl+Enter", "Ctrl+Q")
		b.rest()
		require.False(t, b.Quit, "the failure must be read")

		b.enlarge()
		b.press("F5", "Ctrl+Q")
		require.False(t, b.Quit)
		b.await("the end", func() bool { return b.Quit })
		assert.Equal(t, 5, b.layers()[0].FrameCount)

		b.Quit = false
		b.press("F5", "Ctrl+Q", "Ctrl+Q")
		assert.True(t, b.Quit)
	})
}
