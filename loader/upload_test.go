package loader

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// recorder is a Batch that notes its calls, and fails the one numbered failAt.
type recorder struct {
	calls  []string
	pixels [][]byte
	failAt int
}

var errFull = errors.New("out of memory")

func (r *recorder) note(format string, args ...any) error {
	if r.calls = append(r.calls, fmt.Sprintf(format, args...)); len(r.calls) == r.failAt {
		return errFull
	}
	return nil
}

func (r *recorder) CreateEmptyAtlas(tile, cols, rows, count int) error {
	return r.note("create %d %dx%d %d", tile, cols, rows, count)
}

func (r *recorder) UploadLayer(index, tile, cols, rows int, pixels []byte) error {
	r.pixels = append(r.pixels, pixels)
	return r.note("upload %d %d %dx%d", index, tile, cols, rows)
}

func uploaded(t *testing.T, atlas *Atlas) *recorder {
	r := &recorder{}
	require.NoError(t, Upload(r, atlas))
	return r
}

func TestUploadCalls(t *testing.T) {
	at := func(l fixture.Layer, index int) fixture.Layer {
		l.Fields = map[string]any{"layerIndex": index}
		return l
	}
	for name, c := range map[string]struct {
		layers []fixture.Layer
		want   []string
	}{
		"no layers":          {nil, nil},
		"all fit the first":  {[]fixture.Layer{smoke, spark}, []string{"create 8 3x2 2", "upload 0 8 3x2", "upload 1 4 2x1"}},
		"one is larger":      {[]fixture.Layer{spark, smoke}, []string{"create 1 24x16 2", "upload 0 4 2x1", "upload 1 8 3x2"}},
		"one is only taller": {[]fixture.Layer{spark, {ID: "tall", Cols: 1, Rows: 3}}, []string{"create 1 8x12 2", "upload 0 4 2x1", "upload 1 4 1x3"}},
		"gaps, out of order": {[]fixture.Layer{at(smoke, 5), at(spark, 2)}, []string{"create 8 3x2 6", "upload 5 8 3x2", "upload 2 4 2x1"}},
	} {
		r := uploaded(t, mustLoad(t, FS(fixture.Atlas("fx", c.layers...))))
		require.Equal(t, c.want, r.calls, name)
		for i, l := range c.layers {
			assert.Equal(t, fixture.Pixels(l.Picture()), r.pixels[i], name)
		}
	}
}

func TestUploadAllocatesByAFirstLayerThatDidNotLoad(t *testing.T) {
	files := fixture.Atlas("fx", smoke, spark)
	delete(files, smokeFile)
	assert.Equal(t, []string{"create 8 3x2 2", "upload 1 4 2x1"}, uploaded(t, mustLoad(t, FS(files), Partial())).calls)
}

func TestUploadStopsAtTheBatchsError(t *testing.T) {
	for failAt := 1; failAt <= 3; failAt++ {
		r := &recorder{failAt: failAt}
		assert.ErrorIs(t, Upload(r, mustLoad(t, FS(sample()))), errFull)
		assert.Len(t, r.calls, failAt)
	}
}

func TestAWrongAtlasIsRefusedBeforeAnyCall(t *testing.T) {
	for message, spoil := range map[string]func(*Atlas){
		"Layers[1].Index is 0": func(a *Atlas) { a.Layers[1].Index = 0 },
		"must be 1 or more":    func(a *Atlas) { a.Layers[1].GridRows = 0 },
		"more than memory":     func(a *Atlas) { a.Layers[1].TileSize, a.Layers[1].Pixels = math.MaxInt/2, nil },
		"Pixels has 3 bytes":   func(a *Atlas) { a.Layers[1].Pixels = make([]byte, 3) },
		"has no frames":        func(a *Atlas) { a.Clips[0].Frames = nil },
		"a layer of index 7":   func(a *Atlas) { a.Clips[0].Frames[0].Layer = 7 },
		"Rotation is 3":        func(a *Atlas) { a.Clips[0].Frames[0].Rotation = 3 },
		`LoopMode is "Loop"`:   func(a *Atlas) { a.Clips[0].LoopMode = "Loop" },
		`Alpha is "premul"`:    func(a *Atlas) { a.Clips[0].Alpha = "premul" },
		`Blend is "add"`:       func(a *Atlas) { a.Clips[0].Blend = "add" },
		`Filter is "point"`:    func(a *Atlas) { a.Clips[0].Filter = "point" },
		"the 4x4 canvas":       func(a *Atlas) { a.Clips[0].Frames[0].OffsetX = 1 },
	} {
		atlas, r := mustLoad(t, FS(sample())), &recorder{}
		spoil(atlas)
		assert.ErrorContains(t, Upload(r, atlas), message)
		assert.Empty(t, r.calls)
		_, err := atlas.Prepare(Preparation{})
		assert.ErrorContains(t, err, message)
	}
	assert.ErrorContains(t, Upload(&recorder{}, nil), "nil")
	assert.ErrorContains(t, Upload(nil, &Atlas{}), "nil")
	var none *Atlas
	_, err := none.Prepare(Preparation{})
	assert.ErrorContains(t, err, "nil")
	_, ok := none.Clip("spark")
	assert.False(t, ok)
}
