package check

import (
	"image/color"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/setting"
)

func TestAbruptEnd(t *testing.T) {
	growing := []drawing{ball(6), ball(8), ball(10), ball(12)}
	got := only(t, inGrid(t, effect(nil, growing...)), "abrupt-end", "100% of its fullest", "bake --fade-out 4")
	assert.Equal(t, new(3), got.Frame)
	assert.Equal(t, setting.Edits{"fade-out": "4"}, got.Mend)

	faint := ball(12).with(func(c color.NRGBA) color.NRGBA { c.A /= 5; return c })
	assert.Empty(t, inGrid(t, effect(nil, ball(6), ball(8), ball(10), faint)), "it has faded")
	assert.Empty(t, inGrid(t, effect(fields{"direction": "reverse"}, ball(4), ball(8), ball(10), ball(12))), "it has shrunk")
	assert.Empty(t, inGrid(t, effect(fields{"loopMode": "parameterized"}, growing...)))
	assert.Empty(t, inGrid(t, effect(fields{"filter": "nearest"}, growing...)))
}
