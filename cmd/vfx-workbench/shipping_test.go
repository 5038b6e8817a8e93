package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/frame"
	"github.com/vfxatlas/vfxatlas/cmd/vfx-workbench/internal/pipeline/info"
	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/corpus"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/gltest"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/judge"
	"github.com/vfxatlas/vfxatlas/internal/texel"
	"github.com/vfxatlas/vfxatlas/loader"
)

// ship compacts the samples' muzzle atlas into a new working directory.
func ship(t *testing.T, flags ...string) (report string) {
	return succeed(t, shipping(t, flags...)...)
}

// shipping enters such a directory, and returns the command.
func shipping(t *testing.T, flags ...string) []string {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(dir, "samples"), samples.FS))
	t.Chdir(dir)
	return append([]string{"compact", "samples/muzzle.manifest.json", "-o", "out"}, flags...)
}

func pictureFrom(t *testing.T, args ...string) *image.RGBA {
	t.Helper()
	succeed(t, append([]string{"render", "--clip", "flash", "--frame", "1", "--background", "#000000", "-o", "shot.png"}, args...)...)
	m, err := png.Decode(bytes.NewReader(filesIn(t, ".")["shot.png"]))
	require.NoError(t, err)
	return &image.RGBA{Pix: fixture.Pixels(m), Stride: 4 * m.Bounds().Dx(), Rect: m.Bounds()}
}

func meanDifference(a, b []byte) (mean float64) {
	for i := range a {
		mean += math.Abs(float64(a[i])-float64(b[i])) / float64(len(a))
	}
	return mean
}

func TestCodecFlagAddsToItsListAndASmallBudgetIsMiB(t *testing.T) {
	got := execute(t.Context(), shipping(t, "--codec", "bc3", "--codec", "bc7,bc3", "--budget", "16")...)
	require.Zero(t, got.status, got.stderr)
	assert.Regexp(t, `^muzzle/\w+ reaches only [\d.]+ dB in bc3 on a linear renderer, [^\n]*\n$`, got.stderr)
	assert.Regexp(t, `scale +memory +png +bc3 +bc7\n +flash +1\.00 (.*\n)+the quality that holds in every form is 3`, got.stdout)
}

func TestEveryCommandKnowsAShippedAtlas(t *testing.T) {
	corpus.Long(t)
	report := ship(t, "--codec", "bc7,BC3", "--quality", "25")
	assert.Regexp(t, `scale +memory +png +bc7 +bc3\n +flash +0\.\d\d +[\d.]+ KiB \([\d.]+%\)( +[\d.]+ dB){3}\n(.*\n)* +memory .*\n +with mipmaps .*\n +files `, report)
	for _, form := range []string{"", "--codec bc7", "--codec bc3"} {
		assert.Zero(t, execute(t.Context(), strings.Fields("diff samples/muzzle.manifest.json out --min-quality 25 "+form)...).status, form)
	}
	assert.Equal(t, 1, execute(t.Context(), "diff", "samples/muzzle.manifest.json", "out", "--codec", "bc3", "--min-quality", "30").status)

	var summary info.Summary
	require.NoError(t, json.Unmarshal([]byte(succeed(t, "info", "out", "--json")), &summary))
	a := summary.Atlases[0]
	assert.Equal(t, map[atlasformat.Codec]int64{"bc7": a.TextureBytes / 4, "bc3": a.TextureBytes / 4}, a.Codecs)
	assert.Regexp(t, `in bc7, .* in bc3\n.*stored at scale 0\.`, succeed(t, "info", "out"))

	quarter := fmt.Sprint(a.TextureBytes / 4)
	succeed(t, "check", "out", "--strict", "--max-memory", quarter, "--codec", "bc7")
	for _, flags := range []string{"", "--codec bc7 --mipmaps", "--codec astc"} {
		assert.Contains(t, execute(t.Context(), strings.Fields("check out --max-memory "+quarter+" "+flags)...).stdout, "[max-memory]", flags)
	}

	succeed(t, "unpack", "samples/muzzle.manifest.json", "-o", "before")
	succeed(t, "unpack", "out", "-o", "after")
	after := pixelsIn(t, "after")
	for name, want := range pixelsIn(t, "before") {
		require.Len(t, after[name], len(want), name)
		texel.Premultiply(want, false)
		texel.Premultiply(after[name], false)
		assert.Less(t, meanDifference(want, after[name]), 3.0, name)
	}

	pages, _ := filepath.Glob("out/muzzle/*.bc3.ktx2")
	require.NoError(t, os.Truncate(pages[0], 400))
	assert.Regexp(t, `bc3.ktx2: error: .*cut short.*\[codec-pages\]`, execute(t.Context(), "check", "out").stdout)
	succeed(t, "check", "out", "--ignore", "codec-pages")
}

