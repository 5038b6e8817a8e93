package recipe

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

func TestEveryOptionSurvivesARoundTripAndTouchesNoOther(t *testing.T) {
	texts := []string{setting.On, "3", "3x2", "3-5", "3-", "3,2", "-1.5", "0.1, 1e-7", "0,0"}
	for _, o := range Options {
		turnedOn := false
		for _, text := range slices.Concat(texts, o.Kind().Choices) {
			var r Recipe
			if o.Set(&r, text) != nil || r == (Recipe{}) {
				continue
			}
			turnedOn = true
			edits := Options.Edits(r)
			for name, text := range edits {
				assert.Equal(t, name == o.Name, text != "", "%s, after setting %s", name, o.Name)
			}
			again, err := Options.Apply(Recipe{}, edits)
			require.NoError(t, err)
			assert.Equal(t, r, again, "%s %s", o.Name, text)

			require.NoError(t, o.Set(&again, o.Kind().None))
			assert.Zero(t, again, o.Name)
		}
		assert.True(t, turnedOn, "give this test a value that %s takes", o.Name)
		assert.Error(t, o.Check("\x00"), o.Name)
	}
}

func TestWhatPeopleTypeHasOneMeaning(t *testing.T) {
	for _, c := range []struct {
		name        setting.Name
		typed, want string
	}{
		{"grid", " 6 X 5 ", "6x5"}, {"cell", "64", "64x64"}, {"cell", "0", ""}, {"spacing", "4,4", "4"}, {"order", "Columns", "columns"},
		{"range", "2–9", "2-9"}, {"range", "off", ""}, {"resample", "all", ""}, {"make-loop", "0", ""}, {"tile", "Source", ""},
		{"crop", "false", ""}, {"crop", "1", setting.On}, {"exposure", "-1,5", "-1.5"}, {"fps", "12.5 fps", "12.5"},
		{"direction", "Ping-Pong", "pingpong"}, {"source-space", "sRGB", "srgb"}, {"pivot", "2,8", "2, 8"},
	} {
		r, err := Options.Apply(Recipe{}, setting.Edits{c.name: c.typed})
		require.NoError(t, err)
		assert.Equal(t, c.want, Options.Find(c.name).Text(r), "%s %s", c.name, c.typed)
	}
}

func TestAnEditLeavesOtherOptionsAsBefore(t *testing.T) {
	r, err := Options.Apply(Recipe{Shaping: Shaping{Tile: 64, Crop: true, Frames: 3}}, setting.Edits{"crop": "", "frames": "5"})
	require.NoError(t, err)
	assert.Equal(t, Recipe{Shaping: Shaping{Tile: 64, Frames: 5}}, r)

	_, err = Options.Apply(r, setting.Edits{"tiles": "4"})
	assert.ErrorContains(t, err, `no option "tiles"`)
}
