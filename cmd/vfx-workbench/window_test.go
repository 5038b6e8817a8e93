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

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/atlasformat"
	"github.com/vfxatlas/vfxatlas/internal/testsupport/desk"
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
func awaitFrame(d *desk.Desk, what string, clip, frame int) *image.RGBA {
	return d.Await(d.Program, what, func(m *image.RGBA) bool { return d.OnStage(m) == frameColor(clip, frame) })
}

// showsError looks for the banner at the head of the stage.
func showsError(d *desk.Desk, m *image.RGBA) bool {
	corner := d.Find("stage").Min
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
			d := desk.SitAt(t, binary, scale, atlas(t))
			d.Click("row fx/spin")
			awaitFrame(d, "playing", 0, 1)
			d.ClickAlong("timeline", 0.62)
			awaitFrame(d, "the scrubbed frame", 0, 2)
			d.Keys("Right")
			awaitFrame(d, "the next frame", 0, 3)

			d.Click("row fx/shield")
			d.ClickAlong("timeline", 0.9)
			awaitFrame(d, "a high parameter", 1, 3)
			d.ClickAlong("timeline", 0.3)
			awaitFrame(d, "a low parameter", 1, 1)
			d.Keys("ctrl+q")
			assert.Zero(t, d.Program.Wait(), d.Program.Output())
		})
	}

	t.Run("edit, save and ask on closing", func(t *testing.T) {
		dir := atlas(t)
		d := desk.SitAt(t, binary, 1, dir)
		d.Keys("2", "space", "Home", "e", "2", "4", "Return")
		d.Click("Direction reverse")
		awaitFrame(d, "the last frame first", 0, 3)
		d.AwaitTitle(true)
		d.Click("do save")
		d.AwaitTitle(false)

		d.Keys("Caps_Lock", "b", "Caps_Lock", "shift+f", "ctrl+q")
		d.Find("answer Enter")
		d.Keys("Return")
		require.Zero(t, d.Program.Wait(), d.Program.Output())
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
			d := desk.SitAt(t, binary, 1, dir)
			require.Zero(t, d.Run("setxkbmap", layout).Wait())
			const keyQ, keyE, keyS, keyF = "24", "26", "39", "41" // X11's codes for those places
			d.Keys("11", keyE, "11", "13", "Return", "shift+"+keyF)
			d.AwaitTitle(true)
			d.Keys("ctrl+" + keyS)
			d.AwaitTitle(false)
			d.Keys("ctrl+" + keyQ)
			require.Zero(t, d.Program.Wait(), d.Program.Output())
			data, err := os.ReadFile(filepath.Join(dir, "fx.manifest.json"))
			require.NoError(t, err)
			m, err := atlasformat.Parse(data)
			require.NoError(t, err)
			assert.Equal(t, []any{24.0, atlasformat.FilterNearest}, []any{m.Layers[0].FPS, m.Layers[0].Filter})
		})
	}

	t.Run("draws at each new size", func(t *testing.T) {
		d := desk.SitAt(t, binary, 1, atlas(t), "--window", "600x400")
		d.Keys("2", "space", "Home")
		d.Do("windowsize", d.Window, "900", "500", "windowsize", d.Window, "1280", "720")
		d.Find("rate") // in the pane that a large window has room for
		awaitFrame(d, "the stage where a large window has it", 0, 0)
	})

	t.Run("reload while paused", func(t *testing.T) {
		dir := atlas(t)
		d := desk.SitAt(t, binary, 1, dir)
		d.Keys("2", "space", "Home", "Right", "Right")
		awaitFrame(d, "frame 2", 0, 2)

		file, repainted := filepath.Join(dir, "fx", "spin.png"), fixture.PNG(coloredLayer("", 2, nil).Image)
		require.NoError(t, os.WriteFile(file, repainted[:len(repainted)/2], 0o666))
		broken := d.Await(d.Program, "the error", func(m *image.RGBA) bool { return showsError(d, m) })
		assert.Equal(t, frameColor(0, 2), d.OnStage(broken), "the last good picture stays")

		require.NoError(t, os.WriteFile(file+"~", repainted, 0o666))
		require.NoError(t, os.Rename(file+"~", file))
		assert.False(t, showsError(d, awaitFrame(d, "the new art at the same frame", 2, 2)))
	})
}

func TestWindowWithoutADisplaySaysWhatToDo(t *testing.T) {
	t.Setenv("DISPLAY", "")
	var out strings.Builder
	assert.Equal(t, 1, run(t.Context(), nil, &out, &out))
	assert.Contains(t, out.String(), "use the render command")
}
