package bake

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestCategoryKeepsToOneGridWhereItCan(t *testing.T) {
	req := studio(t, noise(3, 4, 4)...)
	fixture.Write(t, "vfx", fixture.Atlas("fx", fixture.Layer{ID: "first", Tile: 4, Cols: 5, Rows: 1}))
	assert.Equal(t, grid.Grid{Cols: 5, Rows: 1}, gridOf(&bake(t, req).Layer))
	export(t, noise(6, 4, 4)...)
	assert.Equal(t, grid.Grid{Cols: 3, Rows: 2}, gridOf(&bake(t, req).Layer))
}

func TestLayerThatSwellsItsCategoryIsNoticedOrRefused(t *testing.T) {
	req := studio(t, noise(1, 4, 4)...)
	fixture.Write(t, "vfx", fixture.Atlas("fx", fixture.Layer{ID: "far", Fields: map[string]any{"layerIndex": 1999}}))
	req.set("tile", 600)
	_, err := Bake(t.Context(), req)
	require.Error(t, err)
	assert.Contains(t, flags.Error(err), "from 250.0 KiB to 2.68 GiB; loading allows 16384 px a side and 2.00 GiB, so give --tile 512 or less")
	req.set("tile", 512)
	assert.Contains(t, said(bake(t, req)), "8192 times as large; try --tile 256")
}
