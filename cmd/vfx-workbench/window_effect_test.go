//go:build cgo && linux

package main

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/desk"
)

// makeAnExplosion works with the mouse and the keys alone.
func makeAnExplosion(t *testing.T, binary string) {
	project := t.TempDir()
	in := func(name string) string { return filepath.Join(project, name) }
	require.NoError(t, os.CopyFS(in("vfx"), samples.FS))
	for _, other := range []string{"samples.effects.json", "body.manifest.json", "muzzle.manifest.json", "persistent.manifest.json"} {
		require.NoError(t, os.Remove(in("vfx/"+other)))
	}
	d := desk.SitAt(t, binary, 1, in("vfx"))
	d.Keys("space")
	d.Click("row impact/explosion")
	d.Click("do new-effect")
	d.Click("menu From the selected clip")
	d.Click("do emitter-add")
	d.Click("menu impact/shockwave")
	d.Find("emitter 1")
	d.Fill("field delay", "0.1")
	d.Click("do emitter-add")
	d.Click("menu particle/spark")
	d.Find("emitter 2")
	for _, field := range [][2]string{{"count", "30"}, {"life most", "0.8"}, {"spread", "360"}, {"speed most", "400"}, {"color", "#ffa040"}} {
		d.Fill(d.Reach("field "+field[0]), field[1])
	}
	d.Keys("ctrl+s")
	d.AwaitTitle(false)

	d.Click("do ship")
	d.Choose(in("game"), func() { d.Click("do output") })
	d.Click("do finish")
	d.Until("the shipped effects", func() bool {
		_, err := os.Stat(in("game/game.effects.json"))
		return err == nil
	})

	var out strings.Builder
	args := []string{"render", in("game"), "--effect", "explosion", "--time", "300ms", "--size", "320x320", "--background", "#0b0c0f", "-o", in("shot.png")}
	require.Zero(t, run(t.Context(), args, &out, &out), out.String())
	data, err := os.ReadFile(in("shot.png"))
	require.NoError(t, err)
	rendered, err := png.Decode(bytes.NewReader(data))
	require.NoError(t, err)

	d.Keys("Escape", "2", "shift+g", "shift+g", "0", "Home")
	d.Do("key", "--repeat", "18", "Right")
	grip := d.Find("effect-grip")
	corner := grip.Min.Add(grip.Max).Div(2).Sub(image.Pt(160, 160))
	d.Keys("p")
	d.Await(d.Program, "the stage to show what render drew", func(stage *image.RGBA) bool {
		bright, unlike := 0, 0
		for i := range 320 * 320 {
			a, b := color.RGBAModel.Convert(rendered.At(i%320, i/320)).(color.RGBA), stage.RGBAAt(corner.X+i%320, corner.Y+i/320)
			bright += int(a.R) / 128
			unlike += min(int(max(max(a.R, b.R)-min(a.R, b.R), max(a.G, b.G)-min(a.G, b.G)))/4, 1)
		}
		return bright > 2000 && unlike == 0
	})
}
