//go:build linux

package browser

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASnapGetsATemporaryFolderThatItCanSee(t *testing.T) {
	for _, c := range []struct {
		file, script string
		snap         bool
	}{{"snap", "", true}, {"wrapper", `exec /snap/bin/chromium "$@"`, true}, {"real", "", false}} {
		home, bin := t.TempDir(), t.TempDir()
		require.NoError(t, os.WriteFile(filepath.Join(bin, c.file), []byte("#!/bin/sh\n"+c.script), 0o777))
		require.NoError(t, os.Symlink(c.file, filepath.Join(bin, "chromium")))
		cmd := exec.Command("../../../scripts/need-browser")
		cmd.Env = []string{"HOME=" + home, "PATH=" + bin + ":" + os.Getenv("PATH"), "TMPDIR=/usual"}
		out, err := cmd.Output()
		require.NoError(t, err)
		want := "/usual"
		if c.snap {
			want = home + "/snap/chromium/common/tmp"
			assert.DirExists(t, want)
		}
		assert.Equal(t, want+"\n", string(out), c.file)
	}
}
