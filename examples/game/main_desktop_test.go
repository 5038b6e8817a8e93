//go:build cgo

package main

import (
	"image"
	"image/color"
	"os/exec"
	"regexp"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/xtest"
)

// shows tests for a patch of a colour, larger than a ship's exhaust.
func shows(c color.NRGBA) func(*image.RGBA) bool {
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) < 8 }
	return func(screen *image.RGBA) bool {
		return count(screen, func(r, g, b uint8) bool { return near(r, c.R) && near(g, c.G) && near(b, c.B) }) > 450
	}
}

// flat is a clip of one colour.
func flat(id, loopMode string, c color.NRGBA) fixture.Layer {
	return fixture.Layer{ID: id, Tile: 48, Cols: 1, Image: fixture.Box(48, 48, image.Rect(0, 0, 48, 48), c), Fields: map[string]any{"loopMode": loopMode, "fps": 2}}
}

func TestGame(t *testing.T) {
	binary := xtest.Build(t, ".")

	t.Run("plays the embedded effects until a key is touched", func(t *testing.T) {
		// Mesa's software renderer draws BC3 many times as fast as BC7. A Mac takes BC3 too.
		t.Setenv("MESA_EXTENSION_OVERRIDE", "-GL_ARB_texture_compression_bptc -GL_KHR_texture_compression_astc_ldr")
		display := xtest.Start(t, width, height)
		game := display.Run(binary)
		display.Await(game, "fire", func(screen *image.RGBA) bool { return fire(screen) > 2000 })
		display.Do("search", "--name", "press a key", "windowfocus", "--sync")
		display.Do("key", "space")
		display.Do("search", "--sync", "--name", "space fires")
		display.Do("key", "Escape")
		assert.Zero(t, game.Wait(), game.Output())
	})

	t.Run("draws each effect and reloads it", func(t *testing.T) {
		red, green, blue := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}, color.NRGBA{0, 0, 255, 255}
		yellow, magenta, cyan := color.NRGBA{255, 255, 0, 255}, color.NRGBA{255, 0, 255, 255}, color.NRGBA{0, 255, 255, 255}
		dir, none := t.TempDir(), color.NRGBA{}
		writeShots := func(c color.NRGBA) {
			fixture.Write(t, dir, fixture.Atlas("body", flat("plasma", "loop", c)))
		}
		writeShots(green)
		fixture.Write(t, dir, fixture.Atlas("muzzle", flat("flash", "oneshot", blue)))
		fixture.Write(t, dir, fixture.Atlas("impact", flat("sparks", "oneshot", red), flat("explosion", "oneshot", yellow)))
		fixture.Write(t, dir, fixture.Atlas("persistent", flat("shield", "parameterized", magenta), flat("portal", "loop", none)))
		fixture.Write(t, dir, fstest.MapFS{"samples.effects.json": {Data: []byte(`{"version": 1, "effects": {
			"muzzle": {"emitters": [{"clip": "muzzle/flash"}]}, "bolt": {"emitters": [{"clip": "body/plasma"}]},
			"impact": {"emitters": [{"clip": "impact/sparks"}]}, "explosion": {"emitters": [{"clip": "impact/explosion"}]},
			"shield": {"emitters": [{"clip": "persistent/shield"}]},
			"rocket": {"emitters": [{"clip": "persistent/portal"}]}, "warp": {"emitters": [{"clip": "persistent/portal"}]}}}`)}})

		display := xtest.Start(t, width, height)
		game := display.Run(binary, "-assets", dir)
		display.Await(game, "the shield", func(screen *image.RGBA) bool { // it is translucent
			return count(screen, func(r, g, b uint8) bool { return r > 170 && g < 80 && b > 170 }) > 400
		})
		display.Await(game, "a muzzle flash", shows(blue))
		display.Await(game, "a shot", shows(green))
		display.Await(game, "sparks", shows(red))
		display.Await(game, "an explosion", shows(yellow))

		fixture.Write(t, dir, fstest.MapFS{"body.manifest.json": {Data: []byte("{")}})
		screen := display.Await(game, "the old shots after a bad edit", func(screen *image.RGBA) bool {
			return regexp.MustCompile(`keeping the old effects: .*body\.manifest\.json`).MatchString(game.Output()) && shows(green)(screen)
		})
		assert.False(t, shows(cyan)(screen))
		writeShots(cyan)
		display.Await(game, "only the new shots", func(screen *image.RGBA) bool { return shows(cyan)(screen) && !shows(green)(screen) })
	})

	t.Run("says what is missing", func(t *testing.T) {
		game := xtest.Start(t, width, height).Run(binary, "-assets", t.TempDir())
		assert.Equal(t, 1, game.Wait())
		assert.Contains(t, game.Output(), "samples.effects.json")

		headless := exec.Command(binary)
		headless.Env = []string{}
		out, err := headless.CombinedOutput()
		assert.EqualError(t, err, "exit status 1")
		assert.Contains(t, string(out), "there is no display")
	})
}
