package compact

import (
	"image"
	"reflect"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

func TestEveryRowSurvivesARoundTrip(t *testing.T) {
	all := Options{
		MaxSize: image.Pt(1024, 512), MipLevels: 3, Smallest: true, Linear: true,
		Codecs: []atlasformat.Codec{atlasformat.ASTC, atlasformat.BC7}, Scale: 1.0 / 3, Quality: 37.125, Budget: 16,
	}
	for field, value := range reflect.ValueOf(all).Fields() {
		if field.IsExported() && field.Name != "Force" && field.Name != "Own" { // one is about writing, and the other is the manifests'
			assert.False(t, value.IsZero(), "this test gives %s no value", field.Name)
		}
	}
	whole := Options{Budget: 8192 << 20, MaxSize: image.Pt(64, 64)}
	for _, want := range []Options{all, whole, Defaults(), {}} {
		for _, start := range []Options{all, {}} {
			got, err := Table.Apply(start, Table.Edits(want))
			require.NoError(t, err)
			assert.Equal(t, want, got)
		}
	}
}

func TestBudgetWithNoUnitIsMiBUnlessItIsLarge(t *testing.T) {
	for text, want := range map[string]int64{
		"16": 16 << 20, "0,5": 1 << 19, "4095": 4095 << 20, "4096": 4096, "16777216": 16 << 20,
		"16 MiB": 16 << 20, "16mb": 16e6, "16B": 16, "84 bytes": 84, "8192 MiB": 8 << 30,
	} {
		o, err := Table.Apply(Options{}, setting.Edits{setting.Budget: text})
		require.NoError(t, err, text)
		assert.Equal(t, want, o.Budget, text)
	}
	for _, text := range []string{"0", "-16", "lots", "16 miles", "NaN", "0.1B"} {
		assert.ErrorContains(t, Table.Find(setting.Budget).Check(text), strconv.Quote(text)+" is no amount of memory")
	}
}

func TestCodecsAreListedOnceInTheOrderGiven(t *testing.T) {
	o, err := Table.Apply(Options{}, setting.Edits{setting.Codec: "BC3, bc7,bc3"})
	require.NoError(t, err)
	assert.Equal(t, []atlasformat.Codec{atlasformat.BC3, atlasformat.BC7}, o.Codecs)
}
