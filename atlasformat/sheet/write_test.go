package sheet

import (
	"encoding/json"
	"encoding/xml"
	"fmt"
	"math"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
)

// sample uses as many pages and turns as the format can, and awkward names.
func sample(format Format) *Sheet {
	s := &Sheet{
		Pages: []Page{{File: `[p], "0" <é>.png`, Width: 64, Height: 32, Premultiplied: true}},
		Sprites: []Sprite{
			{Name: `a "b", <c> & 'd'\`, Frame: frame{X: 16, Y: 8, W: 4, H: 6, Rotation: format.Rotation(), OffsetX: 1, OffsetY: 2}, Width: 9, Height: 13},
			{Name: "plain.png", Frame: frame{W: 3, H: 5}, Width: 3, Height: 5},
			{Name: "炎/é 🔥;", Frame: frame{X: 5, W: 1, H: 1}, Width: 8, Height: 8},
		},
	}
	if format.MultiPage() {
		s.Pages, s.Sprites[2].Frame.Layer = append(s.Pages, Page{File: "sub/p1.png", Width: 8, Height: 8}), 1
	}
	return s
}

func writeAll(t *testing.T, s *Sheet, format Format) (written files, first string) {
	t.Helper()
	out, err := Write(s, format, "atlas")
	require.NoError(t, err)
	written = files{}
	for _, file := range out {
		written[file.Name] = string(file.Data)
	}
	return written, out[0].Name
}

func roundTrip(t *testing.T, s *Sheet, format Format) *Sheet {
	t.Helper()
	written, first := writeAll(t, s, format)
	back, err := Read(first, written.read, atlasformat.Limits{})
	require.NoError(t, err)
	return back
}

func TestEveryWriterIsReadBack(t *testing.T) {
	for _, format := range Writable() {
		want := sample(format)
		got := roundTrip(t, want, format)
		assert.Equal(t, format, got.Format)
		assert.Equal(t, want.Sprites, got.Sprites, format)
		for i := range want.Pages {
			if format == CSV || format == Kurot || format == Starling {
				want.Pages[i].Width, want.Pages[i].Height = 0, 0
			}
		}
		assert.Equal(t, want.Pages, got.Pages, format)

		written, _ := writeAll(t, sample(format), format)
		for name, data := range written {
			switch format.Extension() {
			case ".json":
				assert.True(t, json.Valid([]byte(data)), name)
			case ".xml":
				assert.NoError(t, xml.Unmarshal([]byte(data), new(struct{})))
			}
		}
	}
}

func TestPivotsScaleAndAnimationsAreWritten(t *testing.T) {
	for _, format := range []Format{TexturePacker, Phaser, Starling} {
		s := sample(format)
		s.Scale, s.Sprites[2].Pivot = 0.5, &point{X: 0.25, Y: 1}
		if format == TexturePacker {
			s.Animations = []Animation{{Name: "go", Sprites: []int{1, 0, 1}}}
		}
		got := roundTrip(t, s, format)
		assert.Equal(t, s.Sprites, got.Sprites, format)
		assert.Equal(t, s.Animations, got.Animations, format)
		assert.Equal(t, format != Starling, got.Scale == 0.5, format)
	}
}

func TestOurOwnFields(t *testing.T) {
	s := &Sheet{
		Pages:   []Page{{File: "atlas.png", Width: 64, Height: 32}},
		Sprites: []Sprite{{Name: "a", Frame: frame{X: 16, Y: 8, W: 4, H: 8, Rotation: atlasformat.Clockwise, OffsetX: 1, OffsetY: 2}, Width: 9, Height: 13}},
	}
	written, _ := writeAll(t, s, JSON)
	assert.JSONEq(t, `{"pages": [{"index": 0, "file": "atlas.png", "width": 64, "height": 32}], "uvOrigin": "top-left", "sprites": [
		{"name": "a", "page": 0, "file": "atlas.png", "x": 16, "y": 8, "width": 4, "height": 8, "rotated": true, "offsetX": 1, "offsetY": 2,
		"originalWidth": 9, "originalHeight": 13, "u0": 0.25, "v0": 0.25, "u1": 0.3125, "v1": 0.5}]}`, written["atlas.json"])

	s.UVOrigin = BottomLeft
	written, _ = writeAll(t, s, CSV)
	assert.Equal(t, csvHeader[:len(csvHeader)-1]+",u0,v0,u1,v1\na,0,atlas.png,16,8,4,8,true,1,2,9,13,0.25,0.5,0.3125,0.75\n", written["atlas.csv"])
	written, _ = writeAll(t, s, XML)
	assert.Contains(t, written["atlas.xml"], `<atlas uvOrigin="bottom-left">`+"\n"+`  <page index="0" file="atlas.png" width="64" height="32"/>`)
	assert.Equal(t, BottomLeft, roundTrip(t, s, JSON).UVOrigin)
}

func TestKurotIsSortedAndCropsOnlyWhatIsCropped(t *testing.T) {
	written, _ := writeAll(t, &Sheet{Pages: []Page{{File: "atlas.png", Width: 8, Height: 8}}, Sprites: []Sprite{
		{Name: "b", Frame: frame{W: 1, H: 2}, Width: 1, Height: 2}, {Name: "a", Frame: frame{X: 2, W: 1, H: 2}, Width: 3, Height: 2},
	}}, Kurot)
	assert.Equal(t, `{
  "file": "atlas.png",
  "frames": {
    "a": {"x": 2, "y": 0, "w": 1, "h": 2, "offX": 0, "offY": 0, "sourceW": 3, "sourceH": 2},
    "b": {"x": 0, "y": 0, "w": 1, "h": 2}
  }
}
`, written["atlas.json"])
}

func TestWritersRefuseWhatTheyCannotSay(t *testing.T) {
	name := func(name string) func(*Sheet) { return func(s *Sheet) { s.Sprites[0].Name = name } }
	morePages := func(s *Sheet) { s.Pages = append(s.Pages, Page{File: "q.png", Width: 1, Height: 1}) }
	rotate := func(s *Sheet) { s.Sprites[0].Frame.Rotation = atlasformat.Clockwise }
	for _, c := range []struct {
		format Format
		change func(*Sheet)
		want   string
	}{
		{Aseprite, name("a"), "cannot be written"},
		{Kurot, morePages, "raise the maximum page size"},
		{Starling, morePages, "raise the maximum page size"},
		{Kurot, rotate, "turn rotation off"},
		{LibGDX, rotate, "the other way"},
		{CSV, name("=1+1"), `"=1+1" cannot be named so in csv: a spreadsheet would run it`},
		{CSV, name("+a"), "formula"},
		{CSV, name("-a"), "formula"},
		{CSV, name(" @a"), "formula"},
		{CSV, func(s *Sheet) { s.Pages[0].File = "=p.png" }, `page "=p.png"`},
		{CSV, name("a "), "space"},
		{LibGDX, name("a:b"), "colon"},
		{LibGDX, name("a "), "space"},
		{XML, name("a\x01"), "control"},
		{JSON, name("\xff"), "UTF-8"},
		{JSON, name("plain.png"), "twice"},
		{JSON, func(s *Sheet) { s.Sprites = nil }, "no sprites"},
		{JSON, func(s *Sheet) { s.Pages[0].Width = 0 }, "image's size"},
		{JSON, func(s *Sheet) { s.Sprites[0].Frame.X = 61 }, "not within"},
		{JSON, func(s *Sheet) { s.Sprites[0].Frame.Layer = 2 }, "Frame.Layer"},
		{JSON, func(s *Sheet) { s.Sprites[0].Duration = 1 }, "duration"},
		{JSON, func(s *Sheet) { s.Sprites[0].Pivot = &point{} }, "pivot"},
		{Phaser, func(s *Sheet) { s.Sprites[0].Pivot = &point{X: math.NaN()} }, "pivot"},
		{Phaser, func(s *Sheet) { s.Animations = []Animation{{Name: "go", Sprites: []int{0}}} }, `animation "go"`},
		{TexturePacker, func(s *Sheet) { s.Animations = []Animation{{Name: "go", Sprites: []int{3}}} }, "positions"},
	} {
		s := sample(c.format)
		c.change(s)
		out, err := Write(s, c.format, "atlas")
		assert.ErrorContains(t, err, c.want)
		assert.Nil(t, out)
	}
}

func many(n int) *Sheet {
	s := &Sheet{Pages: []Page{{File: "p.png", Width: 256, Height: 256}}}
	for i := range n {
		s.Sprites = append(s.Sprites, Sprite{Name: fmt.Sprintf("clip%dx_%d", i/10, i%10), Frame: frame{X: i % 256, Y: i / 256, W: 1, H: 1}, Width: 1, Height: 1})
	}
	return s
}

func TestMemoryGrowsInStepWithTheSprites(t *testing.T) {
	corpus.Long(t)
	for _, format := range Writable() {
		cost := func(n int) float64 {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			require.Len(t, roundTrip(t, many(n), format).Clips(0), n+n/10)
			runtime.ReadMemStats(&after)
			return float64(after.TotalAlloc - before.TotalAlloc)
		}
		assert.Less(t, cost(10000), 16*cost(1000), format)
	}
}

func BenchmarkRead(b *testing.B) {
	for _, format := range Writable() {
		for _, n := range []int{1000, 10000} {
			b.Run(fmt.Sprint(format, "/", n), func(b *testing.B) {
				out, err := Write(many(n), format, "atlas")
				require.NoError(b, err)
				for b.Loop() {
					s, err := parse(string(out[0].Data))
					require.NoError(b, err)
					s.Clips(0)
				}
			})
		}
	}
}
