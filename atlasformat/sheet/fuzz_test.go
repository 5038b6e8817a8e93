package sheet

import (
	"errors"
	"io/fs"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
)

func FuzzJSON(f *testing.F)   { fuzz(f, JSON) }
func FuzzXML(f *testing.F)    { fuzz(f, XML) }
func FuzzKurot(f *testing.F)  { fuzz(f, Kurot) }
func FuzzPhaser(f *testing.F) { fuzz(f, Phaser) }
func FuzzLibGDX(f *testing.F) { fuzz(f, LibGDX, indexed) }

func FuzzCSV(f *testing.F) {
	fuzz(f, CSV, "sep=;\nSprites;;\n"+strings.ReplaceAll(csvHeader+csvRow, ",", ";"))
}

func FuzzTexturePacker(f *testing.F) {
	fuzz(f, TexturePacker, multipack["a.json"],
		`{"frames": {"a": {"anchor": {"x": 0.25, "y": 1}, `+tpFields+`}}, "animations": {"go": ["a", "a"]}, "meta": {"scale": "0.5"}}`)
}

func FuzzStarling(f *testing.F) {
	fuzz(f, Starling, `<TextureAtlas><SubTexture name="a0" x="1.4" y="0" width="2" height="3.0" pivotX="1" pivotY="8"/></TextureAtlas>`)
}

func FuzzAseprite(f *testing.F) {
	fuzz(f, Aseprite, tagged(`{"name": "t", "from": 1, "to": 9, "direction": "pingpong", "repeat": "3"}`),
		`{"frames": {"f (a) 0.ase": {`+unitFrame+`}, "f (b) 2.ase": {`+unitFrame+`}, "g #t 1.ase": {`+unitFrame+`}, "h 1.ase": {`+unitFrame+`}},
		"meta": {"version": "1.2.20", "frameTags": [{"name": "s", "from": 0, "to": 2}, {"name": "u", "from": 0, "to": 1}]}}`)
}

// fuzz starts from files of one format. It holds whatever is read to what the
// loader relies on, and to coming back the same from its own format.
func fuzz(f *testing.F, format Format, seeds ...string) {
	f.Helper()
	for _, c := range spellings {
		if c.format == format {
			f.Add(c.text)
		}
	}
	if format != Aseprite {
		written, err := Write(sample(format), format, "hero")
		require.NoError(f, err)
		f.Add(string(written[0].Data))
	}
	for _, text := range seeds {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		s, err := parse(text)
		if err != nil {
			require.True(t, errors.As(err, new(*atlasformat.Error)) || errors.Is(err, ErrManifest) || errors.Is(err, fs.ErrNotExist), err)
			return
		}
		for i := range s.Pages {
			require.True(t, within(s.Pages[i].File), s.Pages[i].File)
			s.Pages[i].Width, s.Pages[i].Height = largest, largest
		}
		assertPlayable(t, s)
		if out, err := Write(s, s.Format, "hero"); err == nil && len(out) == 1 && s.Format != Starling { // whose pivots round
			assert.ElementsMatch(t, s.Sprites, mustParse(t, string(out[0].Data)).Sprites)
		}
	})
}
