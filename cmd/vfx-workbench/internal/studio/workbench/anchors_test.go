package workbench

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestAnchorsAreAddedMovedRenamedAndDeleted(t *testing.T) {
	simulate(t, func(t *testing.T) {
		edge := fields{"anchors": fields{"end": fields{"kind": "edge", "socket": "hand"}}}
		b := openAt(t, fixture.Write(t, t.TempDir(), fixture.Atlas("fx", fixture.Layer{ID: "a", Tile: 8, Fields: edge})))
		at := func(name string) atlasformat.Point {
			p, ok := b.Selected().Clip.Anchor(name)
			require.True(t, ok, name)
			return p
		}
		b.press("N")
		assert.Equal(t, AnchorField("anchor"), b.Focus)
		assert.ErrorContains(t, b.Anchors().Rename("anchor", "end"), `an anchor "end" already`)
		require.NoError(t, b.Anchors().Rename("anchor", "tip"))
		b.press("Ctrl+Shift+Down")
		assert.Equal(t, atlasformat.Point{X: 6, Y: 3}, at("tip"))

		b.Anchors().Move("end", atlasformat.Point{X: 7, Y: 1})
		require.NoError(t, b.Anchors().Rename("end", "rim"))
		b.press("Ctrl+S")
		saved := b.layers()[0].Anchors
		assert.Equal(t, atlasformat.Anchor{Kind: atlasformat.AnchorEdge, LocalOffset: atlasformat.Point{X: -1, Y: -3}}, saved["rim"])
		assert.Regexp(t, `(?s)"rim": \{.*"socket": "hand"`, b.read(manifest), "a field of the user's goes with it")

		b.press("j", "Shift+Delete")
		assert.Equal(t, []string{"rim"}, b.Anchors().Names())
		b.press(slices.Repeat([]string{"Ctrl+Z"}, 6)...)
		assert.Equal(t, []string{"end"}, b.Anchors().Names())
		assert.Equal(t, atlasformat.Point{X: 8, Y: 4}, at("end"))
	})
}
