package ebitenvfx_test

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/ebitenvfx"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

func idsOf(atlas *ebitenvfx.Atlas) (ids []string) {
	for _, clip := range atlas.Clips() {
		ids = append(ids, clip.Model().ID)
	}
	return ids
}

func TestPlaysHoweverItWasLoaded(t *testing.T) {
	files, size := fixture.Atlas("fx", fixture.Layer{ID: "noise", Tile: 16}, fixture.Sliding("box")), image.Pt(40, 40)
	op := &ebitenvfx.DrawOptions{Age: 30 * ms, CrossFade: true, GeoM: placed(1, 1, 0, 8, 8)}
	prepared := loadFrom(t, files, loader.Prepare(loader.Preparation{}))
	for name, options := range map[string][]loader.Option{
		"as it is":             nil,
		"prepared":             {loader.Prepare(loader.Preparation{})},
		"with mipmaps":         {loader.Prepare(loader.Preparation{Mipmaps: true})},
		"page by page":         {loader.PageByPage()},
		"linear, page by page": {loader.PageByPage(), loader.Prepare(loader.Preparation{Linear: true})},
		"in codecs it lacks":   {loader.Codecs(atlasformat.BC7)},
		"one clip":             {loader.Only("box")},
	} {
		loaded := loadFrom(t, files, options...)
		before, atlas := slices.Clone(loaded.Layers[0].Pixels), newAtlas(t, loaded)
		assert.Equal(t, before, loaded.Layers[0].Pixels, name)
		require.Len(t, atlas.Clips(), len(loaded.Clips), name)
		for _, clip := range atlas.Clips() {
			model, _ := prepared.Clip(clip.Model().ID)
			requireAlike(t, expected(prepared, model, size, op), shot(size, none, clip, op), 1, name)
		}
	}
}

func TestACompressedAtlasPlaysFromItsPNGPages(t *testing.T) {
	atlas := newAtlas(t, loadFrom(t, fixture.Shipping{Pages: 2, Linear: true, Scaled: true}.Files()))
	assert.Equal(t, fixture.FormColors[""], colorOf(atlas.Clips()[1], nil))
}

func TestLeavesOutClipsThatLackAnImage(t *testing.T) {
	files := fixture.Atlas("fx", flat("lost", red), fixture.Sliding("stuck"), flat("kept", green), fixture.Sliding("box"))
	delete(files, "fx/lost.png")
	delete(files, "fx/stuck"+atlasformat.MotionSuffix)
	atlas := newAtlas(t, loadFrom(t, files, loader.Partial()))
	require.Equal(t, []string{"kept", "box"}, idsOf(atlas))
	assert.Equal(t, green, colorOf(atlas.Clips()[0], nil))

	byHand := load(t, flat("red", red), flat("green", green))
	byHand.Layers[0].Pixels = nil
	assert.Equal(t, []string{"green"}, idsOf(newAtlas(t, byHand)))
	assert.Empty(t, newAtlas(t, &loader.Atlas{}).Clips())
}

// opaque is an atlas of one white page, with a clip for each frame.
func opaque(width, height int, frames ...atlasformat.Frame) *loader.Atlas {
	page := fixture.Box(width, height, image.Rect(0, 0, width, height), color.NRGBA(white))
	atlas := &loader.Atlas{Category: "fx", Layers: []loader.Layer{pageOf(0, page)}}
	for i, f := range frames {
		canvas := f.Placed().Max
		atlas.Clips = append(atlas.Clips, atlasformat.Clip{ID: fmt.Sprint(i), Width: canvas.X, Height: canvas.Y, Frames: []atlasformat.Frame{f}})
	}
	return atlas
}

func TestRefusesWithARemedy(t *testing.T) {
	shipped, files := fixture.Shipping{Pages: 1}.Files(), fixture.Atlas("fx", flat("red", red))
	described, err := loader.DescribeFile(t.Context(), loader.FS(files), "fx"+atlasformat.Suffix)
	require.NoError(t, err)
	broken := fixture.Atlas("fx", flat("red", red))
	broken["fx/red.png"].Data = []byte("no image")
	var overlapping []atlasformat.Frame
	for i := range 1000 {
		overlapping = append(overlapping, atlasformat.Frame{X: i % 40, Y: i / 40, W: 900, H: 900})
	}

	atlas := newAtlas(t, load(t, flat("kept", green)))
	for _, c := range []struct {
		loaded *loader.Atlas
		says   string
	}{
		{nil, "check the error from loader.Load"},
		{described, "get it from LoadFile"},
		{loadFrom(t, shipped, loader.Codecs(atlasformat.BC7)), `"fx" was loaded in bc7.*without loader.Codecs`},
		{loadFrom(t, shipped, loader.Codecs(atlasformat.BC3), loader.PageByPage()), "without loader.Codecs"},
		{loadFrom(t, files, loader.Prepare(loader.Preparation{Linear: true})), "Linear.*a Preparation without that"},
		{loadFrom(t, broken, loader.PageByPage()), "fx/red.png"},
		{opaque(4097, 1, atlasformat.Frame{W: 4097, H: 1}), `clip "0": frame 0 needs 4097x1.*compact --scale`},
		{opaque(1, 1, atlasformat.Frame{W: 1, H: 1, OffsetX: 70000}), "canvas of 70001x1"},
		{opaque(1, 1, atlasformat.Frame{W: 2, H: 1}), "not within a layer"},
		{opaque(1000, 1000, overlapping...), "overlap.*loader.Only"},
	} {
		created, err := ebitenvfx.NewAtlas(c.loaded)
		require.Error(t, err, c.says)
		assert.Regexp(t, "^ebitenvfx: .*"+c.says, err.Error())
		assert.Empty(t, created.Clips())
		assert.ErrorContains(t, created.Replace(c.loaded), "check the error from NewAtlas")
		assert.Error(t, atlas.Replace(c.loaded))
	}
	assert.Equal(t, green, colorOf(atlas.Clips()[0], nil), "a failed Replace leaves the old atlas")
}

