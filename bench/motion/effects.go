package main

import (
	"encoding/json"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/vfxatlas/vfxatlas/bench/internal/harness"
	"github.com/vfxatlas/vfxatlas/data/vfx/atlas"
)

// effect is a sheet of frames, with what others have reached on it, in dB.
type effect struct {
	files             fs.FS
	File              string
	Grid              string
	Cols, Rows        int
	UsedFrames        int
	Fitted, Estimated struct{ Fade, Farneback, Prototype, DIS float64 }
}

// effects returns those that have peers, and all the other real sheets.
func effects() (measured, others []effect, err error) {
	data, ok := harness.Corpus()
	if !ok {
		return []effect{
			{files: atlas.FS, File: "impact/explosion.png", Cols: 5, Rows: 5, UsedFrames: 24},
			{files: atlas.FS, File: "persistent/smoke.png", Cols: 5, Rows: 5, UsedFrames: 24},
		}, nil, nil
	}
	if measured, err = readSheets(filepath.Join(data, "..", "bench", "motion-peers.json")); err != nil {
		return nil, nil, err
	}
	for i := range measured {
		e := &measured[i]
		if _, err := fmt.Sscanf(e.Grid, "%dx%d", &e.Cols, &e.Rows); err != nil {
			return nil, nil, err
		}
		e.files, e.UsedFrames = os.DirFS(data), e.Cols*e.Rows
	}
	all, err := readSheets(filepath.Join(data, "flipbooks", "grids.json"))
	for _, e := range all {
		e.files, e.File = os.DirFS(data), path.Join("flipbooks", e.File)
		if !slices.ContainsFunc(measured, func(m effect) bool { return m.File == e.File }) {
			others = append(others, e)
		}
	}
	return measured, others, err
}

func readSheets(file string) ([]effect, error) {
	var list struct{ Sheets []effect }
	text, err := os.ReadFile(file)
	if err == nil {
		err = json.Unmarshal(text, &list)
	}
	return list.Sheets, err
}

func (e effect) frames() (frames []*image.NRGBA, err error) {
	file, err := e.files.Open(e.File)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	sheet, err := png.Decode(file)
	if err != nil {
		return nil, err
	}
	cell := image.Pt(sheet.Bounds().Dx()/e.Cols, sheet.Bounds().Dy()/e.Rows)
	for i := range e.UsedFrames {
		frame := image.NewNRGBA(image.Rectangle{Max: cell})
		draw.Draw(frame, frame.Rect, sheet, image.Pt(i%e.Cols*cell.X, i/e.Cols*cell.Y), draw.Src)
		frames = append(frames, frame)
	}
	return frames, nil
}
