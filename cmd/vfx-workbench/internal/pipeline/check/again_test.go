package check

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestAgainAgreesWithAWholeCheckAndLooksAtNoOtherClip(t *testing.T) {
	outside := fields{"pivot": fields{"x": -1, "y": 0}}
	entry, atlas := loadFrom(t, fixture.Atlas("cat", sound("a", nil), sound("b", outside), sound("c", outside)))
	earlier := Atlas(t.Context(), entry, atlas, Options{})
	require.Len(t, earlier, 2)

	edited := *atlas
	edited.Clips = slices.Clone(atlas.Clips)
	edited.Clips[0].Pivot, edited.Clips[1].Pivot = atlasformat.Point{X: 99}, atlasformat.Point{X: 5}
	assert.Equal(t, Atlas(t.Context(), entry, &edited, Options{}), Again(t.Context(), entry, &edited, Options{}, earlier, []string{"a", "b"}))
	assert.Equal(t, earlier, Again(t.Context(), entry, &edited, Options{}, earlier, []string{"c"}))
}
