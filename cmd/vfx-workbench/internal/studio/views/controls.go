package views

import (
	"encoding/json"
	"image"
	"maps"
	"os"
)

// Controls returns what the pointer can reach in the last frame, by name, in framebuffer pixels.
func (a *App) Controls() map[string]image.Rectangle {
	all, pixel := map[string]image.Rectangle{}, func(v float32) int { return int(v*a.ui.Scale + 0.5) }
	for name, c := range a.ui.Controls {
		all[name] = image.Rect(pixel(c.X), pixel(c.Y), pixel(c.X+c.W), pixel(c.Y+c.H))
	}
	return all
}

// listControls keeps ControlsFile up to date, if there is one.
func (a *App) listControls() error {
	if a.ControlsFile == "" {
		return nil
	}
	controls := a.Controls()
	if maps.Equal(controls, a.listed) {
		return nil
	}
	a.listed = controls
	data, err := json.Marshal(controls)
	if err != nil {
		return err
	}
	return os.WriteFile(a.ControlsFile, data, 0o666) // a reader that finds half of it reads again
}
