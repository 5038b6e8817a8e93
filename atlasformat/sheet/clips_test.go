package sheet

import (
	"image"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

// row puts a 1x1 sprite of each name at the x of its position.
func row(names ...string) *Sheet {
	s := &Sheet{Pages: []Page{{}}, Files: []string{"art/hero.json"}}
	for i, name := range names {
		s.Sprites = append(s.Sprites, untrimmed(name, frame{X: i, W: 1, H: 1}))
	}
	return s
}

func ids(clips []atlasformat.Clip) (found []string) {
	for _, clip := range clips {
		found = append(found, clip.ID)
	}
	return found
}

func order(clip atlasformat.Clip) (xs []int) {
	for _, f := range clip.Frames {
		xs = append(xs, f.X)
	}
	return xs
}

func assertPlayable(t *testing.T, s *Sheet) {
	t.Helper()
	seen := map[string]bool{}
	for _, clip := range s.Clips(0) {
		require.False(t, seen[clip.ID], clip.ID)
		seen[clip.ID] = true
		require.NotEmpty(t, clip.Frames)
		for _, f := range clip.Frames {
			require.True(t, f.W >= 0 && (f.W > 0) == (f.H > 0) && f.X >= 0 && f.Y >= 0 && f.Layer >= 0 && f.Layer < len(s.Pages), f)
			require.True(t, f.Placed().In(image.Rect(0, 0, clip.Width, clip.Height)), f)
		}
	}
}

func TestNumberedNamesLoopInNumericOrder(t *testing.T) {
	s := row("walk_10.png", "walk_2.png", "walk_100000000000000000000.png", "walk_01.png", "lone1", "7", "3")
	clips := s.Clips(12)
	assert.Equal(t, []string{"walk", "hero", "walk_10.png"}, ids(clips)[:3])
	assert.Len(t, clips, 2+7)
	assert.Equal(t, []int{3, 1, 0, 2}, order(clips[0]))
	assert.Equal(t, []int{6, 5}, order(clips[1]))
	assert.Equal(t, atlasformat.Loop, clips[0].LoopMode)
	assert.Equal(t, 12.0, clips[0].FPS)
	for _, fps := range []float64{0, -1, math.NaN(), math.Inf(1)} {
		assert.Equal(t, 30.0, s.Clips(fps)[0].FPS)
	}
}

func TestCollisions(t *testing.T) {
	s := row("run", "run1", "run2", "idle", "idle1", "idle2")
	s.Animations = []Animation{{Name: "run", Sprites: []int{2, 1}}}
	clips := s.Clips(0)
	assert.Equal(t, []string{"run", "idle#2", "run#2", "run1", "run2", "idle", "idle1", "idle2"}, ids(clips))
	assert.Equal(t, []int{2, 1}, order(clips[0]))
	assert.Equal(t, "run", s.Still(0).ID)
	assert.Equal(t, []int{0}, order(s.Still(0)))
}

func TestUnequalCanvasesMeetAtTheirPivots(t *testing.T) {
	s := row("small", "large")
	s.Sprites[0].Width, s.Sprites[0].Height, s.Sprites[0].Pivot = 2, 2, &point{X: 0.5, Y: 1}
	s.Sprites[1].Width, s.Sprites[1].Height, s.Sprites[1].Pivot = 6, 4, &point{X: 0.5, Y: 1}
	s.Animations = []Animation{{Name: "grow", Sprites: []int{0, 1}}}
	clip := s.Clips(0)[0]
	assert.Equal(t, []any{6, 4, point{X: 3, Y: 4}}, []any{clip.Width, clip.Height, clip.Pivot})
	assert.Equal(t, []frame{{W: 1, H: 1, OffsetX: 2, OffsetY: 2}, {X: 1, W: 1, H: 1}}, clip.Frames)
}

func TestACanvasGrowsToHoldItsFrame(t *testing.T) {
	s := row("a")
	s.Sprites[0].Frame = frame{W: 4, H: 3, OffsetX: -1}
	clip := s.Still(0)
	assert.Equal(t, []any{4, 3, point{X: 1.5, Y: 0.5}, frame{W: 4, H: 3}}, []any{clip.Width, clip.Height, clip.Pivot, clip.Frames[0]})
}
