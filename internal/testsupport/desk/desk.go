// Package desk works the real workbench in a real window, with the mouse and the keys.
package desk

import (
	"encoding/json"
	"image"
	"image/color"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/xtest"
)

// Desk is the workbench on a display of its own.
type Desk struct {
	*xtest.Display
	t       *testing.T
	Program *xtest.Process
	Window  string
	Scale   int
	Home    string // holds its settings, its list of controls, and a stand-in for zenity
}

// zenity notes what it is asked, and gives the answer that was left for it.
const zenity = `#!/bin/sh
cd "$(dirname "$0")" && echo "$*" > asked && cat answer
`

// SitAt starts the workbench, and waits for its window.
func SitAt(t *testing.T, binary string, scale int, args ...string) *Desk {
	d := &Desk{Display: xtest.Start(t, 1280*scale, 720*scale), t: t, Scale: scale, Home: t.TempDir()}
	require.NoError(t, os.WriteFile(filepath.Join(d.Home, "zenity"), []byte(zenity), 0o777))
	t.Setenv("PATH", d.Home+":"+os.Getenv("PATH"))
	t.Setenv("XDG_CONFIG_HOME", d.Home)
	d.Program = d.Run(binary, append(args, "--ui-scale", strconv.Itoa(scale), "--list-controls", filepath.Join(d.Home, "controls"))...)
	d.Window = d.Do("search", "--sync", "--onlyvisible", "--name", "/.* - vfx-workbench$")
	d.Do("windowmove", d.Window, "0", "0", "windowfocus", "--sync", d.Window)
	return d
}

// Controls returns those that can be reached now. It is nil while they are being listed.
func (d *Desk) Controls() (all map[string]image.Rectangle) {
	data, _ := os.ReadFile(filepath.Join(d.Home, "controls"))
	_ = json.Unmarshal(data, &all)
	return all
}

// Until waits for something that need not be on the screen.
func (d *Desk) Until(what string, holds func() bool) {
	d.t.Helper()
	d.Await(d.Program, what, func(*image.RGBA) bool { return holds() })
}

// Find waits for a control, and returns its place.
func (d *Desk) Find(name string) (r image.Rectangle) {
	d.t.Helper()
	d.Until("the control "+strconv.Quote(name), func() (there bool) {
		r, there = d.Controls()[name]
		return there
	})
	return r
}

// Point moves the pointer to a share of a control's width.
func (d *Desk) Point(name string, share float64) {
	d.t.Helper()
	r := d.Find(name)
	d.Do("mousemove", strconv.Itoa(r.Min.X+int(share*float64(r.Dx()))), strconv.Itoa((r.Min.Y+r.Max.Y)/2))
}

// ClickAlong clicks at a share of a control's width.
func (d *Desk) ClickAlong(name string, share float64) {
	d.t.Helper()
	d.Point(name, share)
	d.Do("click", "1")
}

// Click clicks the middle of a control.
func (d *Desk) Click(name string) {
	d.t.Helper()
	d.ClickAlong(name, 0.5)
}

// Fill replaces the text of a field.
func (d *Desk) Fill(name, text string) {
	d.t.Helper()
	d.Click(name)
	d.Keys("ctrl+a")
	d.Do("type", text)
	d.Keys("Return")
}

// Keys presses keys in turn, by their names in X.
func (d *Desk) Keys(names ...string) { d.Do(append([]string{"key"}, names...)...) }

// OnStage returns the colour beside the middle of the stage, or none while there is no stage.
func (d *Desk) OnStage(m *image.RGBA) color.RGBA {
	stage, there := d.Controls()["stage"]
	if !there {
		return color.RGBA{}
	}
	at := stage.Min.Add(stage.Max).Div(2).Sub(image.Pt(40, 40).Mul(d.Scale))
	return m.RGBAAt(at.X, at.Y)
}

// Choose answers the system's dialog that ask brings up, and returns that dialog's arguments.
func (d *Desk) Choose(path string, ask func()) string {
	d.t.Helper()
	require.NoError(d.t, os.WriteFile(filepath.Join(d.Home, "answer"), []byte(path+"\n"), 0o666))
	require.NoError(d.t, os.RemoveAll(filepath.Join(d.Home, "asked")))
	ask()
	var asked []byte
	d.Until("the dialog", func() bool {
		asked, _ = os.ReadFile(filepath.Join(d.Home, "asked"))
		return len(asked) > 0
	})
	return string(asked)
}

// Reach scrolls the pane down until a control shows whole.
func (d *Desk) Reach(name string) string {
	d.t.Helper()
	d.Point("effect-tab Preview", 0.5)
	d.Do("mousemove_relative", "0", "200")
	d.Until("the control "+name, func() bool {
		r, there := d.Controls()[name]
		if there && r.Max.Y < 680*d.Scale {
			return true
		}
		d.Do("click", "5", "sleep", "0.1")
		return false
	})
	time.Sleep(300 * time.Millisecond) // for the last turn of the wheel
	return name
}

// AwaitTitle waits until the title has the mark of unsaved edits, or has lost it.
func (d *Desk) AwaitTitle(edited bool) {
	d.t.Helper()
	for start := time.Now(); strings.HasPrefix(d.Do("getwindowname", d.Window), "*") != edited; time.Sleep(20 * time.Millisecond) {
		require.Less(d.t, time.Since(start), 30*time.Second, "waiting for edited = %t", edited)
	}
}
