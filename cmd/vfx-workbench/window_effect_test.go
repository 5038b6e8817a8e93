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
	"time"

	"github.com/stretchr/testify/require"

	samples "github.com/vfxatlas/vfxatlas/data/vfx/atlas"
)

// reach scrolls the pane down until a control shows whole.
func (d *desk) reach(name string) string {
	d.t.Helper()
	d.point("effect-tab Preview", 0.5)
	d.Do("mousemove_relative", "0", "200")
	d.until("the control "+name, func() bool {
		r, there := d.controls()[name]
		if there && r.Max.Y < 680*d.scale {
			return true
		}
		d.Do("click", "5", "sleep", "0.1")
		return false
	})
	time.Sleep(300 * time.Millisecond) // for the last turn of the wheel
	return name
}

// makeAnExplosion works with the mouse and the keys alone.
func makeAnExplosion(t *testing.T, binary string) {
	project := t.TempDir()
	in := func(name string) string { return filepath.Join(project, name) }
	require.NoError(t, os.CopyFS(in("vfx"), samples.FS))
	for _, other := range []string{"samples.effects.json", "body.manifest.json", "muzzle.manifest.json", "persistent.manifest.json"} {
		require.NoError(t, os.Remove(in("vfx/"+other)))
	}
	d := sitAt(t, binary, 1, in("vfx"))
	d.keys("space")
	d.click("row impact/explosion")
	d.click("do new-effect")
	d.click("menu From the selected clip")
	d.click("do emitter-add")
	d.click("menu impact/shockwave")
	d.find("emitter 1")
	d.fill("field delay", "0.1")
	d.click("do emitter-add")
	d.click("menu particle/spark")
	d.find("emitter 2")
	for _, field := range [][2]string{{"count", "30"}, {"life most", "0.8"}, {"spread", "360"}, {"speed most", "400"}, {"color", "#ffa040"}} {
		d.fill(d.reach("field "+field[0]), field[1])
	}
	d.keys("ctrl+s")
	d.awaitTitle(false)

	d.click("do ship")
	d.choose(in("game"), func() { d.click("do output") })
	d.click("do finish")
	d.until("the shipped effects", func() bool {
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

	d.keys("Escape", "2", "shift+g", "shift+g", "0", "Home")
	d.Do("key", "--repeat", "18", "Right")
	grip := d.find("effect-grip")
	corner := grip.Min.Add(grip.Max).Div(2).Sub(image.Pt(160, 160))
	d.keys("p")
	d.Await(d.program, "the stage to show what render drew", func(stage *image.RGBA) bool {
		bright, unlike := 0, 0
		for i := range 320 * 320 {
			a, b := color.RGBAModel.Convert(rendered.At(i%320, i/320)).(color.RGBA), stage.RGBAAt(corner.X+i%320, corner.Y+i/320)
			bright += int(a.R) / 128
			unlike += min(int(max(max(a.R, b.R)-min(a.R, b.R), max(a.G, b.G)-min(a.G, b.G)))/4, 1)
		}
		return bright > 2000 && unlike == 0
	})
}
