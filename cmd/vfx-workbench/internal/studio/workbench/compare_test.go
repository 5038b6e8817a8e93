package workbench

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/diff"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// figureOfDiff returns what the diff command says of a clip of the open atlas against that of another.
func (b *bench) figureOfDiff(other string, clip int, o diff.Options) string {
	ours, err := catalog.Find(b.t.Context(), b.dir)
	require.NoError(b.t, err)
	theirs, err := catalog.Find(b.t.Context(), other)
	require.NoError(b.t, err)
	report, err := diff.Run(b.t.Context(), ours, theirs, o, func(int, int) {})
	require.NoError(b.t, err)
	require.NotNil(b.t, report.Clips[clip].Quality)
	return report.Clips[clip].Quality.String()
}

func TestClipIsComparedWithItsPreviousBakeAndAnotherAtlas(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		copied := filepath.Join(t.TempDir(), "copy")
		require.NoError(t, os.CopyFS(copied, os.DirFS(b.dir)))
		b.repaint("b", blob(9))
		b.press("Down", "F5", "5")
		b.await("the previous bake", func() bool {
			return b.Compare.Reference().Against == PreviousBake && b.Compare.Result.Value.Figure != ""
		})
		want := b.figureOfDiff(copied, 1, diff.Options{})
		assert.Equal(t, want, b.Compare.Result.Value.Figure)
		assert.Len(t, b.Compare.Side.Document.Shown.Layers, 1, "only its own image is kept")

		b.press("Up")
		assert.Equal(t, []Reference{{Against: Unblended}}, b.Compare.References(), "this one was not baked again")
		b.press("O")
		b.Dialog.Path = copied
		b.Accept()
		b.rest()
		assert.Equal(t, "exact", b.Compare.Result.Value.Figure)
		loaded := b.Compare.Side.Document
		b.press("Down")
		b.rest()
		assert.Equal(t, want, b.Compare.Result.Value.Figure)
		assert.Same(t, loaded, b.Compare.Side.Document)

		b.press("O")
		b.Dialog.Path = fixture.Write(t, t.TempDir(), fixture.Atlas("fx", effects()...))
		b.Accept()
		b.rest()
		assert.ErrorContains(t, b.Compare.Result.Err, `there is no clip "b"`)
		b.press("2")
		assert.Equal(t, b.Documents, b.Pictures(), "it is let go")
	})
}

func TestPreviewIsComparedInStepWithWhatIsBaked(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.press("Ctrl+K", "5")
		b.try(setting.Edits{setting.Resample: "2"})
		assert.Equal(t, AsBaked, b.Compare.Reference().Against)
		assert.Equal(t, "2 frames against 4", b.Compare.Result.Value.Figure)
		b.Scrub(1)
		m, _ := b.Moment()
		assert.Equal(t, 3, b.Compare.InStep(b.Staged().Clip, m).Sample(b.Compare.Side.Clip).Frame)
	})
}

func TestBlendingHasVectorsOnlyForAClipThatDoes(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openAt(t, fixture.Write(t, t.TempDir(), fixture.Atlas("fx", fixture.Sliding("a"), fixture.Layer{ID: "b"})))
		cycle := func(n int) (names []string) {
			for range n {
				b.press("x")
				names = append(names, b.Blending().String())
			}
			return names
		}
		assert.Equal(t, []string{"Cross-fade", "Motion vectors", "No blending"}, cycle(3))
		assert.Contains(t, b.Compare.References(), Reference{Against: CrossFaded})
		b.press("Down")
		assert.Equal(t, []string{"Cross-fade", "No blending"}, cycle(2))
	})
}

func TestClipComparedWithItselfIsBlendedBetterThanItsReference(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openAt(t, fixture.Write(t, t.TempDir(), fixture.Atlas("fx", fixture.Sliding("a"))))
		for _, step := range []struct {
			key       string
			reference Against
			want      Blending
		}{
			{"5", Unblended, Faded},
			{"x", Unblended, Vectors},
			{"x", Unblended, Faded},
			{"V", CrossFaded, Vectors},
			{"x", CrossFaded, Vectors},
		} {
			b.press(step.key)
			assert.Equal(t, []any{step.reference, step.want}, []any{b.Compare.Reference().Against, b.Blending()}, step.key)
		}
	})
}

func TestCompareKeepsItsReferenceFromClipToClip(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.repaint("a", blob(9))
		b.await("the change", func() bool { return b.Selected().Stale != "" })
		b.press("F5", "5")
		b.await("the previous bake", func() bool { return b.Compare.Reference().Against == PreviousBake })
		b.press("Down")
		assert.Equal(t, PreviousBake, b.Compare.Reference().Against)
		assert.ErrorContains(t, b.Compare.Result.Err, "b has no previous bake")
	})
}

func TestTheFormsOfAShippedAtlasCanBeChosen(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openBaked(t)
		b.Do("ship")
		b.press("Ctrl+Enter", "Escape")
		b.succeed()
		shipped := b.Ship.How.Folder
		names := func() (all []string) {
			for _, r := range b.Compare.References() {
				all = append(all, b.Compare.Describe(r))
			}
			return all
		}
		b.press("O")
		b.Drop([]string{shipped})
		b.succeed()
		assert.Subset(t, names(), []string{"BC7 of vfx-shipped", "PNG of vfx-shipped"})

		b.Open(shipped)
		b.rest()
		b.press("5")
		b.succeed()
		assert.Equal(t, "Shipped, as BC7", names()[0])
		assert.NotEmpty(t, b.Compare.Result.Value.Figure)
	})
}
