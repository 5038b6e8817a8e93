package index

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
)

func TestGridIsAsReleasedButForTheOptionsInUse(t *testing.T) {
	entry := Entry{Name: "s.png", Grid: grid.Grid{Cols: 6, Rows: 5}}
	data, err := json.Marshal(entry)
	require.NoError(t, err)
	assert.JSONEq(t, `{"name": "s.png", "grid": {"Cols": 6, "Rows": 5, "Frames": 0}}`, string(data))

	entry.Grid = grid.Grid{Spacing: grid.Gap{X: 1, Y: 2}, Margin: grid.Gap{X: 3}, Size: grid.Size{W: 4, H: 5}, Order: grid.ByColumns}
	data, err = json.Marshal(entry)
	require.NoError(t, err)
	var received Entry
	require.NoError(t, json.Unmarshal(data, &received))
	assert.Equal(t, entry, received)
}
