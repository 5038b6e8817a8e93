package sheet

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

const indexed = `p.png
pma:true
size:8,4
filter:Linear,Nearest
walk
index:10
size:2,3
walk
bounds:4,0,2,3
index:0


q.png
pma:true
walk
index:2
bounds:2,0,2,3
`

func TestIndexesAcrossPages(t *testing.T) {
	s := mustParse(t, indexed)
	assert.Equal(t, []Page{{"p.png", 8, 4, true, true}, {File: "q.png", Premultiplied: true}}, s.Pages)
	clips := s.Clips(0)
	assert.Equal(t, []string{"walk", "walk_10", "walk_0", "walk_2"}, ids(clips))
	assert.Equal(t, []frame{{X: 4, W: 2, H: 3}, {Layer: 1, X: 2, W: 2, H: 3}, {W: 2, H: 3}}, clips[0].Frames)
	assert.Equal(t, []any{atlasformat.Premultiplied, atlasformat.FilterNearest}, []any{clips[0].Alpha, clips[0].Filter})
}

func TestLibGDXFaults(t *testing.T) {
	const start = "p.png\nsize:8,8\na\n"
	refused(t, start, `line 3, "a": the region has no size`)
	refused(t, start+"bounds:0,0,4,4\nb\nbounds:3,3,2,2", `"a" and "b" are packed as polygons`)
	mustParse(t, start+"bounds:0,0,4,4\nb\nbounds:0,0,4,4\n\nq.png\nc\nbounds:1,1,4,4")
	refused(t, start+"bounds:1,2,3", "line 4: bounds", "4 numbers")
	refused(t, start+"bounds:0,0,1,1\nrotate:45", `rotate is "45"`)
	refused(t, start+"bounds:0,0,1,1\n\nb\nbounds:0,0,1,1", "remove the blank line")
	refused(t, start+"bounds:0,0,1,1\n\nindex:1", "line 6")
	refused(t, start+"bounds:0,0,1,1\nq.png\nsize:8,8\nrepeat:none", "a blank line must come before it")
	refused(t, indexed+"\nr.png\nwalk\nindex:3\nbounds:0,0,2,3", "both premultiplied and straight")
}
