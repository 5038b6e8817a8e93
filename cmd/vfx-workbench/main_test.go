package main

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// outcome is all that a command line gives back.
type outcome struct {
	status         int
	stdout, stderr string
}

func execute(ctx context.Context, args ...string) outcome {
	var stdout, stderr strings.Builder
	status := run(ctx, args, &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

// succeed runs a command that must have nothing to complain of, and returns its stdout.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	got := execute(t.Context(), args...)
	require.Equal(t, outcome{stdout: got.stdout}, got, args)
	return got.stdout
}

// refuse runs a command that must exit with status and no result, and returns its stderr.
func refuse(t *testing.T, status int, args ...string) string {
	t.Helper()
	got := execute(t.Context(), args...)
	assert.Equal(t, outcome{status: status, stderr: got.stderr}, got, args)
	assert.Regexp(t, "^vfx-workbench: ", got.stderr)
	assert.Equal(t, status == 2, strings.Contains(got.stderr, "--help' for usage"), got.stderr)
	return got.stderr
}

func TestEveryCommandHasHelpWithAnExample(t *testing.T) {
	paths := []string{"", "help", "completion", "completion bash"}
	for _, command := range commands {
		paths = append(paths, command().Name())
	}
	for _, path := range paths {
		help := succeed(t, strings.Fields(path+" --help")...)
		assert.Regexp(t, `Examples:\n.*vfx-workbench ?`+path, help)
	}
}

func TestWrongUsageExitsWith2(t *testing.T) {
	t.Chdir(t.TempDir())
	for line, want := range map[string]string{
		"--nope":                                "unknown flag: --nope",
		"rendr":                                 "did you mean render?",
		"info a b":                              "at most 1 arg",
		"info a.png --grid 6":                   "such as 6x5",
		"info a.png --grid 0x2":                 "such as 6x5",
		"info a.png --frames 2":                 "give --grid too",
		"info a.png --grid 2x2 --frames 0":      "--frames is 0",
		"info a.png --grid 2x2 --frames 5":      "cells in a 2x2 grid",
		"render --clip fire":                    `"output" not set`,
		"render --clip fire -o a.jpg":           "must end in .png or .gif",
		"render --clip fire -o a.mp4 --frame 0": "leave out --frame",
		"render --clip fire -o a.png --speed 2": "leave out --speed",
		"render --clip fire -o a.gif --speed 0": "--speed is 0",
		"render --clip fire -o a.gif --time 0":  "leave out --time",

		"render -o a.png":                                 "--clip is needed",
		"render -o a.png --clip=":                         "--clip is empty",
		"render -o a.png --clip fire --all":               "--all and --clip cannot be used together",
		"info --grid 2x1":                                 "leave out --grid",
		"render -o a.png --time soon":                     "like 250ms",
		"render -o a.png --time 250":                      "like 250ms",
		"render -o a.png --clip fire --time 1s --frame 1": "--frame and --time cannot be used together",
		"render -o a.png --clip fire --time 250":          "missing unit",
		"render -o a.png --clip fire --param 0.5":         "use --time or --frame",
		"render -o a.png --clip shield --time 1s":         "use --param or --frame",
		"render -o a.png --clip fire --frame 20":          "has frames 0 to 19",
		"render -o a.png --clip fire --frame -1":          "has frames 0 to 19",
		"render -o a.png --clip fire --scale 0":           "must be above 0",
		"render -o a.png --clip fire --scale NaN":         "must be above 0",
		"render -o a.png --clip fire --background red":    "'#rrggbb'",
	} {
		assert.Contains(t, refuse(t, 2, strings.Fields(line)...), want, line)
	}
	assert.Contains(t, refuse(t, 2, "info", ""), "PATH is empty")
	assert.NoFileExists(t, "a.png")
}

func TestInterruptExitsWith1(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	assert.Equal(t, outcome{status: 1, stderr: "vfx-workbench: interrupted\n"}, execute(ctx, "info"))
}
