package workbench

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryActionHasAKeyOfItsOwn(t *testing.T) {
	owner := map[string]string{}
	for _, a := range Actions {
		assert.NotEmpty(t, a.Keys, a.ID)
		for _, key := range a.Keys {
			assert.Empty(t, owner[key], "%q is also the key of %s", key, a.ID)
			owner[key] = a.ID
		}
	}
}

func TestEveryActionIsSafeWithNothingOpen(t *testing.T) {
	for _, a := range Actions {
		w := New(func() {})
		assert.NotPanics(t, func() { w.Do(a.ID) }, a.ID)
		w.Close()
	}
}

func TestKeysAreWrittenForPeople(t *testing.T) {
	for id, want := range map[string]string{"play": "Space", "pan": "Ctrl+Arrows", "fit": "F", Blend.Name: "Shift+B", "save": "Ctrl+S"} {
		assert.Equal(t, want, ActionByID(id).Key())
	}
}

func TestABrowserIsOfferedNothingThatNeedsADisk(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.Platform.Download = func(string, []byte) {}
		for _, id := range []string{"bake", "ship", "bake-stale", "auto-bake", "rename", "duplicate", "move", "remove", "recent"} {
			assert.False(t, b.Can(ActionByID(id)), id)
			b.Do(id)
			assert.Equal(t, []any{NoTask, NoDialog, 0, ""}, []any{b.Task, b.Dialog.Kind, len(b.Jobs.Running()), b.Menu}, id)
		}
		for _, id := range []string{"compare", "other", "hold", "anchor-add"} {
			assert.True(t, b.Can(ActionByID(id)), id)
		}
	})
}
