package main

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// oddPivot writes an atlas with one warning, and returns its folder.
func oddPivot(t *testing.T) string {
	t.Helper()
	layer := fixture.Layer{ID: "dot", Cols: 1, Fields: map[string]any{"pivot": map[string]int{"x": 9, "y": 0}}}
	return fixture.Write(t, t.TempDir(), fixture.Atlas("cat", layer))
}

func TestCheckPassesTheSamples(t *testing.T) {
	assert.Contains(t, succeed(t, "check", "--strict"), "0 errors and 0 warnings")
	assert.Contains(t, succeed(t, "check", "../../data/vfx/atlas", "--strict", "--json"), `"findings": []`)
}

func TestCheckFailsOnWarningsOnlyWhenStrict(t *testing.T) {
	dir := oddPivot(t)
	text := succeed(t, "check", dir)
	assert.Contains(t, text, filepath.Join(dir, "cat.manifest.json")+": warning: dot: the pivot 9,0")
	assert.Equal(t, outcome{1, text, "vfx-workbench: the check failed with 0 errors and 1 warning\n"}, execute(t.Context(), "check", dir, "--strict"))
	succeed(t, "check", dir, "--strict", "--ignore", "opaque,pivot-outside")
}

func TestCheckReportsErrorsAsJSON(t *testing.T) {
	dir := oddPivot(t)
	for rule, args := range map[string][]string{
		"max-memory": {dir, "--max-memory", "63"},
		"max-size":   {dir, "--max-size", "3"},
		"no-atlas":   {t.TempDir()},
	} {
		got := execute(t.Context(), append([]string{"check", "--json"}, args...)...)
		assert.Equal(t, 1, got.status, rule)
		var report struct{ Findings []map[string]any }
		require.NoError(t, json.Unmarshal([]byte(got.stdout), &report))
		first := report.Findings[0]
		assert.Equal(t, map[string]any{
			"rule": rule, "severity": "error", "file": first["file"], "clip": first["clip"], "frame": nil, "message": first["message"],
		}, first)
	}
	succeed(t, "check", dir, "--max-memory", "64", "--max-size", "4")
}

func TestCheckRefusesWrongUsage(t *testing.T) {
	for line, want := range map[string]string{
		"--ignore cutoff": `no rule "cutoff"`, "--ignore load": "cannot be turned off",
		"--max-memory lots": "such as 64MiB", "--max-size 0": "such as 2048", "--frames 2": "give --grid too",
	} {
		assert.Contains(t, refuse(t, 2, strings.Fields("check "+line)...), want)
	}
}

func TestCompactCuresSpareCells(t *testing.T) {
	t.Chdir(t.TempDir())
	exportFrames(t, "art", 0, "1.png", "2.png", "3.png", "4.png")
	succeed(t, strings.Fields("bake art --grid 8x8 --tile 64 --category fx --id a -o vfx")...)
	assert.Regexp(t, `compact the atlas.*\[mostly-empty\]`, succeed(t, "check", "vfx"))
	succeed(t, "compact", "vfx", "-o", "shipped")
	assert.NotContains(t, succeed(t, "check", "shipped"), "mostly-empty")
}
