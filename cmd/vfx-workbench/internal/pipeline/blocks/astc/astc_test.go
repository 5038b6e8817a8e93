//go:build unix

package astc

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/texel"
)

// standIn puts a shell script first on the PATH, and fails the test if a temporary file outlives it.
func standIn(t *testing.T, script string) {
	bin, scratch := t.TempDir(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(bin, program), []byte("#!/bin/sh\n"+script), 0o700))
	t.Setenv("PATH", bin+":"+os.Getenv("PATH"))
	t.Setenv("TMPDIR", scratch)
	t.Cleanup(func() {
		left, err := os.ReadDir(scratch)
		assert.NoError(t, err)
		assert.Empty(t, left)
	})
}

func encodeAndDecode(ctx context.Context) [2]error {
	_, encodeErr := Encode(ctx, texel.NewImage(8, 4), false, func(int) {})
	_, decodeErr := Decode(ctx, make([]byte, 32), 8, 4, false)
	return [2]error{encodeErr, decodeErr}
}

func TestWithoutTheProgramEverythingSaysHowToInstallIt(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, identityErr := Identity(t.Context())
	errs := encodeAndDecode(t.Context())
	for _, err := range append(errs[:], Check(), identityErr) {
		assert.ErrorIs(t, err, ErrMissing)
		assert.ErrorContains(t, err, "apt install astcenc")
	}
}

func TestAFailureIsOneLine(t *testing.T) {
	for script, want := range map[string]string{
		`printf '\nERROR: no\033 AVX2\nmore\n' >&2; exit 3`: "astcenc failed (exit status 3): ERROR: no  AVX2",
		`exit 1`:           "astcenc failed (exit status 1): it gave no reason",
		`exit 0`:           "astcenc left no result",
		`echo junk > "$3"`: "astcenc did not write the 8x4 image",
	} {
		t.Run("", func(t *testing.T) {
			standIn(t, script)
			for _, err := range encodeAndDecode(t.Context()) {
				require.ErrorContains(t, err, want)
				assert.NotContains(t, err.Error(), "\n")
			}
		})
	}
}

func TestCancellationEndsTheProgram(t *testing.T) {
	started := filepath.Join(t.TempDir(), "started")
	t.Setenv("STARTED", started)
	standIn(t, `echo $$ > "$STARTED.new"; mv "$STARTED.new" "$STARTED"; exec sleep 3600`)
	ctx, cancel := context.WithCancel(t.Context())
	result := make(chan error)
	go func() { result <- encodeAndDecode(ctx)[0] }()
	require.EventuallyWithT(t, func(c *assert.CollectT) { assert.FileExists(c, started) }, time.Minute, time.Millisecond)
	cancel()
	assert.ErrorIs(t, <-result, context.Canceled)

	text, err := os.ReadFile(started)
	require.NoError(t, err)
	pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
	require.NoError(t, err)
	assert.ErrorIs(t, syscall.Kill(pid, 0), syscall.ESRCH)
}

func TestTheIdentityFollowsTheVersion(t *testing.T) {
	standIn(t, `echo "astcenc v9.1.0, 64-bit neon"; echo Copyright`)
	identity, err := Identity(t.Context())
	require.NoError(t, err)
	assert.Equal(t, "astcenc v9.1.0, 64-bit neon 4x4 -medium, revision "+revision, identity)
}

func TestTheRealProgramWorksInAnyTemporaryFolder(t *testing.T) {
	if err := Check(); err != nil {
		corpus.Skip(t, err)
	}
	scratch := filepath.Join(t.TempDir(), "-j é; $x.png")
	require.NoError(t, os.Mkdir(scratch, 0o700))
	t.Setenv("TMPDIR", scratch)
	assert.Equal(t, [2]error{}, encodeAndDecode(t.Context()))
	assert.NoError(t, os.Remove(scratch), "files were left")
	identity, err := Identity(t.Context())
	require.NoError(t, err)
	assert.Regexp(t, `^astcenc v\d+\.\d+`, identity)
}

func TestAnImageTooWideIsRefused(t *testing.T) {
	_, err := Encode(t.Context(), texel.NewImage(1<<16, 4), false, nil)
	assert.ErrorContains(t, err, "65536 px wide")
}

func TestAnInterruptThatReachesTheProgramFirstIsStillOne(t *testing.T) {
	for _, ending := range []string{"kill -TERM $$", "exit 130"} {
		started := filepath.Join(t.TempDir(), "started")
		t.Setenv("STARTED", started)
		standIn(t, `echo $$ > "$STARTED"; `+ending)
		ctx, cancel := context.WithCancel(t.Context())
		result := make(chan error)
		go func() { result <- encodeAndDecode(ctx)[0] }()
		require.Eventually(t, func() bool {
			text, _ := os.ReadFile(started)
			pid, err := strconv.Atoi(strings.TrimSpace(string(text)))
			return err == nil && syscall.Kill(pid, 0) != nil
		}, time.Minute, 20*time.Millisecond)
		cancel()
		assert.ErrorIs(t, <-result, context.Canceled, ending)
	}
}
