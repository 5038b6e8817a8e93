package check

import (
	"fmt"
	"math"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/catalog"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/grid"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

func TestLoopSeam(t *testing.T) {
	var growing, pulsing, crossing, circling []drawing
	for i := range 8 {
		at := float64(i)
		sin, cos := math.Sincos(at * math.Pi / 4)
		growing, pulsing = append(growing, ball(6+at)), append(pulsing, ball(10+3*sin+cos))
		crossing, circling = append(crossing, disc(3+3.5*at, 9, 2, 1)), append(circling, disc(16+10*cos, 16+10*sin, 2, 1))
	}
	loop := fields{"loopMode": "loop"}
	for _, frames := range [][]drawing{growing, crossing} {
		got := only(t, inEveryFormat(t, effect(loop, frames...)), "loop-seam", "from frame 7 to frame 0")
		assert.Equal(t, new(7), got.Frame)
		assert.Empty(t, whateverTheEnd(inEveryFormat(t, effect(nil, frames...))), "a oneshot")
		assert.Empty(t, inEveryFormat(t, effect(fields{"loopMode": "loop", "direction": "pingpong"}, frames...)))
	}
	assert.Empty(t, inEveryFormat(t, effect(loop, pulsing...)))
	assert.Empty(t, inEveryFormat(t, effect(loop, circling...)))

	bare := catalog.Entry{
		Source: loader.FS(fixture.Atlas("cat", effect(nil, growing...))), Name: "cat/fx.png", Grid: grid.Grid{Cols: 8, Rows: 1},
	}
	atlas, err := bare.Load(t.Context())
	require.NoError(t, err)
	assert.Empty(t, Atlas(t.Context(), bare, atlas, Options{}), "a bare sheet does not claim to loop")

	folder := fstest.MapFS{}
	for i, frame := range growing {
		folder[fmt.Sprintf("%d.png", i)] = &fstest.MapFile{Data: fixture.PNG(effect(nil, frame).Image)}
	}
	assert.Empty(t, onDisk(t, folder, Options{}), "nor does a folder of frames")
}
