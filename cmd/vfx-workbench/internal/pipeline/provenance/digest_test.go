package provenance

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/recipe"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

func TestAnUnusedOptionLeavesTheDigestAsReleased(t *testing.T) {
	for released, r := range map[string]Record{
		"0d1fbd43fd1d2620": {},
		"6d0906b3f89117b0": {Shaping: recipe.Shaping{Grid: "4x1", Frames: 4, Tile: 16, Crop: true, Smallest: true}},
	} {
		assert.Equal(t, released, r.OptionsDigest())
		assert.Equal(t, released, r.digestWith(setting.Edits{"new": "", "newer": ""}))
		assert.NotEqual(t, released, r.digestWith(setting.Edits{"new": "1"}))
		assert.NotEqual(t, r.digestWith(setting.Edits{"new": "1", "newer": ""}), r.digestWith(setting.Edits{"new": "", "newer": "1"}))
	}
}

func TestEveryReleasedOptionKeepsItsPartInTheDigest(t *testing.T) {
	var layer atlasformat.Layer
	require.NoError(t, layer.SetExtra(Field, []byte(`{"grid":"6x5","sheet":true,"cell":"30x30","spacing":"2,1","margin":"1",
		"order":"columns","sourceSpace":"linear","exposure":-1.5,"range":"1-","blackToAlpha":true,"makeLoop":2,"resample":5,
		"fadeEdges":3,"motion":true,"fps":12.5}`)))
	r, err := Of(&layer)
	require.NoError(t, err)
	assert.Equal(t, "7b9ba606701cdb3c", r.OptionsDigest())
}

// someValue returns text that turns an option on.
func someValue(t *testing.T, o *recipe.Option) string {
	for _, text := range append([]string{setting.On, "3x2", "3-5", "3", "3,2"}, o.Kind().Choices...) {
		var r recipe.Recipe
		if o.Set(&r, text) == nil && o.Text(r) != "" {
			return text
		}
	}
	require.Fail(t, "give this test a value that the option takes", o.Name)
	return ""
}

func TestEveryOptionThatShapesPixelsIsRecordedAndChangesTheDigest(t *testing.T) {
	digests := map[string]setting.Name{Record{}.OptionsDigest(): "no option"}
	for _, o := range recipe.Options {
		var r recipe.Recipe
		require.NoError(t, o.Set(&r, someValue(t, o)))
		if r.Tuning != (recipe.Tuning{}) {
			continue
		}
		record := Record{Paths: []string{"art"}, Shaping: r.Shaping}
		assert.NotContains(t, digests, record.OptionsDigest(), o.Name)
		digests[record.OptionsDigest()] = o.Name

		var layer atlasformat.Layer
		require.NoError(t, record.Store(&layer))
		read, err := Of(&layer)
		require.NoError(t, err)
		assert.Equal(t, record, read, o.Name)
		var fields map[string]any
		require.NoError(t, json.Unmarshal(layer.Extra(Field), &fields))
		assert.Contains(t, fields, keyOf(o.Name))
	}
}

func TestARecordIsHeldToTheRulesOfItsOptions(t *testing.T) {
	for record, want := range map[string]string{
		`{"tile":-1}`: "tile: ", `{"order":"up"}`: `["rows" "columns" "rows-up"]`, `{"sourceSpace":"hsv"}`: "srgb", `{"exposure":99}`: "24 stops",
		`{"makeLoop":-2}`: "make-loop: ", `{"grid":"2x2","frames":5}`: "number of cells", `{"spacing":"x"}`: "no gap", `{"fps":-1}`: "below 0",
		`{"stride":1e18}`: "stand for more", `{"holds":{"1":0}}`: "frame 1",
	} {
		var layer atlasformat.Layer
		require.NoError(t, layer.SetExtra(Field, []byte(record)))
		_, err := Of(&layer)
		assert.ErrorContains(t, err, want, record)
	}
}
