package workbench

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// New work belongs in a part of its own, as baking, shipping and comparing are.
func TestWorkbenchKeepsToAHundredMethods(t *testing.T) {
	files, err := filepath.Glob("*.go")
	require.NoError(t, err)
	methods := 0
	for _, file := range files {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		methods += len(regexp.MustCompile(`(?m)^func \(\w+ \*?(Workbench|workspace)\)`).FindAll(source, -1))
	}
	assert.Positive(t, methods)
	assert.LessOrEqual(t, methods, 100, "counting those that it has from its workspace")
}
