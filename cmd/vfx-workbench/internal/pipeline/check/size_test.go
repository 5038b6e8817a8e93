package check

import (
	"image"
	"image/color"
	"maps"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// plain returns a still of one faint colour, in a tile of any size.
func plain(id string, side, cols int, more fields) fixture.Layer {
	m := fixture.Box(side*cols, side, image.Rect(0, 0, side, side), color.NRGBA{255, 255, 255, 99})
	all := fields{"frameCount": 1}
	maps.Copy(all, more)
	return fixture.Layer{ID: id, Tile: side, Cols: cols, Rows: 1, Image: m, Fields: all}
}

func TestMaxMemoryCoversAllAtlases(t *testing.T) {
	const each = 2 * tile * tile * 4
	files := fixture.Atlas("a", sound("fx", nil))
	assert.Empty(t, onDisk(t, files, Options{MaxMemory: each}))
	assert.Equal(t, Error, only(t, onDisk(t, files, Options{MaxMemory: each - 1}), "max-memory", "1 byte over", "a/fx.png").Severity)

	maps.Copy(files, fixture.Atlas("b", sound("fx", nil), sound("more", nil)))
	assert.Empty(t, onDisk(t, files, Options{MaxMemory: 3 * each}))
	assert.Equal(t, "b.manifest.json", only(t, onDisk(t, files, Options{MaxMemory: 2 * each}), "max-memory", "together take 24.0 KiB").File)
	assert.Empty(t, onDisk(t, files, Options{MaxMemory: 2 * each, Ignore: []string{"max-memory"}}))
}

func TestMaxSize(t *testing.T) {
	files := fixture.Atlas("cat", sound("fx", nil))
	assert.Empty(t, onDisk(t, files, Options{MaxSize: image.Pt(64, 32)}))
	got := only(t, onDisk(t, files, Options{MaxSize: image.Pt(63, 32)}), "max-size", "64x32", "--tile 31")
	assert.Equal(t, Finding{"max-size", Error, "cat/fx.png", "fx", nil, got.Message, nil}, got)
	only(t, onDisk(t, packed(t, "p.png"), Options{MaxSize: image.Pt(64, 31)}), "max-size", "pack it smaller")
}

func TestWebGL2Limit(t *testing.T) {
	assert.Empty(t, inGrid(t, plain("fx", 8, 256, nil)))
	only(t, inGrid(t, plain("fx", 8, 257, nil)), "webgl2-limit", "2056x8", "--tile 7")
	assert.Empty(t, inGrid(t, plain("fx", 8, 1, fields{"layerIndex": 255})))
	only(t, inGrid(t, plain("fx", 8, 1, fields{"layerIndex": 256})), "webgl2-limit", "257 slices")
}

func TestMostlyEmpty(t *testing.T) {
	large, a, b := plain("large", 256, 1, nil), sound("a", nil), sound("b", nil)
	assert.Equal(t, "large", only(t, inGrid(t, a, large, b), "mostly-empty", "35%", "shrink cat/large.png").Clip)
	only(t, inGrid(t, plain("fx", 256, 1, fields{"layerIndex": 2})), "mostly-empty", "33%", "gaps in layerIndex")
	only(t, inGrid(t, plain("fx", 256, 4, nil)), "mostly-empty", "25%", "spare cells, so compact")

	assert.Empty(t, inGrid(t, a, large))
	assert.Empty(t, inGrid(t, plain("fx", 16, 1, fields{"layerIndex": 9})), "too small to matter")
}
