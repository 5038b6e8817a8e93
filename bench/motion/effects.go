package main

import (
	"fmt"
	"image"
	"image/draw"
	"path"
	"slices"

	"github.com/vfxatlas/vfxatlas/internal/testsupport/benchart"
)

// effect is a sheet of frames, with what others have reached on it, in dB.
type effect struct {
	cols, rows, used  int
	File, Grid        string
	Fitted, Estimated struct{ Fade, Farneback, Prototype, DIS float64 }
}

// effects returns those that have peers, and all the other sheets.
func effects(art benchart.Art) (measured, others []effect, err error) {
	if art.Real {
		if measured, err = withPeers(art); err != nil {
			return nil, nil, err
		}
	}
	books, err := art.Flipbooks()
	for _, b := range books {
		e := effect{File: path.Join("flipbooks", b.File), cols: b.Cols, rows: b.Rows, used: b.UsedFrames}
		if !art.Real && (b.File == "explosion.png" || b.File == "smoke.png") {
			measured = append(measured, e)
		} else if !slices.ContainsFunc(measured, func(m effect) bool { return m.File == e.File }) {
			others = append(others, e)
		}
	}
	return measured, others, err
}

func withPeers(art benchart.Art) ([]effect, error) {
	var list struct{ Sheets []effect }
	err := art.ReadJSON("../bench/motion-peers.json", &list)
	for i := 0; i < len(list.Sheets) && err == nil; i++ {
		e := &list.Sheets[i]
		_, err = fmt.Sscanf(e.Grid, "%dx%d", &e.cols, &e.rows)
		e.used = e.cols * e.rows
	}
	return list.Sheets, err
}

func (e effect) frames(art benchart.Art) (frames []*image.NRGBA, err error) {
	sheet, err := art.ReadPNG(e.File)
	if err != nil {
		return nil, err
	}
	cell := image.Pt(sheet.Image.Rect.Dx()/e.cols, sheet.Image.Rect.Dy()/e.rows)
	for i := range e.used {
		frame := image.NewNRGBA(image.Rectangle{Max: cell})
		draw.Draw(frame, frame.Rect, sheet.Image, image.Pt(i%e.cols*cell.X, i/e.cols*cell.Y), draw.Src)
		frames = append(frames, frame)
	}
	return frames, nil
}
