package sheet

import (
	"image"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"
)

func TestPolygonsAreReadWhereTheirRectanglesAreApart(t *testing.T) {
	const one, other = `, "verticesUV": [[0, 0]]}`, `, "verticesUV": [[1, 1]]}`
	mustParse(t, `{"frames": {"a": {`+unitFrame+one+`, "alias": {`+unitFrame+one+`, "b": {`+tpFields+other+`}}`)
	refused(t, `{"textures": [{"frames": {"a": {`+unitFrame+one+`, "b": {`+unitFrame+other+`}}]}`, `"a" and "b"`, "without polygons")
}

func TestTheSweepFindsAnyOverlap(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var outlines []outline
		want := false
		for range rapid.IntRange(0, 8).Draw(t, "count") {
			n := rapid.SliceOfN(rapid.IntRange(0, 15), 4, 4).Draw(t, "box")
			box := image.Rect(n[0], n[1], n[0]+n[2]%6, n[1]+n[3]%6)
			for _, o := range outlines {
				want = want || o.box.Overlaps(box) && o.box != box
			}
			outlines = append(outlines, outline{box: box})
		}
		_, _, got := firstOverlap(outlines)
		assert.Equal(t, want, got)
	})
}
