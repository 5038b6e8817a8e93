package index

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/art"
)

func TestGridIsAsReleasedButForTheOptionsInUse(t *testing.T) {
	entry := Entry{Name: "s.png", Grid: art.Grid{Cols: 6, Rows: 5}}
	data, err := json.Marshal(entry)
	require.NoError(t, err)
	assert.JSONEq(t, `{"name": "s.png", "grid": {"Cols": 6, "Rows": 5, "Frames": 0}}`, string(data))

	entry.Grid = art.Grid{Spacing: art.Gap{X: 1, Y: 2}, Margin: art.Gap{X: 3}, Size: art.Size{W: 4, H: 5}, Order: art.ByColumns}
	data, err = json.Marshal(entry)
	require.NoError(t, err)
	var received Entry
	require.NoError(t, json.Unmarshal(data, &received))
	assert.Equal(t, entry, received)
}
