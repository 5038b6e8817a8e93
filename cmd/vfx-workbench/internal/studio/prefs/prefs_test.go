package prefs

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRecentPlacesAreFewAndListedOnce(t *testing.T) {
	file := filepath.Join(t.TempDir(), "new", "window.json")
	for _, place := range strings.Fields("a b c d e f g h i j k l e") {
		require.NoError(t, Change(file, func(p *Prefs) { p.Opened(place) }))
	}
	assert.Equal(t, strings.Fields("e l k j i h g f d c"), Read(file).Recent)
}

func TestDamagedFileGivesWhatItCan(t *testing.T) {
	file := filepath.Join(t.TempDir(), "window.json")
	for text, want := range map[string]Prefs{`{"recent": 7, "autoBake": true}`: {AutoBake: true}, `{"recent": ["a`: {}} {
		require.NoError(t, os.WriteFile(file, []byte(text), 0o666))
		assert.Equal(t, want, Read(file))
	}
}
