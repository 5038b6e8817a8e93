//go:build cgo && linux

package main

import (
	"image"
	"image/color"
	"image/draw"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/fixture"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/xtest"
)

// frameColor tells clip and frame from one pixel.
func frameColor(clip, frame int) color.RGBA {
	return color.RGBA{uint8(40 + 70*clip), uint8(30 + 60*frame), 200, 255}
}

func coloredLayer(id string, clip int, fields map[string]any) fixture.Layer {
	sheet := image.NewNRGBA(image.Rect(0, 0, 64, 16))
	for frame := range 4 {
		draw.Draw(sheet, image.Rect(16*frame, 0, 16*frame+16, 16), image.NewUniform(frameColor(clip, frame)), image.Point{}, draw.Src)
	}
	return fixture.Layer{ID: id, Tile: 16, Cols: 4, Rows: 1, Image: sheet, Fields: fields}
}

// awaitFrame waits for the stage to show one, a little off its pivot.
func (d *desk) awaitFrame(what string, clip, frame int) *image.RGBA {
	d.t.Helper()
	return d.Await(d.program, what, func(m *image.RGBA) bool { return d.onStage(m) == frameColor(clip, frame) })
}

func (d *desk) awaitTitle(edited bool) {
	d.t.Helper()
	for start := time.Now(); strings.HasPrefix(d.Do("getwindowname", d.window), "*") != edited; time.Sleep(20 * time.Millisecond) {
		require.Less(d.t, time.Since(start), 30*time.Second, "waiting for edited = %t", edited)
	}
}

// showsError looks for the banner at the head of the stage.
func (d *desk) showsError(m *image.RGBA) bool {
	corner := d.find("stage").Min
	c := m.RGBAAt(corner.X+4, corner.Y+4)
	return int(c.R) > int(c.G)+20
}

func TestWindow(t *testing.T) {
	binary := xtest.Build(t, ".")
	atlas := func(t *testing.T) string {
		return fixture.Write(t, t.TempDir(), fixture.Atlas("fx",
			coloredLayer("spin", 0, map[string]any{"note": "kept"}),
			coloredLayer("shield", 1, map[string]any{"loopMode": "parameterized"})))
	}

	t.Run("from frames to a shipped atlas", func(t *testing.T) { doTheWholeJob(t, binary) })
	t.Run("from clips to a shipped effect", func(t *testing.T) { makeAnExplosion(t, binary) })

	for _, scale := range []int{1, 2} {
		t.Run("select, scrub and parameter at scale "+strconv.Itoa(scale), func(t *testing.T) {
			d := sitAt(t, binary, scale, atlas(t))
			d.click("row fx/spin")
			d.awaitFrame("playing", 0, 1)
			d.clickAlong("timeline", 0.62)
			d.awaitFrame("the scrubbed frame", 0, 2)
			d.keys("Right")
			d.awaitFrame("the next frame", 0, 3)

			d.click("row fx/shield")
			d.clickAlong("timeline", 0.9)
			d.awaitFrame("a high parameter", 1, 3)
			d.clickAlong("timeline", 0.3)
			d.awaitFrame("a low parameter", 1, 1)
			d.keys("ctrl+q")
			assert.Zero(t, d.program.Wait(), d.program.Output())
		})
	}

	t.Run("edit, save and ask on closing", func(t *testing.T) {
		dir := atlas(t)
		d := sitAt(t, binary, 1, dir)
		d.keys("2", "space", "Home", "e", "2", "4", "Return")
		d.click("Direction reverse")
		d.awaitFrame("the last frame first", 0, 3)
		d.awaitTitle(true)
		d.click("do save")
		d.awaitTitle(false)

		d.keys("Caps_Lock", "b", "Caps_Lock", "shift+f", "ctrl+q")
		d.find("answer Enter")
		d.keys("Return")
		require.Zero(t, d.program.Wait(), d.program.Output())
		data, err := os.ReadFile(filepath.Join(dir, "fx.manifest.json"))
		require.NoError(t, err)
		m, err := atlasformat.Parse(data)
		require.NoError(t, err)
		l := m.Layers[0]
		assert.Equal(t, atlasformat.BlendAlpha, l.Blend, "Caps Lock is not Shift")
		assert.Equal(t, []any{24.0, atlasformat.Reverse, atlasformat.FilterNearest, `"kept"`}, []any{l.FPS, l.Direction, l.Filter, string(l.Extra("note"))})
	})

	for _, layout := range []string{"ru", "gr", "il"} {
		t.Run("shortcuts on the layout "+layout, func(t *testing.T) {
			dir := atlas(t)
			d := sitAt(t, binary, 1, dir)
			require.Zero(t, d.Run("setxkbmap", layout).Wait())
			const keyQ, keyE, keyS, keyF = "24", "26", "39", "41" // X11's codes for those places
			d.keys("11", keyE, "11", "13", "Return", "shift+"+keyF)
			d.awaitTitle(true)
			d.keys("ctrl+" + keyS)
			d.awaitTitle(false)
			d.keys("ctrl+" + keyQ)
			require.Zero(t, d.program.Wait(), d.program.Output())
			data, err := os.ReadFile(filepath.Join(dir, "fx.manifest.json"))
			require.NoError(t, err)
			m, err := atlasformat.Parse(data)
			require.NoError(t, err)
			assert.Equal(t, []any{24.0, atlasformat.FilterNearest}, []any{m.Layers[0].FPS, m.Layers[0].Filter})
		})
	}

	t.Run("draws at each new size", func(t *testing.T) {
		d := sitAt(t, binary, 1, atlas(t), "--window", "600x400")
		d.keys("2", "space", "Home")
		d.Do("windowsize", d.window, "900", "500", "windowsize", d.window, "1280", "720")
		d.find("rate") // in the pane that a large window has room for
		d.awaitFrame("the stage where a large window has it", 0, 0)
	})

	t.Run("reload while paused", func(t *testing.T) {
		dir := atlas(t)
		d := sitAt(t, binary, 1, dir)
		d.keys("2", "space", "Home", "Right", "Right")
		d.awaitFrame("frame 2", 0, 2)

		file, repainted := filepath.Join(dir, "fx", "spin.png"), fixture.PNG(coloredLayer("", 2, nil).Image)
		require.NoError(t, os.WriteFile(file, repainted[:len(repainted)/2], 0o666))
		broken := d.Await(d.program, "the error", d.showsError)
		assert.Equal(t, frameColor(0, 2), d.onStage(broken), "the last good picture stays")

		require.NoError(t, os.WriteFile(file+"~", repainted, 0o666))
		require.NoError(t, os.Rename(file+"~", file))
		assert.False(t, d.showsError(d.awaitFrame("the new art at the same frame", 2, 2)))
	})
}

func TestWindowWithoutADisplaySaysWhatToDo(t *testing.T) {
	t.Setenv("DISPLAY", "")
	var out strings.Builder
	assert.Equal(t, 1, run(t.Context(), nil, &out, &out))
	assert.Contains(t, out.String(), "use the render command")
}