func TestRenderDrawsFromTheCodecThatIsAskedFor(t *testing.T) {
	corpus.Long(t)
	gltest.Context(t)
	for _, flags := range [][]string{{"--codec", "bc7"}, {"--codec", "bc7", "--linear"}} {
		ship(t, flags...)
		source := pictureFrom(t, "samples")
		assert.Equal(t, source, pictureFrom(t, "out"))
		assert.Contains(t, refuse(t, 1, "render", "out", "--clip", "flash", "--codec", "bc3", "-o", "a.png"), "has no bc3 pages")

		// A build for known hardware may leave the PNG pages out.
		pages, _ := filepath.Glob("out/muzzle/*.png")
		require.NoError(t, os.Remove(pages[0]))
		drawn := pictureFrom(t, "out", "--codec", "bc7")
		if len(flags) > 2 { // multiplied as light, soft edges are brighter
			atlas, err := loader.Load(t.Context(), loader.FS(samples.FS), "muzzle", loader.Only("flash"), loader.Prepare(loader.Preparation{Linear: true}))
			require.NoError(t, err)
			source.Pix = frame.Clips([]*loader.Atlas{atlas})[0].Drawn(atlas.Clips[0].Frames[1], true).Cut(source.Rect).Pix
			for i := 3; i < len(source.Pix); i += 4 {
				source.Pix[i] = 255
			}
		}
		off := meanDifference(source.Pix, drawn.Pix)
		assert.True(t, off > 0 && off < 0.5, "%v: off by %g", flags, off)
	}
}

func TestWrongShippingFlags(t *testing.T) {
	t.Chdir(t.TempDir())
	for flags, want := range map[string]string{
		"--codec etc2":              `choose from ["bc7" "bc3" "astc"]`,
		"--codec bc7,":              "choose from",
		"--scale 0":                 "above 0 and at most 1",
		"--scale 1.5":               "above 0 and at most 1",
		"--quality NaN":             "such as 35",
		"--budget lots":             "such as 64MiB",
		"--scale 1 --quality 30":    "cannot be used together",
		"--linear":                  "give --codec or a scale too",
		"--codec bc7 --max-size 60": "from 64 to",
	} {
		assert.Contains(t, refuse(t, 2, strings.Fields("compact -o out "+flags)...), want, flags)
	}
	t.Setenv("PATH", t.TempDir())
	assert.Contains(t, refuse(t, 1, "compact", "--codec", "bc7,astc", "-o", "out"), "astcenc")
	assert.NoDirExists(t, "out")
}

func TestTheExampleGameShipsTodaysSamples(t *testing.T) {
	succeed(t, "diff", "../../data/vfx/atlas", "../../examples/game/shipped", "--codec", "bc7", "--min-quality", "30")
}

