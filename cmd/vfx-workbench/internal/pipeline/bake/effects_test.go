package bake

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestEffectsFollowAClipThatMoves(t *testing.T) {
	const text = "{\"effects\": {\"e\":\t{\"emitters\": [{\"clip\": \"fx/a\", \"size\": 1.0}, {\"clip\": \"fx/b\"}]}}}\n"
	root := fixture.Write(t, t.TempDir(), fixture.Atlas("fx", fixture.Layer{ID: "a"}, fixture.Layer{ID: "b"}))
	file := filepath.Join(root, "set.effects.json")
	require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
	_, err := Move(t.Context(), root, Name{"fx", "a"}, Name{"new", "c"})
	require.NoError(t, err)
	data, err := os.ReadFile(file)
	require.NoError(t, err)
	assert.Equal(t, strings.Replace(text, "fx/a", "new/c", 1), string(data))

	require.NoError(t, os.WriteFile(file, []byte(text[:20]), 0o600))
	_, err = Move(t.Context(), root, Name{"fx", "b"}, Name{"fx", "d"})
	require.ErrorContains(t, err, "an effects file that may play fx/b cannot be read")
	assert.NoFileExists(t, filepath.Join(root, "fx", "d.png"))
}
