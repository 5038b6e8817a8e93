package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestMacsOfBothKindsGetTheOldestSystem(t *testing.T) {
	targets := target{os: "darwin"}.each()
	require.Len(t, targets, 2)
	for i, arch := range []string{"arm64", "amd64"} {
		assert.Subset(t, targets[i].env(), []string{
			"GOARCH=" + arch, "CGO_CFLAGS=-O2 -g -mmacosx-version-min=12.0", "CGO_LDFLAGS=-O2 -g -mmacosx-version-min=12.0",
		})
	}
	assert.Len(t, target{os: "darwin", arch: "arm64"}.each(), 1)

	module, err := os.ReadFile("../../go.mod")
	require.NoError(t, err)
	assert.Contains(t, string(module), "\ngo 1.26", "a newer Go may need a newer oldestMacOS")
}
