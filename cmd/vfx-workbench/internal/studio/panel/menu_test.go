package panel

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/input"
)

func TestMenuIsChosenFromByKeyAndPointer(t *testing.T) {
	items := []MenuItem{{Label: "One"}, {Label: "Two", Disabled: true}, {Label: "Three", Divided: true}}
	const stillOpen = -2
	u := New()
	outcome := func(events ...[]input.Event) int {
		menu, result := Menu{From: Rect{X: 190, Y: 90}}, stillOpen
		send(u, func() {
			if result != stillOpen {
				return
			}
			if chosen, closed := u.Menu("m", &menu, items); closed {
				result = chosen
			}
		}, events...)
		return result
	}
	assert.Equal(t, 2, outcome(keys("Down", "Down", "Enter")), "what is disabled is passed over")
	assert.Equal(t, 0, outcome(keys("Up", "Up", "Enter")))
	assert.Equal(t, -1, outcome(keys("Esc")))
	assert.Equal(t, -1, outcome(click(1, 1)))
	assert.Equal(t, stillOpen, outcome(keys("Enter", "x")))

	three, listed := u.Controls["m Three"]
	require.True(t, listed)
	assert.Equal(t, three, three.Intersect(u.Window), "it opens within the window")
	assert.Equal(t, 2, outcome(click(three.Center().X, three.Center().Y)))
}
