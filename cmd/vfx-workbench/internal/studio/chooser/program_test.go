//go:build linux

package chooser

import (
	"context"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// install makes a script the only program on the PATH.
func install(t *testing.T, name, script string) Func {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script), 0o777))
	t.Setenv("PATH", dir)
	return System()
}

func TestEachProgramGetsItsOwnArguments(t *testing.T) {
	for program, want := range map[string][]string{
		"zenity": {
			"[--file-selection][--title=Pick $one][--filename=/my art/]",
			"[--file-selection][--title=Pick $one][--filename=/my art/][--directory]",
			"[--file-selection][--title=Pick $one][--filename=/my art/][--directory]",
			"[--file-selection][--title=Pick $one][--filename=/my art/-a.gif][--save][--confirm-overwrite]",
		},
		"kdialog": {
			"[--title=Pick $one][--getopenfilename][/my art/]",
			"[--title=Pick $one][--getexistingdirectory][/my art/]",
			"[--title=Pick $one][--getexistingdirectory][/my art/]",
			"[--title=Pick $one][--getsavefilename][/my art/-a.gif]",
		},
	} {
		choose := install(t, program, `printf '[%s]' "$@"; echo; echo 'Gtk-WARNING' >&2`)
		for kind, name := range map[Kind]string{File: "", Folder: "", NewFolder: "", NewFile: "-a.gif"} {
			path, err := choose(t.Context(), Request{kind, "Pick $one", "/my art", name})
			require.NoError(t, err)
			assert.Equal(t, want[kind], path)
		}
	}
}

func TestCancellingIsNoErrorAndFailingIs(t *testing.T) {
	path, err := install(t, "zenity", "exit 1")(t.Context(), Request{})
	assert.NoError(t, err)
	assert.Empty(t, path)
	_, err = install(t, "zenity", "echo noise >&2; echo no such option >&2; exit 255")(t.Context(), Request{})
	assert.EqualError(t, err, "zenity could not show its dialog: no such option")
	assert.Nil(t, install(t, "other", ""))
}

func TestDialogClosesWithItsContext(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
	defer cancel()
	_, err := install(t, "zenity", "exec /bin/sleep 600")(ctx, Request{})
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}
