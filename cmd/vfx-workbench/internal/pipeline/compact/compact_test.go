package compact

import (
	"fmt"
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/check"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/studio/render"
	"github.com/vfxatlas/vfxatlas/internal/glapi"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
)

// everyKind has hard-edged art in the middle, at each edge and in each mode.
func everyKind(tile int) (layers []fixture.Layer) {
	for i, f := range []fields{
		{}, {"alpha": "premultiplied"}, {"blend": "additive"}, {"alpha": "premultiplied", "blend": "additive"}, {"filter": "nearest"},
		{"direction": "pingpong", "durations": []int{10, 20, 30, 40, 50, 60, 70}}, {"direction": "reverse", "loopMode": "parameterized"},
	} {
		var frames []*image.NRGBA
		for n, r := range []image.Rectangle{
			image.Rect(9, 6, 17, 19), image.Rect(0, 0, 7, 5), {}, image.Rect(tile-6, tile-9, tile, tile),
			image.Rect(0, 0, tile, tile), image.Rect(1, 13, tile-1, 15), image.Rect(12, 12, 13, 13),
		} {
			frames = append(frames, spot(tile, r, uint64(10*i+n)))
		}
		layers = append(layers, strip(fmt.Sprint("clip", i), f, frames...))
	}
	return layers
}

func TestDrawsAsTheGridDoes(t *testing.T) {
	gltest.Context(t)
	tight := within(41)
	tight.MipLevels = 0
	for _, o := range []Options{Defaults(), tight} {
		out := compactLayers(t, o, everyKind(27)...)
		assert.Less(t, 2*out.MemoryAfter, out.MemoryBefore)
		out.drawsTheSame(t, withoutMipmaps...)
	}
}

func TestTwoMipmapLevelsAreTheGrids(t *testing.T) {
	gltest.Context(t)
	layers := slices.DeleteFunc(everyKind(32), func(l fixture.Layer) bool { return l.Fields["filter"] != nil })
	compactLayers(t, Defaults(), layers...).drawsTheSame(t,
		render.Options{Scale: 0.5, Mipmaps: true}, render.Options{Scale: 0.375, Mipmaps: true, CrossFade: true}, render.Options{Scale: 0.25, Mipmaps: true})
}

func TestNoNeighbourShowsInAnyMipmap(t *testing.T) {
	gltest.Context(t)
	var layers []fixture.Layer
	for channel, id := range []string{"red", "green", "blue"} {
		var frames []*image.NRGBA
		for n, r := range []image.Rectangle{image.Rect(0, 0, 37, 37), image.Rect(0, 5, 22, 37), image.Rect(7, 9, 30, 28), image.Rect(14, 0, 37, 19)} {
			c := [3]uint8{}
			c[channel] = uint8(255 - n)
			frames = append(frames, fixture.Box(37, 37, r, color.NRGBA{c[0], c[1], c[2], 255}))
		}
		layers = append(layers, strip(id, nil, frames...))
	}
	out := compactLayers(t, Defaults(), layers...)
	for _, scale := range []float64{0.7, 0.5, 0.25, 0.1} {
		for channel := range layers {
			for i, shot := range shots(t, out.after, channel, render.Options{Scale: scale, Mipmaps: true, CrossFade: true, Background: &black}) {
				var most [3]uint8
				for v := range slices.Chunk(shot.Pix, 4) {
					most = [3]uint8{max(most[0], v[0]), max(most[1], v[1]), max(most[2], v[2])}
				}
				assert.Greater(t, most[channel], uint8(100))
				most[channel] = 0
				assert.Zero(t, most, "frame %d of %s at %g", i, layers[channel].ID, scale)
			}
		}
	}
}

// smallDevice is real GL that reports the least size WebGL2 allows.
type smallDevice struct{ glapi.API }

func (d smallDevice) GetInteger(name uint32) int32 {
	if name == glapi.MaxTextureSize {
		return 2048
	}
	return d.API.GetInteger(name)
}

func TestFitsA2048Device(t *testing.T) {
	device := smallDevice{gltest.Context(t)}
	var frames []*image.NRGBA
	for i := range 20 {
		frames = append(frames, spot(110, image.Rect(i, 2, 108, 100), uint64(i)))
	}
	out := compactLayers(t, Defaults(), strip("wide", nil, frames...))
	w, h, n := out.before.Size()
	require.ErrorContains(t, glapi.CheckTextureSize(device, w, h, n), "past this device's limit")
	w, h, n = out.after.Size()
	require.NoError(t, glapi.CheckTextureSize(device, w, h, n))
	out.drawsTheSame(t, render.Options{Scale: 1})
}

func TestRealAtlases(t *testing.T) {
	gltest.Context(t)
	most := map[string]float64{"impact": 1.0 / 6, "persistent": 0.8, "body": 0.9, "muzzle": 0.5}
	entries := find(t, corpus.Path(t, "atlases"))
	require.Len(t, entries, len(most))
	for _, entry := range entries {
		out := compacted(t, entry, Defaults())
		assert.LessOrEqual(t, float64(out.MemoryAfter)/float64(out.MemoryBefore), most[out.Category], out.Category)
		assert.LessOrEqual(t, max(out.PageSize.X, out.PageSize.Y), 2048)
		out.drawsTheSame(t, render.Options{Scale: 1}, render.Options{Scale: 1.5, CrossFade: true})
		if out.Category == "persistent" { // its tiles are whole blocks
			out.drawsTheSame(t, render.Options{Scale: 0.25, Mipmaps: true})
		}
		known := map[string]bool{}
		for _, f := range check.Atlas(t.Context(), entry, out.before, check.Options{}) {
			known[f.Rule+f.Clip] = f.Rule != "mostly-empty" && f.Rule != "webgl2-limit"
		}
		for _, f := range check.Atlas(t.Context(), find(t, out.root)[0], out.after, check.Options{}) {
			assert.True(t, known[f.Rule+f.Clip], "a new finding: %+v", f)
		}
	}
}

func TestAtlasWithoutLayers(t *testing.T) {
	out := compactLayers(t, Defaults())
	assert.Equal(t, Result{Category: "fx"}, out.Result)
	assert.JSONEq(t, `{"category":"fx","format":"png-packed","layers":[],"pages":[]}`, tree(t, out.root)[manifestName])
}