func TestDiffComparesInOneColourSpace(t *testing.T) {
	reported := regexp.MustCompile(`flash +0\.\d\d .*?%\) +(\S+ dB)`).FindStringSubmatch(ship(t, "--linear", "--scale", "0.4"))[1]
	const source = "samples/muzzle.manifest.json"
	assert.Regexp(t, `flash +changed: `+reported, succeed(t, "diff", source, "out", "--linear"))
	assert.NotRegexp(t, `flash +changed: `+reported, succeed(t, "diff", source, "out"))

	succeed(t, "compact", source, "--codec", "bc7", "-o", "plain")
	succeed(t, "compact", source, "--codec", "bc7", "--linear", "-o", "linear")
	succeed(t, "diff", "plain", "linear", "--codec", "bc7", "--min-quality", "30")
	succeed(t, "diff", "linear", "plain", "--codec", "bc7", "--min-quality", "30")
	assert.Equal(t, succeed(t, "diff", source, "linear", "--codec", "bc7", "--linear"), succeed(t, "diff", source, "linear", "--codec", "bc7"))
}

// shipTwins writes two pages whose frames have the same rectangle, and returns the files of each form.
func shipTwins(t *testing.T) (pngs, blocks []string) {
	t.Chdir(t.TempDir())
	fixture.Write(t, "in", fixture.Atlas("fx",
		fixture.Layer{ID: "a", Tile: 64, Cols: 1, Rows: 1, Image: fixture.Noise(64, 64, 1)},
		fixture.Layer{ID: "b", Tile: 64, Cols: 1, Rows: 1, Image: fixture.Noise(64, 64, 2)}))
	succeed(t, "compact", "in", "--codec", "bc7,bc3", "--scale", "0.9", "--max-size", "64", "-o", "out")
	pngs, _ = filepath.Glob("out/fx/*.png")
	blocks, _ = filepath.Glob("out/fx/*.bc7.ktx2")
	require.Len(t, blocks, 2)
	return pngs, blocks
}

func editShipped(t *testing.T, old, now string) {
	data, err := os.ReadFile("out/fx.manifest.json")
	require.NoError(t, err)
	require.Contains(t, string(data), old)
	require.NoError(t, os.WriteFile("out/fx.manifest.json", bytes.Replace(data, []byte(old), []byte(now), 1), 0o666))
}

func TestSwappedPagesAreFound(t *testing.T) {
	pngs, blocks := shipTwins(t)
	swap := func(files []string) {
		require.NoError(t, errors.Join(os.Rename(files[0], "aside"), os.Rename(files[1], files[0]), os.Rename("aside", files[1])))
	}
	load := func(opts ...loader.Option) error {
		_, err := loader.Load(t.Context(), loader.FS(os.DirFS("out")), "fx", append(opts, loader.Codecs(atlasformat.BC7))...)
		return err
	}
	findings := func(flags ...string) string {
		return execute(t.Context(), append([]string{"check", "out"}, flags...)...).stdout
	}
	assert.NoError(t, errors.Join(load(loader.Only("a")), load(loader.Only("b"))))
	swap(blocks)
	assert.ErrorContains(t, load(), "the file was made for pages[")
	swap(blocks)
	swap(pngs)
	assert.Equal(t, 2, strings.Count(findings(), "[swapped-page]"))
	swap(pngs)

	rename := func(file, name string) {
		require.NoError(t, os.Rename(file, "out/fx/"+name))
		editShipped(t, filepath.Base(file), name)
	}
	rename(blocks[0], "by-hand.ktx2")
	assert.Contains(t, findings(), " 0 errors")
	rename(blocks[1], "7.00000000.bc7.ktx2")
	rename(pngs[1], "7.00000000.png")
	assert.NoError(t, load(), "the loader goes by no name")
	assert.Regexp(t, `(?s)ktx2: error: [^\n]*hash in its name.*png: warning: [^\n]*hash in its name`, findings())
	assert.Contains(t, findings("--codec", "bc7"), "hash in its name")
}