// The page is wider than a device's images, and no two frames fit on one sheet.
func TestPlaysFramesFromSeveralSheets(t *testing.T) {
	const side = 2052
	page := image.NewNRGBA(image.Rect(0, 0, 8*side, side))
	clip := atlasformat.Clip{ID: "large", Width: side, Height: side, Pivot: atlasformat.Point{X: side - 4, Y: side - 4}, FPS: 10}
	for i, c := range []color.RGBA{red, blue} {
		frame := atlasformat.Frame{X: 7 * i * side, W: side, H: side}
		page.Set(frame.X, 0, c)
		draw.Draw(page, image.Rect(-4, -4, 0, 0).Add(frame.Stored().Max), image.NewUniform(c), image.Point{}, draw.Src)
		clip.Frames = append(clip.Frames, frame)
	}
	large := newAtlas(t, &loader.Atlas{Layers: []loader.Layer{pageOf(0, page)}, Clips: []atlasformat.Clip{clip}}).Clips()[0]
	assert.Equal(t, blue, colorOf(large, &ebitenvfx.DrawOptions{Age: 100 * ms}))
	assert.Equal(t, color.RGBA{204, 0, 51, 255}, colorOf(large, &ebitenvfx.DrawOptions{Age: 20 * ms, CrossFade: true}))
}

func TestHeldClipsFollowAReplacement(t *testing.T) {
	atlas := newAtlas(t, load(t, strip("a", []color.RGBA{red, red, red}), flat("b", green)))
	a, b := atlas.Clips()[0], atlas.Clips()[1]

	require.NoError(t, atlas.Replace(load(t, flat("c", white), flat("a", blue))))
	assert.Equal(t, []string{"c", "a"}, idsOf(atlas))
	assert.Equal(t, blue, colorOf(a, &ebitenvfx.DrawOptions{Age: 200 * ms}))
	assert.Equal(t, none, colorOf(b, nil))
	assert.True(t, b.Done(nil))
	_, ok := atlas.Clip("b")
	assert.False(t, ok)

	require.NoError(t, atlas.Replace(load(t, flat("b", red))))
	assert.Equal(t, red, colorOf(b, nil))
}

func TestDeallocate(t *testing.T) {
	var atlas ebitenvfx.Atlas
	var batch ebitenvfx.Batch
	require.NoError(t, atlas.Replace(load(t, flat("a", red))))
	clip := atlas.Clips()[0]
	batch.Add(clip, nil)

	atlas.Deallocate()
	atlas.Deallocate()
	assert.Equal(t, none, paint(image.Pt(4, 4), none, batch.Flush).RGBAAt(1, 1), "its images are gone")
	assert.Equal(t, none, colorOf(clip, nil))
	assert.True(t, clip.Done(nil))
	assert.Empty(t, atlas.Clips())

	require.NoError(t, atlas.Replace(load(t, flat("a", green))))
	assert.Equal(t, green, colorOf(clip, nil))
}

// Ebitengine compares each WritePixels with all that wait before it, so one for each frame would take
// quadratic time. Such a call shows as about a dozen allocations, on top of the nine or ten that cut a frame out.
func TestManyFramesAreUploadedTogether(t *testing.T) {
	const side = 100
	page, clip := image.NewNRGBA(image.Rect(0, 0, 2*side, side)), atlasformat.Clip{ID: "many", Width: 2, Height: 1, FPS: 1000}
	for i := range side * side {
		frame := atlasformat.Frame{X: i % side * 2, Y: i / side, W: 2, H: 1}
		draw.Draw(page, frame.Stored(), image.NewUniform(color.RGBA{uint8(frame.X), uint8(frame.Y), 0, 255}), image.Point{}, draw.Src)
		clip.Frames = append(clip.Frames, frame)
	}
	loaded := &loader.Atlas{Layers: []loader.Layer{pageOf(0, page)}, Clips: []atlasformat.Clip{clip}}
	var atlas *ebitenvfx.Atlas
	assert.Less(t, testing.AllocsPerRun(1, func() { atlas = newAtlas(t, loaded) })/(side*side), 12.0)

	batch, many := ebitenvfx.Batch{}, atlas.Clips()[0]
	for i, frame := range clip.Frames {
		batch.Add(many, &ebitenvfx.DrawOptions{Age: time.Duration(i) * ms, GeoM: placed(1, 1, 0, float64(frame.X), float64(frame.Y))})
	}
	assert.Equal(t, page.Pix, paint(page.Rect.Max, none, batch.Flush).Pix)
}
