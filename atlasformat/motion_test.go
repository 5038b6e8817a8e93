package atlasformat

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	movingGrid = `{"version": 2, "category": "fx", "format": "png-grid", "layers": [
{"componentId": "a", "layerIndex": 3, "frameCount": 3, "tileSize": 30, "gridCols": 2, "gridRows": 2, "fps": 5, "loopMode": "loop",
 "motion": {"range": 7.5, "note": "mine"}}]}
`
	movingPacked = `{"version": 2, "category": "fx", "format": "png-packed",
"pages": [{"file": "0.png", "width": 64, "height": 64}], "motionPages": [{"file": "m.png", "width": 8, "height": 8, "note": 1}],
"layers": [{"componentId": "a", "loopMode": "loop", "width": 10, "height": 8, "frames": [{"page": 0, "x": 4, "y": 0, "w": 2, "h": 3}],
 "motion": {"range": 2, "frames": [{"page": 0, "x": 5, "y": 1, "w": 2, "h": 1, "offsetX": 1, "note": 2}]}}]}
`
)

func TestMotionIsReadAndWrittenBack(t *testing.T) {
	for text, first := range map[string]Frame{movingGrid: {W: 8, H: 8}, movingPacked: {X: 5, Y: 1, W: 2, H: 1, OffsetX: 1}} {
		m, err := Parse([]byte(text))
		require.NoError(t, err)
		assert.NoError(t, compileSchema(t).Validate(decodeJSON(t, text)))
		assert.Equal(t, MotionField{Frame: first}, m.Clips()[0].Motion.Fields[0])
		assert.Equal(t, text, reparse(t, m))

		m.Layers[0].MotionRange = 0
		assert.NotContains(t, reparse(t, m), "motion")
		assert.Contains(t, reparse(t, m), `"version": 1`)
	}
}

func TestVersion1LeavesMotionToItsUser(t *testing.T) {
	m, err := Parse([]byte(strings.Replace(movingGrid, `"version": 2, `, "", 1)))
	require.NoError(t, err)
	assert.Nil(t, m.Clips()[0].Motion)
	assert.Contains(t, reparse(t, m), `"note": "mine"`)
	m.Layers[0].MotionRange = 3
	_, err = m.Marshal()
	assert.ErrorContains(t, err, `layers[0] "a": "motion" is a field of your own`)
}

func TestMotionFaults(t *testing.T) {
	const other = `, {"componentId": "A.motion", "layerIndex": 0, "frameCount": 1, "tileSize": 1, "gridCols": 1, "gridRows": 1, "loopMode": "loop"}]}`
	for _, c := range [][4]string{
		{movingGrid, `"range": 7.5`, `"range": 0`, "motion.range is 0"},
		{movingGrid, `"range": 7.5, `, ``, "motion.range is missing"},
		{movingGrid, `]}`, other, `"A.motion", whose image would be the motion vectors of "a"`},
		{movingPacked, `"x": 5`, `"x": 7`, "past the edge of the 8x8 page"},
		{movingPacked, `"offsetX": 1`, `"offsetX": 2`, "past the edge of the 3x2 canvas"},
		{movingPacked, `"note": 2`, `"rotated": true`, "stored upright"},
		{movingPacked, `"note": 2}`, `"note": 2}, {}`, "has 2 entries for 1 frames"},
		{movingPacked, `"motionPages"`, `"gone"`, "motionPages lists 0"},
		{movingPacked, `"m.png"`, `"../m.png"`, "motionPages[0].file"},
	} {
		_, err := Parse([]byte(strings.Replace(c[0], c[1], c[2], 1)))
		assert.ErrorContains(t, err, c[3])
	}
}

func TestAPairWithVectorsTakesAsLongBackwardAsForward(t *testing.T) {
	for direction, want := range map[string][]time.Duration{"forward": {10, 30, 70}, "reverse": {20, 30, 70}, "pingpong": {10, 30, 50, 60}} {
		clip := mustParse(t, edit(movingGrid, `"fps": 5`, `"durations": [10, 20, 40], "direction": "`+direction+`"`)).Clips()[0]
		for i := range want {
			want[i] *= time.Millisecond
		}
		assert.Equal(t, want, clip.Ends, direction)
	}
}
