package main

import (
	"image/color"
	"image/gif"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/effect"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/loader"
)

const twoEffects = `{"ramps": {"blue": ["#00f", "#00f"]}, "effects": {
  "fly":  {"emitters": [{"clip": "fx/dot", "life": 0.50, "speed": 100, "recolor": true, "note": "mine"}], "cues": [{"name": "go"}]},
  "spray": {"emitters": [{"clip": "fx/other", "rate": 10, "life": 1, "radius": [0, 20]}]}
}}
`

func writeEffects(t *testing.T, root, text string) string {
	file := filepath.Join(root, "set.effects.json")
	require.NoError(t, os.WriteFile(file, []byte(text), 0o600))
	return file
}

// effectsRoot has red clips of 8 px.
func effectsRoot(t *testing.T) (root, file string) {
	dot := func(id string) fixture.Layer {
		return fixture.Layer{ID: id, Tile: 8, Cols: 1, Image: fixture.Box(8, 8, gridCell(8, 1, 0), color.NRGBA{255, 0, 0, 255})}
	}
	root = fixture.Write(t, t.TempDir(), fixture.Atlas("fx", dot("dot"), dot("other")))
	return root, writeEffects(t, root, twoEffects)
}

func TestRenderDrawsAnEffect(t *testing.T) {
	needHeadlessGL(t)
	root, file := effectsRoot(t)
	picture := renderPNG(t, root, "--effect fly --time 200ms --size 64x32")
	assert.Equal(t, "(64,32)", picture.Rect.Max.String())
	assert.Equal(t, color.RGBA{255, 0, 0, 255}, picture.RGBAAt(32+20, 16))
	assert.Zero(t, picture.RGBAAt(32, 16))
	assert.Equal(t, color.RGBA{0, 0, 255, 255}, renderPNG(t, file, "--effect set/fly --ramp blue --size 64x32 --scale 2").RGBAAt(32+7, 16))
	assert.InDelta(t, 8+50+8, renderPNG(t, root, "--effect fly").Rect.Dx(), 2, "it fits the whole flight")

	spray := func(seed string) []byte {
		return renderPNG(t, root, "--effect spray --time 1s --size 64 --seed "+seed).Pix
	}
	assert.Equal(t, spray("3"), spray("3"))
	assert.NotEqual(t, spray("3"), spray("4"))

	written, err := os.Open(renderFile(t, root, "--effect fly", "fly.gif"))
	require.NoError(t, err)
	defer written.Close()
	animation, err := gif.DecodeAll(written)
	require.NoError(t, err)
	assert.InDelta(t, 25, len(animation.Image), 1)

	out := filepath.Join(t.TempDir(), "x.png")
	assert.Contains(t, refuse(t, 1, "render", root, "--effect", "nope", "-o", out), "choose from set/fly")
	assert.Contains(t, refuse(t, 2, "render", root, "--clip", "dot", "--seed", "2", "-o", out), "give --effect too")
}

func TestInfoAndCheckTellOfEffects(t *testing.T) {
	root, _ := effectsRoot(t)
	assert.Regexp(t, `set: effects\n +fly +1 emitter +0.5 s, cues go\n +spray +1 emitter +until stopped`, succeed(t, "info", root))
	report := succeed(t, "check", root)
	assert.Contains(t, report, "set/spray: at most 10 particles and 640 pixels drawn")
	assert.Contains(t, report, `"note" is not a field`)

	writeEffects(t, root, strings.NewReplacer(`"life": 1, `, "", `"speed": 100`, `"count": 0`).Replace(twoEffects))
	assert.Regexp(t, `(?s)idle-emitter.*too-many-particles`, succeed(t, "check", root))
	writeEffects(t, root, strings.Replace(twoEffects, "fx/dot", "fx/gone", 1))
	for _, args := range [][]string{{"info", root}, {"compact", root, "-o", t.TempDir()}, {"check", root}} {
		got := execute(t.Context(), args...)
		assert.Equal(t, 1, got.status)
		assert.Contains(t, got.stdout+got.stderr, `effect "fly": emitters[0]: clip is "fx/gone"`)
	}
}

func TestCompactShipsEffectsAndDiffComparesThem(t *testing.T) {
	root, file := effectsRoot(t)
	out := t.TempDir()
	succeed(t, "compact", root, "-o", out)
	set, err := effect.Load(t.Context(), loader.FS(os.DirFS(out)), "set")
	require.NoError(t, err)
	assert.Len(t, set.Effects(), 2)
	assert.Regexp(t, `effect set/fly +same`, succeed(t, "diff", root, out))

	writeEffects(t, out, strings.NewReplacer("100", "120", "0.50", "0.5", "spray", "mist").Replace(twoEffects))
	assert.Regexp(t, `(?s)fly +changed: speed of emitters\[0\]\n.*spray +removed.*mist +added`, succeed(t, "diff", root, out))
	assert.Contains(t, refuse(t, 1, "compact", root, "-o", out), "has been edited since compact wrote it")
	succeed(t, "compact", root, "-o", out, "--force")

	require.NoError(t, os.Remove(file))
	assert.Contains(t, execute(t.Context(), "compact", root, "-o", out).stderr, "set.effects.json is gone")
	assert.NoFileExists(t, filepath.Join(out, "set.effects.json"))
}

func TestAClipThatIsPlayedIsRemovedOnlyByForce(t *testing.T) {
	root, _ := effectsRoot(t)
	remove := []string{"bake", "--remove", "--category", "fx", "--id", "dot", "-o", root}
	assert.Contains(t, refuse(t, 1, remove...), "fx/dot is played by set/fly")
	assert.FileExists(t, filepath.Join(root, "fx", "dot.png"))
	succeed(t, append(remove, "--force")...)
	assert.NoFileExists(t, filepath.Join(root, "fx", "dot.png"))
}
