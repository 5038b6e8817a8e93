package input

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNonLatin(t *testing.T) {
	for text, want := range map[string]bool{"и": true, "Β": true, "ש": true, "ั": true, "b": false, "ü": false, "€": false, "Dead": false, "": false} {
		assert.Equal(t, want, NonLatin(text), text)
	}
}

func TestShortcutsGoByTheUSKeyWhereThereIsOne(t *testing.T) {
	assert.Equal(t, "b", Event{Kind: Text, Name: "И", USKey: "B"}.Shortcut())
	assert.Equal(t, "B", Event{Kind: Text, Name: "И", USKey: "B", Shift: true}.Shortcut())
}
