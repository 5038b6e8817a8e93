package art

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFramesAreInTheOrderOfTheirNumbers(t *testing.T) {
	for _, line := range []string{
		"s.-2 s.-1 s.0 s.1", "s_-010 s_-002", "s-002 s-001 s000 s001", "s-001 s-002 s-003", "s--1 s--2", "s.-1.5 s.-1 s.-0.5 s.0 s.0.5",
		"s.1 s.1.25 s.1.5 s.1.75 s.2", "s_1.25 s_1.5 s_1.75", "s.0001.00 s.0001.25 s.0001.50",
		"v1.1 v1.2 v1.9 v1.10 v1.11", "v1.1 v1.5 v1.9 v1.13", "v1.1 v1.11 v1.21", "t.1.8 t.1.9 t.1.10 t.2.8 t.2.9 t.2.10",
	} {
		want := strings.Fields(strings.ReplaceAll(line, " ", ".png ") + ".png")
		got := slices.Clone(want)
		slices.Reverse(got)
		sortFrames(got)
		assert.Equal(t, want, got)
		assert.NoError(t, RefusePasses([]string{"."}, got), line)
	}
}

func TestPaddedSubFramesHaveNoGaps(t *testing.T) {
	assert.Empty(t, irregularities([]string{"s.0001.00.png", "s.0001.25.png", "s.0001.50.png", "s.0002.00.png"}))
}
