package loader

import (
	"bytes"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

func TestEachLimitHoldsToTheUnit(t *testing.T) {
	files := sample()
	for field, c := range map[string]struct {
		need int
		set  func(*atlasformat.Limits, int)
	}{
		"MetadataBytes": {len(files[manifestFile].Data), func(l *atlasformat.Limits, n int) { l.MetadataBytes = int64(n) }},
		"Depth":         {3, func(l *atlasformat.Limits, n int) { l.Depth = n }},
		"Layers":        {2, func(l *atlasformat.Limits, n int) { l.Layers = n }},
		"Frames":        {8, func(l *atlasformat.Limits, n int) { l.Frames = n }},
		"FileBytes":     {len(files[smokeFile].Data), func(l *atlasformat.Limits, n int) { l.FileBytes = int64(n) }},
		"ImageSide":     {24, func(l *atlasformat.Limits, n int) { l.ImageSide = n }},
		"DecodedBytes":  {4 * (8*4 + 24*16), func(l *atlasformat.Limits, n int) { l.DecodedBytes = int64(n) }},
		"TextureBytes":  {4 * 24 * 16 * 2, func(l *atlasformat.Limits, n int) { l.TextureBytes = int64(n) }},
	} {
		t.Run(field, func(t *testing.T) {
			var limits atlasformat.Limits
			c.set(&limits, c.need)
			mustLoad(t, FS(files), Limits(limits))
			c.set(&limits, c.need-1)
			assert.NotErrorIs(t, refused(t, FS(files), []Option{Limits(limits)}, manifestFile, "Limits."+field), ErrUnavailable)
		})
	}
}

func TestDefaultLimitsRefuseBeforeFetching(t *testing.T) {
	huge := func(id string) fixture.Layer { return fixture.Layer{ID: id, Tile: 8192, Cols: 2, Rows: 2} }
	far := func(index int) fixture.Layer {
		return fixture.Layer{ID: "far", Tile: 1024, Fields: map[string]any{"layerIndex": index}}
	}
	for _, c := range []struct {
		message string
		layers  []fixture.Layer
	}{
		{"Limits.ImageSide", []fixture.Layer{{ID: "a", Tile: 8193}}},
		{"Limits.ImageSide", []fixture.Layer{{ID: "a", Tile: 1 << 14, Cols: 1 << 14, Rows: 1 << 14, Fields: map[string]any{"frameCount": 1}}}},
		{"3 GiB of pixels", []fixture.Layer{huge("a"), huge("b"), huge("c")}},
		{"Limits.TextureBytes", []fixture.Layer{far(2000)}},
		{"Limits.Layers", []fixture.Layer{far(1 << 28)}},
	} {
		src := FS(fstest.MapFS{manifestFile: {Data: fixture.Manifest("fx", c.layers...)}})
		assert.Less(t, allocated(func() { _ = refused(t, src, []Option{Partial()}, c.message) }), uint64(4<<20))
	}
}

func TestLimitsCoverLoneImagesAndCanvases(t *testing.T) {
	_, err := loadImage(t, fixture.Claiming(sample()[smokeFile].Data, 16385, 1))
	assert.ErrorContains(t, err, "a.png would be 16385x1, over the limit of 16384")

	files := packed()
	manifest := files["ship/fx.manifest.json"]
	manifest.Data = bytes.Replace(manifest.Data, []byte(`"width": 8`), []byte(`"width": 20000`), 1)
	_, err = LoadFile(t.Context(), FS(files), "ship/fx.manifest.json")
	assert.ErrorContains(t, err, `clip "still" has a canvas of 20000x8`)
}

func TestEveryPassedLimitIsALimitError(t *testing.T) {
	for name, limits := range map[string]atlasformat.Limits{
		"MetadataBytes": {MetadataBytes: 9}, "Depth": {Depth: 1}, "Layers": {Layers: 1}, "Frames": {Frames: 1},
		"FileBytes": {FileBytes: 9}, "ImageSide": {ImageSide: 1}, "DecodedBytes": {DecodedBytes: 9}, "TextureBytes": {TextureBytes: 9},
	} {
		for _, file := range []string{manifestFile, "sheet.json"} {
			_, err := LoadFile(t.Context(), FS(sampleAndSheet()), file, Limits(limits))
			var passed *atlasformat.LimitError
			require.ErrorAs(t, err, &passed, "%s of %s", name, file)
			assert.Equal(t, name, passed.Limit)
			assert.ErrorContains(t, err, passed.Message+" or raise Limits."+name)
		}
	}
}
