package workbench

import (
	"fmt"
	"slices"
	"strings"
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
		assert.Equal(t, []any{atlasformat.AnchorEdge, atlasformat.Point{X: -1, Y: -3}}, []any{saved["rim"].Kind, saved["rim"].LocalOffset})
		assert.Regexp(t, `(?s)"rim": \{.*"socket": "hand"`, b.read(manifest), "a field of the user's goes with it")

		b.press("j", "Shift+Delete")
		assert.Equal(t, []string{"rim"}, b.Anchors().Names())
		b.press(slices.Repeat([]string{"Ctrl+Z"}, 6)...)
		assert.Equal(t, []string{"end"}, b.Anchors().Names())
		assert.Equal(t, atlasformat.Point{X: 8, Y: 4}, at("end"))
	})
}

func withAnchors(t *testing.T) *bench {
	tip := fields{"kind": "pivot", "socket": 7, "localOffset": fields{"x": 1, "y": 2, "z": 3}}
	return openAt(t, fixture.Write(t, t.TempDir(), fixture.Atlas("fx", fixture.Layer{ID: "boom", Fields: fields{"anchors": fields{"tip": tip}}})))
}

func TestAnchorsMergeOneByOne(t *testing.T) {
	for _, reloaded := range []bool{false, true} {
		t.Run(fmt.Sprint("reloaded ", reloaded), func(t *testing.T) {
			simulate(t, func(t *testing.T) {
				b := withAnchors(t)
				b.press("N")
				b.put(manifest, strings.Replace(b.read(manifest), `"tip"`, `"theirs": {"kind": "edge"}, "tip"`, 1))
				b.await("the reload", func() bool { return !reloaded || len(b.Anchors().Names()) == 3 })
				b.press("Ctrl+S")
				require.Equal(t, AskConflict, b.Dialog.Kind)
				assert.Empty(t, b.Dialog.Clashes)
				b.Accept()
				assert.Len(t, b.layers()[0].Anchors, 3)
				b.await("theirs", func() bool { return len(b.Anchors().Names()) == 3 })
				b.press("Ctrl+Z")
				assert.Equal(t, []string{"theirs", "tip"}, b.Anchors().Names())
			})
		})
	}
}

func TestAnAnchorComesBackWithItsOwnFields(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := withAnchors(t)
		before := b.read(manifest)
		b.press("Shift+Delete", "Ctrl+S")
		require.NotContains(t, b.read(manifest), "socket")
		b.press("Ctrl+Z", "Ctrl+S")
		assert.JSONEq(t, before, b.read(manifest))
	})
}
