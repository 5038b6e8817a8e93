package workbench

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/check"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func (b *bench) finds(rule string) bool {
	return slices.ContainsFunc(b.Findings(), func(f check.Finding) bool { return f.Rule == rule })
}

func (b *bench) awaitFinding(rule string, there bool) {
	b.t.Helper()
	b.await(rule, func() bool { return !b.Staged().Document.checked.Running() && b.finds(rule) == there })
}

func openCutOff(t *testing.T) *bench {
	off := func(y int) image.Image {
		return fixture.Box(64, 64, image.Rect(30, y, 64, y+24), color.NRGBA{255, 160, 40, 255})
	}
	b := openBaked(t, off(10), off(14), off(18))
	b.awaitFinding("cut-off", true)
	return b
}

func TestRateAndPivotDoNotRunTheWholeChecker(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openCutOff(t)
		d := b.Documents[0]
		checks := d.wholeChecks
		b.SetRate("12")
		b.SetPivot(atlasformat.Point{X: 500, Y: 4})
		b.press("h", "N")
		b.awaitFinding("pivot-outside", true)
		b.press(slices.Repeat([]string{"Ctrl+Z"}, 3)...)
		b.awaitFinding("pivot-outside", false)
		assert.True(t, b.finds("cut-off"))
		assert.Equal(t, checks, d.wholeChecks)
		b.press("B")
		assert.Equal(t, checks+1, d.wholeChecks)
	})
}

func TestFindingIsDismissedAndRestored(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openCutOff(t)
		b.press("X")
		assert.False(t, b.finds("cut-off"))
		assert.NotEmpty(t, b.Items()[1].Findings, "only for that clip")
		b.press("Ctrl+S")
		assert.Equal(t, []string{"cut-off"}, check.Ignored(&b.layers()[0]))
		b.press("Z")
		b.awaitFinding("cut-off", true)
		b.press("Ctrl+S")
		assert.NotContains(t, b.read(manifest), "ignore")
	})
}

func TestFindingIsMendedByItsStep(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openCutOff(t)
		b.press("W")
		b.succeed()
		b.awaitFinding("cut-off", false)
		assert.Contains(t, b.read(manifest), "fadeEdges")

		b.press("Down", "Ctrl+K")
		b.rest()
		b.awaitFinding("cut-off", true)
		before := b.read(manifest)
		b.press("W")
		b.rest()
		b.awaitFinding("cut-off", false)
		assert.NotEmpty(t, b.BakeForm().Value(setting.FadeEdges))
		assert.Equal(t, before, b.read(manifest), "in the panel it is only tried")
	})
}

func TestSavingNeitherChecksNorPreparesAgain(t *testing.T) {
	simulate(t, func(t *testing.T) {
		b := openCutOff(t)
		d := b.Documents[0]
		checks, shown, watched := d.wholeChecks, d.Shown, d.watched.Load()
		b.SetRate("12")
		b.press("Ctrl+S")
		b.await("the reload", func() bool { return d.watched.Load() != watched })
		b.settle()
		assert.Equal(t, checks, d.wholeChecks)
		assert.True(t, DrawAlike(shown, d.Shown))
		assert.InDelta(t, 12, b.Selected().Clip.FPS, 0)
	})
}

func TestFindingsNameControlsAndNoCommand(t *testing.T) {
	simulate(t, func(t *testing.T) {
		opaque := func(seed uint64) image.Image {
			return fixture.Box(64, 64, image.Rect(0, 0, 64, 64), color.NRGBA{uint8(60 * seed), 160, 40, 255})
		}
		b := openBaked(t, opaque(1), opaque(2), opaque(3), opaque(1))
		b.press("L")
		b.awaitFinding("opaque", true)
		b.await("both", func() bool { return !b.Documents[0].checked.Running() && len(b.Findings()) > 1 })
		var all string
		for _, f := range b.Findings() {
			all += f.Message
		}
		assert.Contains(t, all, "set Blend to additive or bake with Black to alpha")
		assert.Contains(t, all, "as baking with Range 0-2 does")
	})
}
