//go:build cgo && linux

package main

import (
	"encoding/json"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/xtest"
)

// desk is the real program in a real window.
type desk struct {
	*xtest.Display
	t       *testing.T
	program *xtest.Process
	window  string
	scale   int
	home    string // holds its settings, its list of controls, and a stand-in for zenity
}

// zenity notes what it is asked, and gives the answer that was left for it.
const zenity = `#!/bin/sh
cd "$(dirname "$0")" && echo "$*" > asked && cat answer
`

func sitAt(t *testing.T, binary string, scale int, args ...string) *desk {
	d := &desk{Display: xtest.Start(t, 1280*scale, 720*scale), t: t, scale: scale, home: t.TempDir()}
	require.NoError(t, os.WriteFile(filepath.Join(d.home, "zenity"), []byte(zenity), 0o777))
	t.Setenv("PATH", d.home+":"+os.Getenv("PATH"))
	t.Setenv("XDG_CONFIG_HOME", d.home)
	d.program = d.Run(binary, append(args, "--ui-scale", strconv.Itoa(scale), "--list-controls", filepath.Join(d.home, "controls"))...)
	d.window = d.Do("search", "--sync", "--onlyvisible", "--name", "/.* - vfx-workbench$")
	d.Do("windowmove", d.window, "0", "0", "windowfocus", "--sync", d.window)
	return d
}

// controls returns those that can be reached now. It is nil while they are being listed.
func (d *desk) controls() (all map[string]image.Rectangle) {
	data, _ := os.ReadFile(filepath.Join(d.home, "controls"))
	_ = json.Unmarshal(data, &all)
	return all
}

// until waits for something that need not be on the screen.
func (d *desk) until(what string, holds func() bool) {
	d.t.Helper()
	d.Await(d.program, what, func(*image.RGBA) bool { return holds() })
}

// find waits for a control, and returns its place.
func (d *desk) find(name string) (r image.Rectangle) {
	d.t.Helper()
	d.until("the control "+strconv.Quote(name), func() (there bool) {
		r, there = d.controls()[name]
		return there
	})
	return r
}

func (d *desk) point(name string, share float64) {
	d.t.Helper()
	r := d.find(name)
	d.Do("mousemove", strconv.Itoa(r.Min.X+int(share*float64(r.Dx()))), strconv.Itoa((r.Min.Y+r.Max.Y)/2))
}

func (d *desk) clickAlong(name string, share float64) {
	d.t.Helper()
	d.point(name, share)
	d.Do("click", "1")
}

func (d *desk) click(name string) {
	d.t.Helper()
	d.clickAlong(name, 0.5)
}

// fill replaces the text of a field.
func (d *desk) fill(name, text string) {
	d.t.Helper()
	d.click(name)
	d.keys("ctrl+a")
	d.Do("type", text)
	d.keys("Return")
}

func (d *desk) keys(names ...string) { d.Do(append([]string{"key"}, names...)...) }

// onStage returns the colour beside the middle of the stage, or none while there is no stage.
func (d *desk) onStage(m *image.RGBA) color.RGBA {
	stage, there := d.controls()["stage"]
	if !there {
		return color.RGBA{}
	}
	at := stage.Min.Add(stage.Max).Div(2).Sub(image.Pt(40, 40).Mul(d.scale))
	return m.RGBAAt(at.X, at.Y)
}

// choose answers the system's dialog that ask brings up, and returns that dialog's arguments.
func (d *desk) choose(path string, ask func()) string {
	d.t.Helper()
	require.NoError(d.t, os.WriteFile(filepath.Join(d.home, "answer"), []byte(path+"\n"), 0o666))
	require.NoError(d.t, os.RemoveAll(filepath.Join(d.home, "asked")))
	ask()
	var asked []byte
	d.until("the dialog", func() bool {
		asked, _ = os.ReadFile(filepath.Join(d.home, "asked"))
		return len(asked) > 0
	})
	return string(asked)
}
