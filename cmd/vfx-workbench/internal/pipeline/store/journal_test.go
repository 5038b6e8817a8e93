package store

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/guarded"
)

var (
	oldFiles = tree{"a/image": "old", "a/page": "same", "gone/stale": "x", "list": "old"}
	newFiles = tree{"a/image": "new", "a/page": "same", "b/c/added": "new", "list": "new"}
)

// everyKindOfStep changes oldFiles into newFiles.
func everyKindOfStep(ctx context.Context, t *testing.T, root string) error {
	c, err := Begin(ctx, root, Guard{})
	require.NoError(t, err)
	defer c.Close()
	_, err = c.Read("list", guarded.Metadata)
	require.NoError(t, err)
	require.NoError(t, c.Remove("a/page"))
	for _, name := range []string{"a/image", "b/c/added", "list", "a/page"} {
		require.NoError(t, c.Write(name, []byte(newFiles[name]), Own))
	}
	require.NoError(t, c.Remove("gone/stale"))
	_, err = c.Commit(ctx)
	return err
}

// killedAtEachStep returns the states that work passes through.
func killedAtEachStep(t *testing.T, files tree, work func(ctx context.Context, root string)) (states []tree) {
	root := plant(t, files)
	work(Observe(t.Context(), func() { states = append(states, read(t, root)) }), root)
	return states
}

func afterSettling(t *testing.T, files tree) tree {
	root := plant(t, files)
	require.NoError(t, Settle(t.Context(), root))
	after := read(t, root)
	if after["b/c/added"] == "" {
		assert.NoDirExists(t, filepath.Join(root, "b"))
	}
	return after
}

func changeStates(t *testing.T) []tree {
	states := killedAtEachStep(t, oldFiles, func(ctx context.Context, root string) { require.NoError(t, everyKindOfStep(ctx, t, root)) })
	require.Greater(t, len(states), 10)
	return states
}

// settlingStates returns a state, and all that a second kill could leave while it is being settled.
func settlingStates(t *testing.T, state tree) []tree {
	return append(killedAtEachStep(t, state, func(ctx context.Context, root string) { require.NoError(t, Settle(ctx, root)) }), state)
}

func TestAKilledChangeIsFinishedOrUndone(t *testing.T) {
	for step, state := range changeStates(t) {
		want := oldFiles
		if strings.Contains(state[journalName], string(landing)) {
			want = newFiles
		}
		for _, again := range settlingStates(t, state) {
			assert.Equal(t, want, afterSettling(t, again), "step %d", step)
		}
	}
}

func TestAnEditAfterAKillIsKept(t *testing.T) {
	for step, state := range changeStates(t) {
		want := maps.Clone(oldFiles)
		if state["list"] == "new" {
			want = maps.Clone(newFiles)
		}
		state["list"], want["list"] = "edited", "edited"
		for _, again := range settlingStates(t, state) {
			assert.Equal(t, want, afterSettling(t, again), "step %d", step)
		}
	}
}

func TestACheckoutAfterAKillIsNotMixedWithTheChange(t *testing.T) {
	for step, state := range changeStates(t) {
		maps.Copy(state, oldFiles)
		got := afterSettling(t, state)
		assert.Equal(t, got["list"], got["a/image"], "step %d", step)
		assert.Equal(t, "same", got["a/page"], "step %d", step)
	}
}

func TestAnEditAtAnyStepIsKept(t *testing.T) {
	for at := range len(changeStates(t)) {
		root, step, landed := plant(t, oldFiles), 0, false
		err := everyKindOfStep(Observe(t.Context(), func() {
			if step++; step == at+1 {
				landed = read(t, root)["list"] == "new"
				require.NoError(t, os.WriteFile(filepath.Join(root, "list"), []byte("edited"), 0o666))
			}
		}), t, root)
		want := maps.Clone(newFiles)
		if !landed {
			require.ErrorIs(t, err, ErrChanged)
			want = maps.Clone(oldFiles)
		}
		want["list"] = "edited"
		assert.Equal(t, want, read(t, root), "step %d", at)
	}
}

func TestAJournalThatIsCutShortOrJunkHarmsNothing(t *testing.T) {
	for _, state := range changeStates(t) {
		if journal := state[journalName]; strings.HasSuffix(journal, `"landing"}`) && state["a/page"] != "" && state["a/image"] == "old" {
			state[journalName] = journal[:len(journal)-9]
			assert.Equal(t, oldFiles, afterSettling(t, state))
		}
	}
	junk := maps.Clone(oldFiles)
	junk[journalName] = "<<<<<<< HEAD\n\x00[1]"
	assert.Equal(t, oldFiles, afterSettling(t, junk))
	for _, steps := range []string{`null`, `{"Name":"../outside"}`} {
		junk[journalName] = `{"State":"landing","Steps":[` + steps + `]}`
		assert.ErrorContains(t, Settle(t.Context(), plant(t, junk)), "cannot be used")
	}
}

func TestAKilledWriteFileLeavesNothingAfterTheNext(t *testing.T) {
	write := func(ctx context.Context, root, name string) {
		require.NoError(t, WriteFile(ctx, filepath.Join(root, name), []byte("new"), Guard{}))
	}
	for _, state := range killedAtEachStep(t, tree{"a": "old"}, func(ctx context.Context, root string) { write(ctx, root, "a") }) {
		root := plant(t, state)
		write(t.Context(), root, "b")
		assert.Contains(t, []tree{{"a": "old", "b": "new"}, {"a": "new", "b": "new"}}, read(t, root))
	}
}
