package workbench

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

const manifest = "fx.manifest.json"

// withRate changes the first layer's rate, and nothing else.
func withRate(text, fps string) string {
	at := regexp.MustCompile(`"fps": ?(\d+)`).FindStringSubmatchIndex(text)
	return text[:at[2]] + fps + text[at[3]:]
}

func (b *bench) assertManifest(want string) {
	b.t.Helper()
	assert.Equal(b.t, strings.TrimSpace(want), strings.TrimSpace(b.read(manifest)))
}

func TestSaveChangesOnlyTheEditedValue(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		before := b.read(manifest)
		for _, fps := range []string{"24", "25"} { // the second comes before the watcher has seen the first
			b.SetRate(fps)
			b.press("Ctrl+S")
			b.assertManifest(withRate(before, fps))
			assert.Empty(t, b.Files().Dirty())
		}
		assert.Equal(t, 25.0, b.Selected().Clip.FPS)
		b.press("Ctrl+Z", "Ctrl+S")
		b.assertManifest(withRate(before, "24"))
	})
}

func TestSaveNeverOverwritesAChangeOnDisk(t *testing.T) {
	simulate(t, func(t *testing.T) {
		for _, noticed := range []bool{false, true} {
			b := open(t)
			b.SetRate("24")
			theirs := strings.Replace(b.read(manifest), "palette", "colours", 1)
			b.put(manifest, theirs)
			if noticed {
				b.await("the reload", func() bool { return b.Selected().Layer.Extra("colours") != nil })
				assert.Equal(t, 24.0, b.Selected().Clip.FPS, "edits outlive a reload")
			}
			b.press("Ctrl+S")
			require.Equal(t, AskConflict, b.Dialog.Kind)
			b.assertManifest(theirs)

			b.Accept()
			b.assertManifest(withRate(theirs, "24"))
			assert.Empty(t, b.Files().Dirty())
		}
	})
}

func TestConflictCanEndInDiscarding(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.SetRate("24")
		theirs := withRate(b.read(manifest), "5")
		b.put(manifest, theirs)
		b.press("Ctrl+S")
		b.Discard()
		b.assertManifest(theirs)
		b.await("their rate", func() bool { return b.Selected().Clip.FPS == 5 })
	})
}

func TestSaveKeepsEditsWhenTheFileIsBrokenOrGone(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.SetRate("24")
		b.put(manifest, "{")
		b.press("Ctrl+Q")
		b.Accept()
		assert.Contains(t, b.Notice.Text, "must be mended first")
		b.assertManifest("{")

		require.NoError(t, os.RemoveAll(b.dir))
		b.press("Ctrl+S")
		assert.NoDirExists(t, b.dir)
		assert.NotEmpty(t, b.Files().Dirty())
		assert.False(t, b.Quit)
	})
}

func TestClosingAsksOnlyAboutUnsavedEdits(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.RequestQuit()
		assert.True(t, b.Quit)

		for _, save := range []bool{true, false} {
			b = open(t)
			want := b.read(manifest)
			b.SetRate("24")
			b.RequestQuit()
			require.False(t, b.Quit)
			if save {
				want = withRate(want, "24")
				b.Accept()
			} else {
				b.Discard()
			}
			assert.True(t, b.Quit)
			b.assertManifest(want)
		}
	})
}

func TestOpeningAsksAboutUnsavedEdits(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.SetRate("24")
		b.Open("")
		b.await("the question", func() bool { return b.Dialog.Kind == AskUnsaved })
		b.Discard()
		b.settle()
		assert.Contains(t, b.ids(), "explosion")

		b.SetRate("24")
		b.press("Ctrl+S")
		assert.Contains(t, b.Notice.Text, "only a preview")
	})
}

func TestExportSparesSourcesAndAsksBeforeReplacing(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.Scrub(2)
		b.press("Ctrl+E")
		b.Dialog.SetExportKind(render.GIF)
		assert.Equal(t, "boom.gif", filepath.Base(b.Dialog.Path))
		b.Dialog.SetExportKind(render.Still)

		b.Dialog.Path = filepath.Join(b.dir, "fx", "shield.png")
		b.Accept()
		assert.Contains(t, b.Notice.Text, "is being read")

		b.put("old.png", "old")
		b.Dialog.Path = filepath.Join(b.dir, "old.png")
		b.Accept()
		require.Empty(t, b.Export.Pending)
		b.Accept()
		require.Len(t, b.Export.Pending, 1)
		assert.Equal(t, 200*ms, b.Export.Pending[0].Moment.Age)
	})
}

func TestOneFileThatCannotBeSavedHoldsUpNoOther(t *testing.T) {
	simulate(t, func(t *testing.T) {
		dir := fixture.Write(t, t.TempDir(), fixture.Atlas("a", fixture.Layer{ID: "locked"}))
		b := openAt(t, fixture.Write(t, dir, fixture.Atlas("fx", effects()...)))
		require.NoError(t, os.Chmod(filepath.Join(dir, "a.manifest.json"), 0o444))
		before := b.read(manifest)
		b.SetRate("24")
		b.press("Down")
		b.SetRate("24")
		b.press("Ctrl+S")
		assert.Contains(t, b.Notice.Text, "read-only")
		b.assertManifest(withRate(before, "24"))
		b.press("Up", "R")
		assert.Empty(t, b.Files().Dirty())
	})
}

func TestAClashIsNamedAndUndoReturnsToTheFile(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.SetRate("33")
		b.put(manifest, withRate(b.read(manifest), "99"))
		b.await("the reload", func() bool { return b.Documents[0].base.Layers[0].FPS == 99 })
		b.press("Ctrl+S")
		assert.Equal(t, []string{"boom: Rate is 99 on disk, and 33 here"}, b.Dialog.Clashes)
		b.Cancel()
		b.press("Ctrl+Z")
		assert.Equal(t, 99.0, b.Selected().Clip.FPS)
		assert.Empty(t, b.Files().Dirty())
	})
}
