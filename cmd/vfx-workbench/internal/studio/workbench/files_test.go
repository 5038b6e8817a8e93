package workbench

import (
	"context"
	"errors"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/chooser"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/prefs"
)

// answer presses keys, and has the system's dialog give a path. It returns what that was asked.
func (b *bench) answer(path string, err error, act func()) (asked chooser.Request) {
	b.Chooser = func(_ context.Context, r chooser.Request) (string, error) {
		asked = r
		return path, err
	}
	act()
	b.rest()
	return asked
}

func TestSystemsDialogsOpenExportAndChooseFolders(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.Remember(filepath.Join(t.TempDir(), "prefs.json"))
		atlas, project := b.dir, filepath.Dir(b.dir)
		b.answer("", nil, func() { b.press("Ctrl+O") })
		assert.Equal(t, []any{atlas, NoDialog}, []any{b.Location, b.Dialog.Kind}, "cancelled")

		picture := filepath.Join(project, "out.png")
		asked := b.answer(picture, nil, func() { b.press("Ctrl+E"); b.Accept() })
		assert.Equal(t, []any{chooser.NewFile, "a.png"}, []any{asked.Kind, asked.Name})
		require.Len(t, b.Export.Pending, 1)
		assert.Equal(t, picture, b.Export.Pending[0].file)

		asked = b.answer(filepath.Join(project, "a"), nil, func() { b.press("Ctrl+Shift+O") })
		assert.Equal(t, []any{chooser.Folder, project}, []any{asked.Kind, asked.Dir})
		require.Equal(t, atlas, b.BakeForm().Root, "art goes to the atlas that was open")
		b.answer(project, nil, func() { b.press("Ctrl+J") })
		assert.Equal(t, project, b.BakeForm().Root)

		b.answer(atlas, nil, func() { b.press("Ctrl+O") })
		b.Close()
		assert.Equal(t, []string{atlas, filepath.Join(project, "a")}, prefs.Read(b.prefsFile).Recent)
	})
}

func TestPathIsTypedWhereNoDialogWorks(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.press("Ctrl+O")
		assert.Equal(t, AskOpen, b.Dialog.Kind)
		b.Cancel()
		b.answer("", errors.New("no display"), func() { b.press("Ctrl+O") })
		assert.Equal(t, AskOpen, b.Dialog.Kind)
		assert.Equal(t, "no display; type the path instead", b.Notice.Text)
	})
}

func TestWindowGoesOnWhileADialogIsOpen(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.Chooser = func(ctx context.Context, _ chooser.Request) (string, error) {
			<-ctx.Done()
			return "", ctx.Err()
		}
		b.press("Ctrl+O", "Down", "Ctrl+O")
		assert.Equal(t, "flämme", b.Selected().ID)
		assert.Len(t, b.Jobs.Running(), 1)
		b.press("Ctrl+.")
		b.succeed()
	})
}

func TestRecentAddressKeepsNoSecret(t *testing.T) {
	assert.Equal(t, "https://example.com/fx.manifest.json", placeOf("https://me:word@example.com/fx.manifest.json?token=1"))
}

func TestArtIsOfferedTheAtlasThatArtLastWentTo(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openFrames(t, 2)
		frames, file, root := b.dir, filepath.Join(t.TempDir(), "window.json"), filepath.Join(t.TempDir(), "vfx")
		b.Remember(file)
		b.BakeForm().Root, b.BakeForm().Category = root, "magic"
		b.bakeAsPreviewed("magic/blob")
		b.Close()

		next := &bench{New(func() {}), t, frames}
		t.Cleanup(next.Close)
		next.Remember(file)
		next.Open(frames)
		next.succeed()
		assert.Equal(t, []string{root, "magic"}, []string{next.BakeForm().Root, next.BakeForm().Category})
	})
}

func TestMistypedPathComesBackToBeCorrected(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := open(t)
		b.press("Ctrl+L")
		b.Dialog.Path += "x"
		b.Accept()
		b.rest()
		assert.True(t, b.Notice.Bad)
		assert.Equal(t, []any{AskOpen, b.dir + "x"}, []any{b.Dialog.Kind, b.Dialog.Path})
	})
}
