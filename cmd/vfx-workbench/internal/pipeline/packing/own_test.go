package packing

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat/sheet"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/wording"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
)

// refused requires that a run fails and changes no file.
func refused(t *testing.T, req Request, want string) {
	t.Helper()
	before := contents(t, ".")
	_, err := Pack(t.Context(), req)
	require.Error(t, err)
	assert.Contains(t, flags.Error(err), want)
	assert.Equal(t, before, contents(t, "."))
}

func TestOtherFilesAreNeverReplaced(t *testing.T) {
	for name, data := range map[string][]byte{
		"atlas.json": []byte(`{"mine":1}`), "atlas.png": fixture.PNG(fixture.Noise(2, 2, 0)),
		"atlas.zip": []byte("PK\x05\x06" + string(make([]byte, 18))),
	} {
		req := tiles(t, 2)
		req.ZIP = name == "atlas.zip"
		put(t, "out/"+name, data)
		refused(t, req, name+" is not known as an earlier output")
	}
	req := tiles(t, 2)
	fixture.Write(t, "out", fixture.Atlas("impact", fixture.Layer{ID: "puff"}))
	req.Options.File = "impact.manifest.png"
	refused(t, req, "impact.manifest.json is not known")
}

func TestAnotherSheetsPageIsNeverReplaced(t *testing.T) {
	for _, format := range []sheet.Format{sheet.JSON, sheet.TexturePacker} {
		one := tiles(t, 2)
		one.Options.Format, one.Options.MaxWidth, one.Options.MaxHeight = format, 8, 8
		spilt := one
		one.Sources, one.Options.File, spilt.Options.File = []string{"art/0.png"}, "ui_0.png", "ui.png"
		mustPack(t, one)
		refused(t, spilt, "ui_0.png belongs to the sheet ui_0.json")

		require.NoError(t, os.RemoveAll("out"))
		mustPack(t, spilt)
		refused(t, one, "ui_0.png belongs to the sheet ui")
	}
}

func TestEveryFormatReplacesEveryOther(t *testing.T) {
	req := tiles(t, 2)
	for _, req.ZIP = range []bool{false, true} {
		for _, req.Options.Format = range append(sheet.Writable(), sheet.JSON) {
			req.Options.Border++
			assert.True(t, mustPack(t, req).Changed)
		}
	}
}

var flags = wording.Vocabulary{Prefix: "--"}
