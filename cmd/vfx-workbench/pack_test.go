package main

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/pack"
	"github.com/vfxatlas/vfxatlas/pack/pngpack"
)

// looseSprites moves to a folder whose art holds three sprites of 8x8 px, two of them equal.
func looseSprites(t *testing.T) {
	files := fstest.MapFS{}
	for i, name := range []string{"a", "ui/b", "ui/twin"} {
		files[fmt.Sprintf("art/%s.png", name)] = &fstest.MapFile{Data: fixture.PNG(fixture.Noise(8, 8, uint64(min(i, 1))))}
	}
	t.Chdir(fixture.Write(t, t.TempDir(), files))
}

func TestPackSaysWhatItDid(t *testing.T) {
	looseSprites(t)
	packed := func(flags string) string { return succeed(t, strings.Fields("pack art -o out "+flags)...) }
	assert.Equal(t, `3 sprites on 2 pages, 1 of them sharing another's pixels
page 0: 10x10, 64.0% under sprites
page 1: 10x10, 64.0% under sprites
out: atlas_0.png, atlas_1.png, atlas.json
`, packed("--max-size 10"))
	assert.Equal(t, `3 sprites on 1 page
page 0: 26x10, 73.8% under sprites
out: atlas.png, atlas.json
removed: atlas_0.png, atlas_1.png
`, packed("--border 1 --max-size 99x10 --preset exact"), "flags count wherever the preset stands")
	assert.Contains(t, packed("--preset exact --border 1 --keep"), "1 page (unchanged)")
	assert.Contains(t, packed("--zip --file ui.tga"), "out: ui.zip\n")

	packed("--preset kurot")
	metadata, err := os.ReadFile("out/atlas.json")
	require.NoError(t, err)
	assert.Regexp(t, `(?s)"frames".*"ui_twin"`, string(metadata))
}

func TestPackKeepsTheFormatUnlessOneIsGiven(t *testing.T) {
	looseSprites(t)
	succeed(t, "pack", "art", "-o", "out", "--format", "texturepacker", "--extensions")
	assert.Contains(t, succeed(t, "pack", "art", "-o", "out", "--keep"), "(unchanged)")
	succeed(t, "pack", "art", "-o", "out", "--keep", "--format", "json")
	metadata, err := os.ReadFile("out/atlas.json")
	require.NoError(t, err)
	assert.Regexp(t, `(?s)"sprites".*"ui/b.png"`, string(metadata))
}

func TestPackHelpGivesThePresetsDefaults(t *testing.T) {
	help, tight, kurot, exact := succeed(t, "pack", "--help"), pngpack.Tight(), pngpack.Kurot(), pngpack.Exact()
	assert.Regexp(t, fmt.Sprintf(`--max-size .*default %d; kurot: %d`, tight.MaxWidth, kurot.MaxWidth), help)
	assert.Regexp(t, fmt.Sprintf(`--extrude N .*default %d; exact: %d`, tight.Extrude, exact.Extrude), help)
	assert.Regexp(t, fmt.Sprintf(`--format F .*default %s; kurot: %s`, tight.Format, kurot.Format), help)
	assert.Contains(t, help, "art/masks --preset exact --no-trim")
}

func TestPackHasAFlagForEveryOption(t *testing.T) {
	var got pngpack.Options
	flags := packFlags{cmd: &cobra.Command{}, flagOf: map[string]string{}}
	flags.register(&got)
	parse := func(line string) {
		require.NoError(t, flags.cmd.ParseFlags(strings.Fields(line)))
		for _, change := range flags.changes {
			change()
		}
	}
	parse(`--format csv --file a.tga --max-size 1x2 --rotate --pot --multi-page --trim --alpha-threshold 3 --trim-margin 4 --extrude 5
		--padding 6 --border 7 --dedupe --hidden-color bleed --premultiplied --effort best --method maxrects --list-order
		--uv-origin bottom-left --smallest --plain-names --max-sprites 8 --max-pixels 9 --max-file-bytes 10KiB`)
	want := pngpack.Options{File: "a.tga", Format: "csv", UVOrigin: "bottom-left", Smallest: true, MaxFileBytes: 10 << 10, Options: pack.Options{
		MaxWidth: 1, MaxHeight: 2, Rotate: true, PowerOfTwo: true, MultiPage: true, Trim: true, AlphaThreshold: 3, TrimMargin: 4, Extrude: 5,
		Padding: 6, Border: 7, Dedupe: true, HiddenColor: "bleed", Premultiplied: true, Effort: "best", Method: "maxrects", ListOrder: true,
		PlainNames: true, MaxSprites: 8, MaxPixels: 9,
	}}
	assert.Equal(t, want, got)
	for _, field := range reflect.VisibleFields(reflect.TypeOf(got)) {
		assert.True(t, field.Anonymous || flags.flagOf[field.Name] != "", "%s has no flag", field.Name)
	}

	parse("--no-trim --no-dedupe --no-multi-page --pot=false")
	want.Trim, want.Dedupe, want.MultiPage, want.PowerOfTwo = false, false, false, false
	assert.Equal(t, want, got)
}

func TestPackRefuses(t *testing.T) {
	looseSprites(t)
	for line, want := range map[string]string{
		"-o out":                             "SRC is needed",
		"art":                                "--output is needed",
		"art -o out --preset loose":          `--preset: "loose" is not tight, kurot or exact`,
		"art -o out --max-size 4x":           "such as 2048 or 2048x1024",
		"art -o out --max-size 99999x4":      "--max-size: 99999 is out of range",
		"art -o out --extrude -1":            "--extrude: -1 is out of range",
		"art -o out --padding wide":          "give a whole number",
		"art -o out --format aseprite":       "--format: \"aseprite\" cannot be written",
		"art -o out --preset kurot --rotate": "--rotate: the kurot format cannot",
		"art -o out --file ../a.png":         "--file: ",
	} {
		assert.Contains(t, refuse(t, 2, strings.Fields("pack "+line)...), want, line)
	}
	require.NoError(t, os.Mkdir("empty", 0o777))
	for line, want := range map[string]string{
		"empty":                               "there is no PNG",
		"art --max-size 9":                    `atlas-overflow: sprite "a": 8x8, with 2 px added to its width and height by --extrude, --padding and --border, does not fit a page of 9x9; raise --max-size`,
		"art --preset kurot --max-size 20":    "one page of 16x16, the largest in powers of two; raise --max-size or give --multi-page with another --format",
		"art --max-pixels 10":                 "raise --max-pixels",
		"art --max-file-bytes 10":             "the limit of 10 bytes; export it smaller or raise --max-file-bytes",
		"art --max-size 10 --no-multi-page":   "raise --max-size or give --multi-page",
		"art --max-size 10 --format starling": "vfx-workbench: atlas.xml: the starling format holds one page, but there are 2; raise --max-size or choose another --format",
	} {
		assert.Contains(t, refuse(t, 1, strings.Fields("pack -o out "+line)...), want, line)
	}
	assert.NoDirExists(t, "out")
}