func TestABuildMayKeepOneForm(t *testing.T) {
	pngs, _ := shipTwins(t)
	succeed(t, "check", "out", "--codec", "bc3", "--strict")
	whole := succeed(t, "info", "out", "--json")
	others, _ := filepath.Glob("out/fx/*.bc7.ktx2")
	for _, file := range append(pngs, others...) {
		require.NoError(t, os.Remove(file))
	}
	assert.Equal(t, whole, execute(t.Context(), "info", "out", "--json").stdout)
	succeed(t, "check", "out", "--codec", "bc3", "--strict", "--max-memory", "8KiB")
	assert.Regexp(t, `bc7.ktx2: error: .*copy its files together, or .* give --codec`, execute(t.Context(), "check", "out").stdout)
}

func TestCheckNamesTheFieldsThatVersion1DoesNotRead(t *testing.T) {
	shipTwins(t)
	assert.NotContains(t, succeed(t, "check", "out"), "[old-version]")
	editShipped(t, `"version": 2`, `"version": 1`)
	findings := succeed(t, "check", "out")
	assert.Regexp(t, `(?s)list KTX2 files under "codecs".*a: version 1 does not read "texelSize"`, findings)
	assert.NotContains(t, findings, "[unused-image]")
}

func TestBlocksKnowTheOutlinesThatPixelsHave(t *testing.T) {
	ship(t, "--codec", "bc3")
	load := func(option loader.Option) *loader.Atlas {
		atlas, err := loader.Load(t.Context(), loader.FS(os.DirFS("out")), "muzzle", option)
		require.NoError(t, err)
		return atlas
	}
	pixels, blocks := load(loader.Prepare(loader.Preparation{})), load(loader.Codecs(atlasformat.BC3))
	for _, clip := range pixels.Clips {
		frame := clip.Frames[len(clip.Frames)/2]
		want := pixels.Layers[frame.Layer].EmptyCorners(frame, clip.Blend)
		require.NotZero(t, want)
		assert.Equal(t, want, blocks.Layers[frame.Layer].EmptyCorners(frame, clip.Blend), clip.ID)
	}
}

// Butteraugli is a judge that we did not write. About 1 is hard to see, and 3 is plain.
func TestWhatIsShippedAt35HoldsByEyeInEveryForm(t *testing.T) {
	corpus.Long(t)
	gltest.Context(t)
	if err := judge.Check(); err != nil {
		corpus.Skip(t, err)
	}
	t.Chdir(t.TempDir())
	require.NoError(t, os.CopyFS("samples", samples.FS))
	tool := func(args ...string) error {
		if got := execute(t.Context(), args...); got.status != 0 {
			return errors.New(got.stderr)
		}
		return nil
	}
	succeed(t, "bake", "samples/persistent/smoke.png", "--grid", "5x5", "--frames", "24", "--resample", "9", "-o", "vfx", "--category", "fx", "--id", "smoke")
	score := func(codec string, flags ...string) float64 {
		require.NoError(t, tool(append([]string{"compact", "vfx", "-o", "out", "--codec", "bc7,bc3"}, flags...)...))
		score, err := judge.Score(tool, ".", "vfx", "out", codec)
		require.NoError(t, err)
		return score
	}
	for _, codec := range []string{"", "bc7", "bc3"} {
		assert.Less(t, score(codec, "--quality", "35"), 1.6, codec)
	}
	converted, err := judge.Score(tool, ".", "vfx", "out", "bc7", judge.OnALinearHost...)
	require.NoError(t, err)
	assert.Less(t, converted, 1.6)
	assert.Greater(t, score("bc7", "--scale", "0.1"), 2.5, "the judge sees damage")
}

func TestAShippedCopyHasNoFindingThatItsSourceLacks(t *testing.T) {
	corpus.Long(t)
	for _, scale := range []string{"0.1", "0.3"} {
		ship(t, "--scale", scale)
		succeed(t, "check", "samples", "--strict")
		succeed(t, "check", "out", "--strict")
	}
}
